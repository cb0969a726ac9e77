// The body as an exact ellipsoid, and what its air does to a ray.
#include "render/air.wgsl"
#include "render/pages.wgsl"

@group(0) @binding(8) var skyTable: texture_2d<f32>;

fn toSphere(inView: vec3f) -> vec3f {
  return (light.sphereFromView * inView).xyz;
}

// The multiple of `ray` at which it enters a sphere about the centre, or 0 if it does not. `shrinkage` is what that
// sphere's squared radius lacks of 1.
fn sphereEntry(ray: vec3f, shrinkage: f32) -> f32 {
  let power = light.eyePower + shrinkage;
  let toward = -dot(light.eyeInSphere, ray);
  let miss = cross(light.eyeInSphere, ray);
  // The first form keeps its digits near the ground, and the second far from it.
  let discriminant = select(toward * toward - dot(ray, ray) * power,
                            dot(ray, ray) * (1.0 - shrinkage) - dot(miss, miss), power > 1.0);
  return select(0.0, power / (toward + sqrt(max(discriminant, 0.0))), toward > 0.0 && discriminant > 0.0);
}

// Map coordinates where `ray`, in the sphere's frame, meets the ground at `depthM`.
fn globeFootprint(ray: vec3f, depthM: f32) -> Footprint {
  let point = light.eyeInSphere + ray * depthM;
  let fromAxis = max(length(point.xy), 1e-6);
  // Geodetic latitude is that of the normal, which the squeeze has tilted.
  let rows = transpose(light.sphereFromView);
  let latitudeRad = atan2(point.z * length(rows[2]), fromAxis * length(rows[0]));
  let uvFromPoint = transpose(mat2x3f(vec3f(-point.y, point.x, 0.0) / (2.0 * PI * fromAxis * fromAxis),
                                      vec3f(point.xy * (point.z / fromAxis), -fromAxis) / PI));
  let steps = mat2x3f(light.sphereFromView[0].xyz, light.sphereFromView[1].xyz) * (depthM / camera.focalPx);
  let slide = (point * steps) / min(dot(ray, point), -1e-12);
  return Footprint(vec2f(0.5 + atan2(point.y, point.x) / (2.0 * PI), 0.5 - latitudeRad / PI),
                   uvFromPoint * (steps[0] - ray * slide.x), uvFromPoint * (steps[1] - ray * slide.y));
}

fn readSkyTable(at: vec2f, block: vec2f) -> vec3f {
  let texel = block * f32(SKY_BLOCK) + saturate(at) * f32(SKY_BLOCK - 1u) + 0.5;
  return textureSampleLevel(skyTable, bilinear, texel / vec2f(f32(2u * SKY_BLOCK), f32(2u * SKY_BLOCK + 1u)), 0.0).rgb;
}

// On the ground: sunlight on a surface that faces the Sun, then skylight on a level one.
fn daylight(cosZenith: f32) -> mat2x3f {
  let at = vec2f((cosZenith - LOWEST_SUN_COS) / (1.0 - LOWEST_SUN_COS), 0.0);
  return mat2x3f(readSkyTable(at, vec2f(0.0, 2.0)), readSkyTable(at, vec2f(1.0, 2.0)));
}

fn skyCoordinates(ray: vec3f, hitsGround: bool) -> vec2f {
  let up = normalize(light.eyeInSphere);
  let level = ray - up * dot(ray, up);
  let sunLevel = light.sunInSphere - up * dot(light.sunInSphere, up);
  let cosAzimuth = dot(level, sunLevel) / max(length(level) * length(sunLevel), 1e-20);
  let limits = skyLimitsRad(light.eyeHeightM);
  let along = (atan2(length(level), -dot(ray, up)) - limits.x) / (select(limits.y, 0.0, hitsGround) - limits.x);
  return sqrt(max(vec2f(0.5 - 0.5 * cosAzimuth, along), vec2f(0.0)));
}

// To a point within the air, taking height to change evenly along the way.
fn opticalDepthTo(ray: vec3f, depthM: f32) -> vec3f {
  let stride = ray * depthM;
  let power = light.eyePower + dot(stride, 2.0 * light.eyeInSphere + stride);
  let heightM = max(power / (1.0 + sqrt(1.0 + power)) * light.radiusM, 0.0);
  let rise = max(abs(light.eyeHeightM - heightM) / SCALE_HEIGHTS_M, vec3f(1e-3));
  let meanDensity = exp(-min(heightM, light.eyeHeightM) / SCALE_HEIGHTS_M) * (1.0 - exp(-rise)) / rise;
  return EXTINCTION_PER_M * meanDensity * (length(stride) * light.radiusM);
}
