// Smooths the clouds' jitter over their neighbours and, in the viewer, over the frames before.
#include "render/veil_texel.wgsl"
#include "render/weather.wgsl"

@group(0) @binding(10) var marched: texture_2d<u32>;
@group(0) @binding(11) var made: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(12) var before: texture_2d<u32>;

fn historyAt(pointM: vec3f) -> vec4f {
  let projected = vec4f(pointM, 1.0) * weather.beforeRows;
  let at = (projected.xy / max(projected.z, 1e-3) - 0.5) / 2.0;
  if projected.z <= 0.0 || any(at < vec2f(0.0)) || any(at > vec2f(halfSizePx() - 1u)) {
    return vec4f(-1.0);
  }
  var sum = vec4f(0.0);
  for (var corner = 0u; corner < 4u; corner++) {
    let steps = vec2u(corner, corner >> 1u) & vec2u(1u);
    let weights = mix(1.0 - fract(at), fract(at), vec2f(steps));
    sum += weights.x * weights.y * unpackRadiance(textureLoad(before, min(vec2u(at) + steps, halfSizePx() - 1u), 0));
  }
  return sum;
}

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let square = thread.xy;
  if any(square >= halfSizePx()) {
    return;
  }
  var veil = unpackVeil(textureLoad(marched, square, 0));
  var sum = vec4f(0.0);
  var weights = 0.0;
  var low = veil.color;
  var high = veil.color;
  for (var i = 0; i < 9; i++) {
    let offset = vec2i(i % 3, i / 3) - 1;
    let other = unpackVeil(textureLoad(marched, clamp(vec2i(square) + offset, vec2i(0), vec2i(halfSizePx()) - 1), 0));
    let weight = exp2(-weather.cloudSharpness * f32(dot(offset, offset))) * veilLikeness(other.depth, veil.depth, max(other.cloudDepthM, veil.cloudDepthM));
    sum += weight * other.color;
    weights += weight;
    low = min(low, other.color);
    high = max(high, other.color);
    veil.cloudDepthM = select(veil.cloudDepthM, other.cloudDepthM, veil.cloudDepthM == 0.0);
  }
  veil.color = sum / weights;
  // Where there is no cloud nearby, there is nothing to look up.
  if weather.historyWeight > 0.0 && low.a < 1.0 {
    let history = historyAt(vec3f((squarePlacePx(square) - camera.centrePx) / camera.focalPx, 1.0) * veil.cloudDepthM);
    veil.color = mix(veil.color, clamp(history, low, high), weather.historyWeight * f32(history.a >= 0.0));
  }
  textureStore(made, square, packVeil(veil));
}
