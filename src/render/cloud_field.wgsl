// Where there is cloud. The field is roughly the depth into one, in kilometres, so it also says how far a ray may skip.
#include "render/weather.wgsl"

@group(0) @binding(33) var cloudNoise: texture_3d<f32>;
@group(0) @binding(35) var repeating: sampler;

// The most that billows, and then wisps, are likely to add to the field.
const BILLOWS_REACH = 0.27;
const WISPS_REACH = 0.06;

fn noiseAt(lattice: u32, pointM: vec3f) -> vec4f {
  return textureSampleLevel(cloudNoise, repeating, vec4f(pointM, 1.0) * weather.cloudLattices[lattice], 0.0);
}

// The weather lies flat on the shell. The stronger it is, the higher a cloud heaps up.
fn banksAt(pointM: vec3f, share: f32) -> f32 {
  let noise = noiseAt(0u, pointM - weather.up * (0.85 * share * weather.cloudDepthM));
  let asideM = cross(pointM - weather.clearingM, weather.toKey);
  let parting = weather.clearing * saturate(1.1 - dot(asideM, asideM) * weather.perClearingM2);
  let strength = 0.8 * noise.g + 0.6 * noise.a - weather.cloudThreshold - parting * parting;
  let heap = 0.3 * min(strength, 2.0 + 0.1 * strength) - (0.1 + 0.62 * share) * share;
  let sheet = min(0.2 * strength, 0.0007 * weather.cloudDepthM * (0.75 + 0.06 * noise.g - share));
  return min(mix(sheet, heap, weather.cloudPuffiness), 0.3 - 3.0 * max(share - 0.8, 0.0));
}

fn withBillows(field: f32, pointM: vec3f, share: f32) -> f32 {
  let noise = noiseAt(1u, pointM);
  // The base is where the air condenses, so it is nearly level.
  return min(field + (0.05 + 0.065 * weather.cloudPuffiness) * (noise.b + 0.3 * noise.r),
             0.001 * weather.cloudDepthM * share - 0.05 + 0.012 * noise.g);
}

// Ragged low down, and like a cauliflower higher up.
fn withWisps(field: f32, pointM: vec3f, share: f32) -> f32 {
  let noise = noiseAt(2u, pointM);
  return field + 0.024 * mix(noise.r, noise.b, saturate(6.0 * share));
}

// The higher that air has risen, the more water it has shed.
fn cloudPerM(field: f32, share: f32) -> f32 {
  return weather.cloudExtinctionPerM * saturate(field * mix(9.0, 30.0, saturate(3.0 * share))) * mix(0.4, 1.0, saturate(2.5 * share));
}

// Where a ray is under a height, in metres along it. The second is the smaller if it never is.
fn underHeightM(startM: vec3f, direction: vec3f, heightM: f32) -> vec2f {
  let rise = dot(direction, weather.up);
  let a = max(1.0 - rise * rise, 1e-6) * weather.perDiameterM;
  let b = 0.5 * rise + (dot(startM, direction) - dot(startM, weather.up) * rise) * weather.perDiameterM;
  let c = weatherHeightM(startM) - heightM;
  let squared = b * b - a * c;
  // The form that subtracts no two like numbers.
  let q = -b - select(-1.0, 1.0, b > 0.0) * sqrt(max(squared, 1e-20));
  return select(vec2f(1e9, -1e9), vec2f(min(q / a, c / q), max(q / a, c / q)), squared > 0.0);
}
