// Adds the aurora to the clouds' picture. Its curtains stand on two ovals round the magnetic poles. Their folds come from
// noise in three dimensions, so there is no angle to wrap and no seam.
#include "render/cloud_field.wgsl"
#include "render/depth_reading.wgsl"
#include "render/haze.wgsl"
#include "render/veil_texel.wgsl"

@group(0) @binding(28) var veils: texture_2d<u32>;
@group(0) @binding(11) var made: texture_storage_2d<rgba32uint, write>;

const HEIGHTS_M = vec2f(95e3, 320e3);
const STEPS = 40.0;
// The sine of 67° of magnetic latitude.
const OVAL = 0.92;
// In cd/m² for each metre through a bright curtain's foot.
const GLOW_PER_M = 4e-7;
// Oxygen at 557.7 and 630 nm, and nitrogen along the lower edge.
const GREEN = vec3f(0.12, 1.25, 0.22);
const RED = vec3f(2.6, 0.25, 0.5);
const PINK = vec3f(2.0, 0.4, 1.6);

// `blur` is how far across the ovals a step goes, in radians.
fn glowAt(point: vec3f, blur: f32) -> vec3f {
  let up = normalize(point);
  let heightM = (length(point) - 1.0) * bodies[ACTIVE].radiusM;
  let across = (abs(dot(up, weather.magneticPole)) - OVAL) * 2.55;
  if abs(across) > 0.12 {
    return vec3f(0.0);
  }
  let folds = textureSampleLevel(cloudNoise, repeating, 1.3 * up + 2e-4 * weather.clockS, 0.0);
  let fine = textureSampleLevel(cloudNoise, repeating, 6.0 * up - 1e-3 * weather.clockS, 0.0);
  let rays = textureSampleLevel(cloudNoise, repeating, 24.0 * up + 4e-3 * weather.clockS, 0.0).r;
  let place = across + 0.014 * folds.a + 0.006 * folds.r + 0.002 * fine.a;
  let width = 0.0012 + blur;
  let offsets = (place - vec3f(-0.03, 0.0, 0.026)) / width;
  let curtains = dot(exp(-offsets * offsets), saturate(0.6 + 0.45 * vec3f(folds.g, folds.b, -folds.g))) * 0.003 / width;
  let aboveKm = 1e-3 * heightM - 104.0 - 2.0 * fine.r;
  let green = smoothstep(-5.0, 4.0, aboveKm) * exp(-max(aboveKm, 0.0) / (30.0 + 9.0 * max(rays, -2.0)));
  let red = smoothstep(30.0, 110.0, aboveKm) * smoothstep(0.0, 110.0, 210.0 - aboveKm);
  let glow = curtains * exp2(0.5 * rays) + 0.03 * exp(-600.0 * place * place);
  return glow * (GREEN * green + RED * (0.03 * red) + PINK * (0.12 * exp(-0.1 * (aboveKm + 3.0) * (aboveKm + 3.0))));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let square = thread.xy;
  if any(square >= halfSizePx()) {
    return;
  }
  var veil = VeilTexel(vec4f(0.0, 0.0, 0.0, 1.0), depthNear(vec2i(2u * square)), 0.0);
  if weather.cloudOpacity > 0.0 {
    veil = unpackVeil(textureLoad(veils, square, 0));
  }
  let line = lineThrough(ACTIVE, vec3f((squarePlacePx(square) - camera.centrePx) / camera.focalPx, 1.0));
  let miss = cross(line.start, line.direction);
  let radii = 1.0 + HEIGHTS_M / bodies[ACTIVE].radiusM;
  let halves = sqrt(max(radii * radii - dot(miss, miss), vec2f(0.0)));
  let isUnder = weather.eyeHeightM < HEIGHTS_M.x;
  let solid = min(sphereEntry(line, 0.0), (camera.nearM / max(veil.depth, 1e-20) - line.startDepthM) / line.depthPerT);
  let first = max(closestT(line) + select(-halves.y, halves.x, isUnder), -line.startDepthM / line.depthPerT);
  let last = min(select(closestT(line) + halves.y, closestT(line) - halves.x, !isUnder && solid < closestT(line)), solid);
  var sum = vec3f(0.0);
  for (var step = movingNoise(square); step < STEPS && last > first; step += 1.0) {
    // From below, steps crowd towards the foot.
    let share = step / STEPS;
    let stride = (last - first) / STEPS * select(1.0, 0.4 + 1.2 * share, isUnder);
    let point = pointAt(line, mix(first, last, select(share, share * (0.4 + 0.6 * share), isUnder)));
    sum += glowAt(point, 0.35 * stride) * stride;
  }
  if isUnder {
    sum *= veil.color.a * transmittanceToSpace(ACTIVE, bodies[ACTIVE].eyeHeightM, dot(line.direction, upInSphere(ACTIVE)));
  }
  veil.color += vec4f(sum * (GLOW_PER_M * bodies[ACTIVE].radiusM * weather.aurora), 0.0);
  textureStore(made, square, packVeil(veil));
}
