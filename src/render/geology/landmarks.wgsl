// The craters and mountains that the CPU has placed.
#include "render/geology/craters.wgsl"

@group(0) @binding(12) var<storage> landmarks: array<Landmark>;

// Along the ground.
fn fromLandmarkM(place: vec3i, centre: vec3i) -> vec3f {
  return vec3f(place - centre) * recipe.unitM;
}

// Lobes round a centre, from -1 to 1.
fn lobesOf(outward: vec3f, dice: vec4f, count: f32) -> f32 {
  let angles = outward * count + TURN * dice.xyz;
  return (sin(angles.x + 1.3 * sin(angles.y)) + sin(1.31 * angles.y + sin(angles.z)) + sin(0.83 * angles.z + sin(1.7 * angles.x))) / 3.0;
}

fn withLandmark(before: Land, band: Band, heldM: f32, it: Landmark) -> Land {
  var land = before;
  let offsetM = fromLandmarkM(land.place, it.centre);
  let distanceM = length(offsetM);
  let diameterM = 2.0 * it.radiiM.x;
  // Data holds a landform whole only when it spans several samples.
  let share = saturate(log2(diameterM / band.shortestM)) * (1.0 - smoothstep(1.8, 5.0, diameterM / (heldM + 1e-9)));
  if distanceM >= it.reachM || share == 0.0 {
    return land;
  }
  let outward = offsetM / max(distanceM, 1e-3);
  let dice = diceOf(bitcast<u32>(it.centre.x + 3 * it.centre.y));
  let lobes = lobesOf(outward, dice, 2.5) * smoothstep(0.0, 0.5, distanceM / it.radiiM.x);
  let along = outward - land.up * dot(outward, land.up);

  if it.kind == CRATER {
    let t = distanceM / it.radiiM.x * (1.0 + 0.05 * lobes + 0.02 * lobesOf(outward, dice, 9.0));
    let youth = 1.0 - it.age;
    let isComplex = smoothstep(1.0, 2.0, diameterM / recipe.complexM);
    // A large crater's wall has slumped in terraces.
    let steps = TURN * (7.0 * t + 1.2 * lobesOf(outward, dice.yzwx, 4.0));
    let slumping = isComplex * youth * smoothstep(0.6, 0.7, t) * (1.0 - smoothstep(0.88, 0.98, t)) * 0.8 *
                   saturate(log2(0.06 * diameterM / band.shortestM));
    var shape = craterShape(t + slumping * sin(steps) / (7.0 * TURN), diameterM, youth) * (share * craterDepthM(diameterM) * mix(0.3, 1.0, youth * youth));
    shape.y *= 1.0 + slumping * cos(steps);
    land.heightM += shape.x;
    land.slope += along * (shape.y / it.radiiM.x);
    let blanket = share * (1.0 - smoothstep(1.1, EJECTA_REACH, t));
    let isFloor = smoothstep(0.15, 0.27, t) * (1.0 - smoothstep(0.52, 0.66, t));
    land.roughness = mix(land.roughness, recipe.roughness * mix(2.0, 0.6, isFloor), blanket * isComplex * (0.3 + 0.7 * youth * youth));
    land.swept = max(land.swept, blanket * youth * youth);
    let reach = distanceM / (it.reachM * (0.55 + 0.45 * lobesOf(outward, dice, 7.0)));
    let streaks = smoothstep(-0.25, 0.6, lobesOf(outward, dice, 19.0) + 0.3 * lobesOf(outward, dice, 53.0) - 0.5 * reach + 1.0 / (0.2 + t * t));
    land.bright = max(land.bright, share * it.rays * streaks * saturate(1.0 - reach) * mix(0.7, 1.0, blanket));
    return land;
  }

  let t = distanceM / it.radiiM.x * (1.0 + select(0.3, 0.16, it.kind == SHIELD) * lobes) * select(1.0, 1.2, it.kind == MASSIF);
  let heightM = share * it.heightsM.x;
  let body = max(1.0 - t * t / 1.2, 0.0);
  var shape = vec2f(body * body, -4.0 * body * t / 1.2);
  if it.kind == SHIELD {
    // It has a caldera, and ends in a scarp.
    let pit = (1.0 - smoothstep(0.1, 0.13, t)) + 0.5 * (1.0 - smoothstep(0.045, 0.06, t + 0.04 * outward.x));
    let plinth = 1.0 - smoothstep(0.86, 1.0 + 0.25 * saturate(0.3 + 2.0 * lobes), t);
    shape = 0.76 * shape + vec2f(0.27 * plinth - 0.1 * pit, -8.0 * plinth * (1.0 - plinth));
    land.roughness = mix(land.roughness, recipe.roughness * (0.45 + 9.0 * plinth * (1.0 - plinth)), share * saturate(4.0 * plinth));
    land.dark = max(land.dark, 0.6 * share * plinth * body * f32(recipe.isWhole));
  } else {
    land.roughness = mix(land.roughness, select(1.5, 0.2, it.kind == PLAIN) * recipe.roughness, share * saturate(3.0 * body));
  }
  land.heightM += heightM * shape.x;
  land.slope += along * (heightM * shape.y / it.radiiM.x);
  land.swept = max(land.swept, 0.7 * share * saturate(3.0 * body) * f32(it.kind != PLAIN));
  return land;
}
