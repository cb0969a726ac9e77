// Single scattering, with an even glow standing in for the higher orders.
#include "render/air.wgsl"

@group(0) @binding(10) var table: texture_storage_2d<rgba16float, write>;

const STEPS = 10.0;

struct Path {
  radiance: vec3f,
  opticalDepth: vec3f,
}

// With z up at the eye, and the ray in the plane of x and z.
fn march(body: u32, heightM: f32, nadirRad: f32, sun: vec3f, hitsGround: bool) -> Path {
  let air = bodies[body].air;
  let radiusM = bodies[body].radiusM;
  // A GPU's sine is too coarse for a far body's tiny angles.
  let sine = select(sin(nadirRad), nadirRad - nadirRad * nadirRad * nadirRad / 6.0, nadirRad < 0.05);
  let ray = vec3f(sine, 0.0, -cos(nadirRad));
  let eyeM = radiusM + heightM;
  // Distances are from the ray's nearest point to the centre, which stays precise from far away.
  let missM = min(eyeM * ray.x, radiusM + select(air.topM, 0.0, hitsGround));
  let nearest = missM * vec3f(-ray.z, 0.0, ray.x);
  let halfChordsM = sqrt(max((radiusM + vec2f(0.0, air.topM) - missM), vec2f(0.0)) *
                         (radiusM + vec2f(0.0, air.topM) + missM));
  let startM = max(eyeM * ray.z, -halfChordsM.y);
  let endM = max(select(halfChordsM.y, -halfChordsM.x, hitsGround), startM + 1.0);
  let lowestM = clamp(0.0, startM, endM);

  let cosine = dot(ray, sun);
  let g = air.asymmetry;
  let moleculesPhase = 0.75 * (1.0 + cosine * cosine) / (4.0 * PI);
  let aerosolPhase = (1.0 - g * g) / (4.0 * PI * pow(1.0 + g * g - 2.0 * g * cosine, vec3f(1.5)));
  var path: Path;
  // Steps crowd towards the lowest point, where the air is thickest.
  let end = select(0.0, STEPS, endM > lowestM);
  for (var i = select(0.0, -STEPS, startM < lowestM) + 0.5; i < end; i += 1.0) {
    let spanM = select(endM, startM, i < 0.0) - lowestM;
    let point = nearest + ray * (lowestM + spanM * i * i / (STEPS * STEPS));
    let pointHeightM = max(length(point) - radiusM, 0.0);
    let cosZenith = dot(point, sun) / length(point);
    let density = exp(-pointHeightM / air.scaleHeightsM);
    let molecules = air.extinctionPerM[0].rgb * density.x;
    let aerosol = air.extinctionPerM[1].rgb * air.aerosolAlbedo * density.y;
    let glow = sunlitThroughAir(body, 2.5 * air.scaleHeightsM.x, cosZenith + 0.04) *
               (0.001 + 0.024 * saturate(cosZenith + 0.12));
    let source = (molecules * moleculesPhase + aerosol * aerosolPhase) * sunlitThroughAir(body, pointHeightM, cosZenith) +
                 (molecules * vec3f(0.55, 0.75, 1.0) + aerosol * air.aerosolAlbedo * 3.2) * glow;
    let extinction = extinctionOf(body, density);
    let opticalDepth = extinction * (2.0 * abs(spanM * i) / (STEPS * STEPS));
    // One less the transmittance, in a form that keeps its digits in thin air.
    let lost = select(1.0 - exp(-opticalDepth), opticalDepth, opticalDepth < vec3f(1e-3));
    path.radiance += TABLE_LUX * exp(-path.opticalDepth) * source / extinction * lost;
    path.opticalDepth += opticalDepth;
  }
  return path;
}

fn store(at: vec2u, left: vec3f, right: vec3f) {
  textureStore(table, at, vec4f(min(left, vec3f(6e4)), 0.0));
  textureStore(table, at + vec2u(SKY_BLOCK, 0u), vec4f(min(right, vec3f(6e4)), 0.0));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  if thread.y >= SKY_ROWS * countOneBits(heavens.airs) {
    return;
  }
  let body = nthBody(heavens.airs, thread.y / SKY_ROWS);
  let texel = vec2u(thread.x, thread.y % SKY_ROWS);
  let at = vec2f(texel % SKY_BLOCK) / f32(SKY_BLOCK - 1u);
  let isGroundRow = texel.y == 2u * SKY_BLOCK;
  let hitsGround = texel.y / SKY_BLOCK == 1u;
  let heightM = select(max(bodies[body].eyeHeightM, LOWEST_EYE_M), LOWEST_EYE_M, isGroundRow);
  let limits = skyLimitsRad(body, heightM);
  // For the skylight, one ray 25 degrees up and square to the Sun stands for the whole sky.
  let nadirRad = select(mix(limits.x, select(limits.y, 0.0, hitsGround), at.y * at.y), 2.0, isGroundRow);
  let azimuthRad = select(2.0 * asin(at.x), 0.5 * PI, isGroundRow);
  let cosZenith = select(dot(upInSphere(body), sunInSphere(body)),
                         mix(LOWEST_SUN_COS, 1.0, at.x), isGroundRow);
  let sun = vec3f(vec2f(cos(azimuthRad), sin(azimuthRad)) * sqrt(max(1.0 - cosZenith * cosZenith, 0.0)), cosZenith);
  let path = march(body, heightM, nadirRad, sun, hitsGround);
  if isGroundRow {
    store(thread.xy, TABLE_LUX * sunlitThroughAir(body, 0.0, cosZenith), PI * path.radiance);
  } else {
    let lost = select(1.0 - exp(-path.opticalDepth), path.opticalDepth, path.opticalDepth < vec3f(1e-3));
    store(thread.xy, path.radiance / max(lost, vec3f(1e-20)), path.opticalDepth);
  }
}
