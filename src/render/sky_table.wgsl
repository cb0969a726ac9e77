// Single scattering, with an even glow standing in for the higher orders.
#include "render/air.wgsl"

@group(0) @binding(10) var table: texture_storage_2d<rgba16float, write>;

const STEPS = 10.0;
const MIE_ASYMMETRY = 0.72;

// Metres of each layer, at its density on the ground, from a point to space: Schüler's 2012 Chapman function.
// A ray through the planet meets so much that the night side needs no test of its own.
fn columnsM(heightM: f32, cosZenith: f32) -> vec3f {
  let ground = light.radiusM / SCALE_HEIGHTS_M;
  let height = heightM / SCALE_HEIGHTS_M;
  let level = sqrt(0.5 * PI * (ground + height));
  let upward = level / ((level - 1.0) * abs(cosZenith) + 1.0) * exp(-height);
  let lowest = (ground + height) * sqrt(max(1.0 - cosZenith * cosZenith, 0.0));
  let across = 2.0 * level * exp(min(ground - lowest, vec3f(30.0)));
  return SCALE_HEIGHTS_M * select(across - upward, upward, cosZenith >= 0.0);
}

fn sunlight(heightM: f32, cosZenith: f32) -> vec3f {
  return light.sunIlluminance * exp(-(EXTINCTION_PER_M * columnsM(heightM, cosZenith)));
}

struct Path {
  radiance: vec3f,
  opticalDepth: vec3f,
}

// With z up at the eye, and the ray in the plane of x and z.
fn march(heightM: f32, nadirRad: f32, sun: vec3f, hitsGround: bool) -> Path {
  let ray = vec3f(sin(nadirRad), 0.0, -cos(nadirRad));
  let eyeM = light.radiusM + heightM;
  // Distances are from the ray's nearest point to the centre, which stays precise from far away.
  let missM = min(eyeM * ray.x, light.radiusM + select(AIR_TOP_M, 0.0, hitsGround));
  let nearest = missM * vec3f(-ray.z, 0.0, ray.x);
  let halfChordsM = sqrt(max((light.radiusM + vec2f(0.0, AIR_TOP_M) - missM), vec2f(0.0)) *
                         (light.radiusM + vec2f(0.0, AIR_TOP_M) + missM));
  let startM = max(eyeM * ray.z, -halfChordsM.y);
  let endM = max(select(halfChordsM.y, -halfChordsM.x, hitsGround), startM + 1.0);
  let lowestM = clamp(0.0, startM, endM);

  let cosine = dot(ray, sun);
  let g = MIE_ASYMMETRY;
  let miePhase = (1.0 - g * g) / pow(1.0 + g * g - 2.0 * g * cosine, 1.5);
  let phases = vec2f(0.75 * (1.0 + cosine * cosine), miePhase) / (4.0 * PI);
  var path: Path;
  // Steps crowd towards the lowest point, where the air is thickest.
  let end = select(0.0, STEPS, endM > lowestM);
  for (var i = select(0.0, -STEPS, startM < lowestM) + 0.5; i < end; i += 1.0) {
    let spanM = select(endM, startM, i < 0.0) - lowestM;
    let point = nearest + ray * (lowestM + spanM * i * i / (STEPS * STEPS));
    let pointHeightM = max(length(point) - light.radiusM, 0.0);
    let cosZenith = dot(point, sun) / length(point);
    let density = exp(-pointHeightM / SCALE_HEIGHTS_M);
    let scattering = mat2x3f(RAYLEIGH_PER_M * density.x, MIE_PER_M * density.y);
    let glow = sunlight(20000.0, cosZenith + 0.04) * (0.001 + 0.024 * saturate(cosZenith + 0.12));
    let source = scattering * phases * sunlight(pointHeightM, cosZenith) +
                 (scattering[0] * vec3f(0.55, 0.75, 1.0) + scattering[1] * vec3f(2.6, 3.0, 3.3)) * glow;
    let extinction = EXTINCTION_PER_M * density;
    let opticalDepth = extinction * (2.0 * abs(spanM * i) / (STEPS * STEPS));
    // One less the transmittance, in a form that keeps its digits in thin air.
    let lost = select(1.0 - exp(-opticalDepth), opticalDepth, opticalDepth < vec3f(1e-3));
    path.radiance += exp(-path.opticalDepth) * source / extinction * lost;
    path.opticalDepth += opticalDepth;
  }
  return path;
}

fn store(column: u32, row: u32, left: vec3f, right: vec3f) {
  textureStore(table, vec2u(column, row), vec4f(min(left, vec3f(6e4)), 0.0));
  textureStore(table, vec2u(column + SKY_BLOCK, row), vec4f(min(right, vec3f(6e4)), 0.0));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  if texel.y > 2u * SKY_BLOCK {
    return;
  }
  let at = vec2f(texel.xy % SKY_BLOCK) / f32(SKY_BLOCK - 1u);
  let isGroundRow = texel.y == 2u * SKY_BLOCK;
  let hitsGround = texel.y / SKY_BLOCK == 1u;
  let heightM = select(max(light.eyeHeightM, LOWEST_EYE_M), LOWEST_EYE_M, isGroundRow);
  let limits = skyLimitsRad(heightM);
  // For the skylight, one ray 25 degrees up and square to the Sun stands for the whole sky.
  let nadirRad = select(mix(limits.x, select(limits.y, 0.0, hitsGround), at.y * at.y), 2.0, isGroundRow);
  let azimuthRad = select(2.0 * asin(at.x), 0.5 * PI, isGroundRow);
  let cosZenith = select(dot(normalize(light.eyeInSphere), light.sunInSphere),
                         mix(LOWEST_SUN_COS, 1.0, at.x), isGroundRow);
  let sun = vec3f(vec2f(cos(azimuthRad), sin(azimuthRad)) * sqrt(max(1.0 - cosZenith * cosZenith, 0.0)), cosZenith);
  let path = march(heightM, nadirRad, sun, hitsGround);
  if isGroundRow {
    store(texel.x, texel.y, sunlight(0.0, cosZenith), PI * path.radiance);
  } else {
    let lost = select(1.0 - exp(-path.opticalDepth), path.opticalDepth, path.opticalDepth < vec3f(1e-3));
    store(texel.x, texel.y, path.radiance / max(lost, vec3f(1e-20)), path.opticalDepth);
  }
}
