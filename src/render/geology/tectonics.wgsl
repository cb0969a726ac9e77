// The largest landforms of a world with no map: continents, the belts between plates, volcanoes and floods of basalt.
#include "render/geology/lattice.wgsl"

// A plate's edge is about the inverse of this wide, in radians.
const PLATE_SHARPNESS = 38.0;

// How fast the crust is squeezed. Blending the plates' drifts leaves no seam where three meet.
fn convergenceAt(direction: vec3f) -> f32 {
  var nearest = -1.0;
  for (var plate = 0u; plate < recipe.plateCount; plate++) {
    nearest = max(nearest, dot(recipe.plates[plate].xyz, direction));
  }
  var centre = vec4f(0.0, 0.0, 0.0, 1e-9);
  var drift = vec3f(0.0);
  for (var plate = 0u; plate < recipe.plateCount; plate++) {
    let weight = exp(PLATE_SHARPNESS * (dot(recipe.plates[plate].xyz, direction) - nearest));
    centre += weight * vec4f(recipe.plates[plate].xyz, 1.0);
    drift += weight * recipe.drifts[plate].xyz;
  }
  return 7.0 * dot(centre.xyz, drift) / (centre.w * centre.w);
}

fn withContinents(before: Land, band: Band) -> Land {
  var land = before;
  let share = shareOf(band, wideCellM(2u) + 4.0 * band.shortestM);
  // Columns are the continents, their ranges, their rain and their minerals.
  var fields: mat4x4f;
  var warped = land.place;
  // The third, with less of its detail.
  var course = 0.0;
  // One loop, so that the noise is compiled once: two warps, nine octaves of continents, and six of each other field.
  for (var step = 0u; step < 29u; step++) {
    let field = select((step - 5u) / 6u, 0u, step < 11u);
    let octave = select(select((step - 5u) % 6u * 4u / 3u + 1u, step - 2u, step < 11u), 2u * step + 1u, step < 2u);
    if wideCellM(octave) < band.shortestM && step >= 2u {
      continue;
    }
    let noise = wideNoise(warped, octave, 8u + step);
    if step < 2u {
      warped += vec3i(cross(land.up, noise.xyz) * (0.09 * wideCellM(octave) / recipe.unitM));
      continue;
    }
    let weight = pow(select(0.7, 0.6, field == 0u), f32(octave)) * saturate(log2(wideCellM(octave) / band.shortestM));
    let term = weight * vec4f(noise.xyz / wideCellM(octave), noise.w);
    course += term.w * f32(field == 2u) * pow(0.62, f32(octave));
    fields += mat4x4f(term * f32(field == 0u), term * f32(field == 1u), term * f32(field == 2u), term * f32(field == 3u));
  }
  let inland = fields[0].w - recipe.shore + recipe.polarSeas * (0.33 - land.up.z * land.up.z);
  let convergence = convergenceAt(normalize(vec3f(warped)));
  let belt = smoothstep(0.0, 0.9, convergence) * (0.75 + 1.5 * fields[1].w);
  let rift = smoothstep(0.1, 1.0, -convergence);
  let highland = smoothstep(-0.12, 0.3, fields[1].w);
  let range = exp(-fields[3].w * fields[3].w * 900.0) * highland;
  let ruggedness = saturate(belt + 0.55 * range);
  let canyon = (1.0 - smoothstep(0.0005, 0.007, abs(course - 0.04))) * smoothstep(0.0, 0.15, fields[3].w) *
               saturate(log2(wideCellM(5u) / band.shortestM)) * f32(recipe.hasSea == 0u);

  // The height, and how it changes with the continents' noise.
  var profile = vec2f(0.9 * inland, 0.9);
  if recipe.hasSea != 0u {
    let deep = smoothstep(0.025, 0.2, -inland);
    profile = vec2f(inland * 0.55 - 0.45 * deep, 0.55);
    profile.x += rift * mix(-0.04, 0.2, deep);
  } else {
    profile.x -= 0.5 * rift * rift + 0.55 * canyon;
  }
  land.heightM += share * recipe.reliefM * (profile.x + 0.5 * ruggedness * ruggedness + 0.15 * highland * highland * saturate(12.0 * inland));
  land.slope += share * recipe.reliefM * profile.y * (fields[0].xyz - land.up * dot(fields[0].xyz, land.up));
  let plains = mix(0.8, 0.45, recipe.erosion);
  land.roughness *= plains + mix(0.6, 2.0, recipe.erosion) * highland * highland +
                    2.2 * max(ruggedness, max(0.3 * rift, 3.0 * canyon * (1.0 - canyon)));
  // Hills are no taller than the land that they are cut from.
  land.roughness *= select(1.0, 0.22 + 0.78 * smoothstep(0.0, 0.2, land.heightM / recipe.reliefM), recipe.hasSea != 0u);
  land.roughness = STEEPEST * tanh(land.roughness / STEEPEST);
  land.mineral = saturate(0.5 + 1.6 * fields[3].w);
  land.dark = saturate(2.5 * fields[2].w - 0.2) * 0.6 * f32(recipe.rain == 0.0) + 0.4 * canyon;
  // Air sinks and dries at about 25° from the equator, and rain seldom gets far inland.
  let belts = cos(8.0 * abs(land.up.z) + 3.0 * fields[1].w);
  land.wet = saturate(recipe.rain * (1.1 + 0.4 * belts - 1.3 * max(inland, 0.0)) + 1.5 * fields[2].w * saturate(4.0 * recipe.rain));
  // Wind drops sand in the dry lowlands.
  land.sand = recipe.dunes * 0.4 - 2.0 * fields[2].w - 0.7 * inland - 1.5 * land.wet;
  return land;
}

// Stratovolcanoes, where the ground is rugged.
fn withCones(before: Land, band: Band) -> Land {
  var land = before;
  let shift = shiftUnder(110e3);
  let lattice = latticeAt(land.place, shift, 4u);
  for (var near = select(0u, sownNear(lattice), recipe.cones > 0.0); near != 0u; near &= near - 1u) {
    let cone = sownAt(lattice, firstTrailingBit(near), land.up);
    let radius = SOWN_REACH * mix(0.4, 1.0, cone.dice.x);
    let radiusM = radius * cellSizeM(shift);
    let t = length(cone.fromCentre) / radius;
    let presence = cone.presence * shareOf(band, radiusM) * f32(cone.dice.y < 0.22 * recipe.cones) *
                   smoothstep(0.4, 2.0, before.roughness / recipe.roughness + 1.2 * cone.dice.z);
    let flank = max(1.0 - t, 0.0);
    let heightM = presence * 0.13 * radiusM;
    let vent = 1.0 - smoothstep(0.0, 0.035, t);
    land.heightM += heightM * (flank * flank * flank * flank - 0.16 * vent);
    land.slope -= cone.fromCentre * (4.0 * heightM * flank * flank * flank / (radiusM * max(t * radius, 1e-5)));
    let built = presence * smoothstep(0.2, 0.7, flank);
    land.roughness = mix(land.roughness, 0.07, built);
    land.dark = max(land.dark, built);
  }
  return land;
}

// Lava has drowned the low ground, and the floors of the craters there.
fn flooded(before: Land) -> Land {
  var land = before;
  let underM = -land.heightM + 0.02 * recipe.reliefM * land.tone;
  let flood = recipe.basalt * smoothstep(0.0, 0.04 * recipe.reliefM, underM) * (1.0 - land.swept);
  land.heightM += 0.8 * recipe.basalt * max(underM, 0.0) * flood;
  land.slope *= 1.0 - 0.8 * flood;
  land.roughness *= 1.0 - 0.8 * flood;
  land.bright *= 1.0 - 0.6 * flood;
  land.dark = max(land.dark, flood * (0.8 + 0.4 * land.mineral - 0.2));
  return land;
}
