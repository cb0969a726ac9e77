// How each pixel of a layer is shaded: by solid things, with an edge as soft as the light is wide; by clouds; and from the sky.
#include "render/cloud_shade.wgsl"
#include "render/depth_reading.wgsl"
#include "render/half_grid.wgsl"
#include "render/shadow_lookup.wgsl"

@group(0) @binding(10) var occlusion: texture_2d<u32>;
@group(0) @binding(11) var made: texture_storage_2d<rgba8unorm, write>;

const SEARCH_TAPS = 6.0;
const FILTER_TAPS = 10.0;
const CONTACT_STEPS = 5.0;
// In texels: the least blur, and how far contact shadows reach.
const LEAST_BLUR = 1.2;
const CONTACT_REACH = 10.0;

fn turnedOn(way: vec2f) -> vec2f {
  // By the golden angle.
  return vec2f(dot(way, vec2f(-0.737369, -0.67549)), dot(way, vec2f(0.67549, -0.737369)));
}

// Percentage-closer soft shadows (Fernando 2005), against the receiver's own plane. Only casters before `limit` count.
fn unblockedIn(level: u32, texels: vec3f, slope: vec2f, limit: f32, noise: f32) -> f32 {
  let reach = clamp(weather.keyRadiusRad * texels.z, 1.5 * LEAST_BLUR, SHADOW_REACH - 3.0);
  var way = vec2f(cos(6.283185 * noise), sin(6.283185 * noise));
  var radius = reach;
  var found = vec2f(0.0);
  // The same loop first searches, and then filters.
  for (var tap = 0.0; tap < SEARCH_TAPS + FILTER_TAPS; tap += 1.0) {
    if tap == SEARCH_TAPS {
      if found.y == 0.0 || found.y == SEARCH_TAPS {
        return f32(found.y == 0.0);
      }
      radius = clamp(weather.keyRadiusRad * found.x / found.y, LEAST_BLUR, reach);
      found = vec2f(0.0);
    }
    let share = (tap + 0.6) / (SEARCH_TAPS - 0.4);
    let at = floor(texels.xy + way * radius * select(sqrt((tap - SEARCH_TAPS + 0.5) / FILTER_TAPS), share, tap < SEARCH_TAPS)) + 0.5;
    let caster = casterAt(level, at);
    if caster < min(texels.z + min(dot(slope, at - texels.xy), 0.0) - 0.3, limit) {
      found += vec2f(texels.z - caster, 1.0);
    }
    way = turnedOn(way);
  }
  return 1.0 - found.y / FILTER_TAPS;
}

// A few steps towards the light through the picture's own depths, for what is too small or near for the clipmap.
fn unblockedInContact(pointM: vec3f, normal: vec3f, texelM: f32, noise: f32) -> f32 {
  let startM = pointM + normal * (1.5 * pointM.z / camera.focalPx);
  var unblocked = 1.0;
  for (var step = noise + 0.2; step < CONTACT_STEPS; step += 1.0) {
    let atM = startM + weather.toKey * (step * CONTACT_REACH / CONTACT_STEPS * texelM);
    let depth = depthNear(vec2i(round(atM.xy * (camera.focalPx / max(atM.z, camera.nearM)) + camera.centrePx)));
    let behindM = atM.z * depth - camera.nearM;
    if behindM > 0.0 && behindM < 3.0 * texelM * depth {
      unblocked = min(unblocked, smoothstep(0.6, 1.1, step / CONTACT_STEPS));
    }
  }
  return unblocked;
}

fn unblockedAt(pixel: vec2u, pointM: vec3f, normal: vec3f) -> f32 {
  let inLightM = inLight(pointM);
  let first = shadowLevelOf(inLightM);
  let facing = inLight(normal);
  let slope = facing.xy / max(-facing.z, 0.12);
  let noise = movingNoise(pixel);
  var unblocked = 1.0;
  for (var level = first; level < camera.shadowLevelCount && unblocked > 0.0; level++) {
    let texels = inShadowLevel(level, inLightM);
    if level == first || isInMask(BEYOND_MASK, level, texels.xy) {
      let limit = select(finerFace(max(level, 1u)), 3e38, level == first);
      // Only in its own level can a surface shade itself.
      let bias = f32(level == first);
      unblocked *= unblockedIn(level, texels + facing * (bias * (0.4 + 0.7 * saturate(1.0 + 4.0 * facing.z))), bias * slope, limit, noise);
    }
  }
  if unblocked > 0.0 && facing.z < 0.0 && first < camera.shadowLevelCount {
    unblocked *= unblockedInContact(pointM, normal, min(1.0 / camera.shadowLevels[first].w, 4.0 * pointM.z / camera.focalPx), noise);
  }
  return unblocked;
}

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = thread.xy;
  if any(pixel >= camera.sizePx) || depths[pixelIndex(pixel)] == 0.0 {
    return;
  }
  let depth = depths[pixelIndex(pixel)];
  let pointM = rayThrough(pixel) * (camera.nearM / depth);
  var shade = vec2f(1.0);
  if camera.shadowLevelCount > 0u {
    shade.x = unblockedAt(pixel, pointM, normalFromDepths(pixel, depth));
  }
  if textureDimensions(occlusion).x > 1u {
    var sum = vec2f(2.0);
    for (var corner = 0u; corner < 4u; corner++) {
      let nearby = nearbySquare(pixel, corner);
      let other = unpackWithDepth(textureLoad(occlusion, nearby.square, 0).x);
      sum += vec2f(other.x, 1.0) * (nearby.weight * depthLikeness(other.y, depth));
    }
    shade.y = sum.x / sum.y;
  }
  textureStore(made, pixel, vec4f(mix(vec2f(1.0), shade, weather.shadowStrength), uncloudedAt(pointM), 0.0));
}
