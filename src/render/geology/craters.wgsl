// A ladder of craters: two lattices for each halving of their size.
#include "render/geology/lattice.wgsl"

const CRATER_LATTICES = 2u;
// In radii, where ejecta end.
const EJECTA_REACH = 2.0;

// In cells. The number that are larger goes as the inverse square, as on a saturated surface.
fn craterRadius(crater: Sown) -> f32 {
  return SOWN_REACH / EJECTA_REACH * inverseSqrt(4.0 - 3.0 * crater.dice.x);
}

// From rim to floor, when fresh (Pike 1977).
fn craterDepthM(diameterM: f32) -> f32 {
  return 0.2 * diameterM * pow(1.0 + pow(min(diameterM / recipe.complexM, 1e3), 6.0), -0.13);
}

// The height at `t` radii, in depths, and its rate of change. The rim holds what the bowl has lost, so the mean is zero.
fn craterShape(t: f32, diameterM: f32, sharpness: f32) -> vec2f {
  let complexity = smoothstep(0.0, 1.5, log2(diameterM / recipe.complexM));
  let floor = 0.58 * complexity;
  let rim = (0.5 - (1.0 - floor) * (floor / 3.0 + 0.25 * (1.0 - floor))) / 0.9167;
  let wall = saturate((t - floor) / (1.0 - floor));
  let beyond = max(EJECTA_REACH - t, 0.0);
  let bowl = vec2f(rim - 1.0 + wall * wall, 2.0 * wall / (1.0 - floor));
  let ejecta = rim * vec2f(beyond * beyond, -2.0 * beyond);
  let peak = max(1.0 - t * t / 0.05, 0.0);
  let fresh = mix(bowl, ejecta, smoothstep(0.94, 1.06, t)) + 0.4 * complexity * vec2f(peak * peak, -4.0 * peak * t / 0.05);
  let rest = max(1.0 - 0.25 * t * t, 0.0);
  let fifth = rest * rest * rest * rest * rest;
  let worn = fifth * vec2f((2.0 * t * t - 1.0) * rest, t * (4.0 * rest - 3.0 * (2.0 * t * t - 1.0)));
  return mix(0.85 * worn, fresh, mix(sharpness, 0.65 + 0.35 * sharpness, complexity));
}

// Of a saturated surface. Smooth plains are young, and only small craters have had time to fill them.
fn craterAbundance(land: Land, diameterM: f32) -> f32 {
  let oldness = saturate(0.12 + 1.2 * land.roughness * land.roughness / (recipe.roughness * recipe.roughness));
  let smallness = 1.0 - smoothstep(8.0, 12.0, log2(diameterM));
  return mix(recipe.craters * oldness, sqrt(recipe.craters) * recipe.craters / (recipe.craters + 0.1) * 1.1, smallness) *
         smoothstep(0.5, 2.0, diameterM / recipe.leastCraterM);
}

fn withCraters(before: Land, band: Band, shift: u32) -> Land {
  var land = before;
  let cellM = cellSizeM(shift);
  land.swept *= 0.92;
  if recipe.craters == 0.0 || 0.4 * cellM < max(band.shortestM, 0.5 * recipe.leastCraterM) || 0.1 * cellM > band.longestM {
    return land;
  }
  for (var layer = 0u; layer < CRATER_LATTICES; layer++) {
    let lattice = latticeAt(land.place, shift, 1u + layer);
    for (var near = sownNear(lattice); near != 0u; near &= near - 1u) {
      let crater = sownAt(lattice, firstTrailingBit(near), land.up);
      let radius = craterRadius(crater);
      let distance = length(crater.fromCentre);
      let diameterM = 2.0 * radius * cellM;
      let outward = crater.fromCentre / max(distance, 1e-6);
      // No crater is quite round.
      let bulges = outward * (crater.dice.yzw - 0.5) * 9.0;
      let t = distance / radius * (1.08 + 0.05 * sin(bulges.x + bulges.y + bulges.z) + 0.03 * sin(2.3 * (bulges.x - bulges.z)));
      let weight = crater.presence * shareOf(band, diameterM) * (1.0 - before.swept) *
                   saturate(10.0 * (1.1 * craterAbundance(land, diameterM) - crater.dice.y));
      // Small ones wear away sooner, and air fills them all.
      let youth = pow(crater.dice.z, mix(3.5, 1.6, smoothstep(6.0, 12.0, log2(diameterM)))) * (1.0 - 0.6 * recipe.erosion);
      let depthM = weight * craterDepthM(diameterM) * mix(0.36, 1.0, youth);
      let shape = craterShape(t, diameterM, youth) * depthM;
      land.heightM += shape.x;
      land.slope += outward * (shape.y * 2.0 / diameterM);
      let blanket = weight * (1.0 - smoothstep(0.9, EJECTA_REACH, t));
      land.swept = max(land.swept, 0.9 * blanket * youth * youth);
      land.bright = max(land.bright, blanket * blanket * smoothstep(0.9, 1.0, crater.dice.z) * smoothstep(1.0, 4.5, log2(diameterM)));
    }
  }
  return land;
}
