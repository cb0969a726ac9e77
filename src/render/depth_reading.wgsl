// Points and normals from the visibility buffer's depths alone.
#include "render/camera.wgsl"

@group(0) @binding(12) var<storage> depths: array<f32>;

fn depthNear(pixel: vec2i) -> f32 {
  return depths[pixelIndex(vec2u(clamp(pixel, vec2i(0), vec2i(camera.sizePx) - 1)))];
}

// Depth is linear across a plane. Of the two neighbours each way, the one that differs less is likelier to be on it.
fn normalFromDepths(pixel: vec2u, depth: f32) -> vec3f {
  let at = vec2i(pixel);
  let before = depth - vec2f(depthNear(at - vec2i(1, 0)), depthNear(at - vec2i(0, 1)));
  let after = vec2f(depthNear(at + vec2i(1, 0)), depthNear(at + vec2i(0, 1))) - depth;
  let takesBefore = ((abs(before) < abs(after)) | (pixel + 1u == camera.sizePx)) & (pixel != vec2u(0u));
  let slope = select(after, before, takesBefore) / depth;
  return -normalize(vec3f(slope * camera.focalPx, 1.0 - dot(slope, vec2f(pixel) - camera.centrePx)));
}
