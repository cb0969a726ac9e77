// The points of the air at which shafts of light are looked for.
#include "render/camera.wgsl"
#include "render/weather.wgsl"

fn shaftPixel(column: vec2u) -> vec2u {
  return min(column * SHAFT_PX + SHAFT_PX / 2u, camera.sizePx - 1u);
}

fn shaftDistanceM(slice: f32) -> f32 {
  return weather.shaftNearM * exp2(slice * weather.shaftGrowth);
}

// Somewhere on the way from the slice before.
fn shaftPointM(column: vec2u, slice: u32) -> vec3f {
  return normalize(rayThrough(shaftPixel(column))) * shaftDistanceM(f32(slice) - fract(0.5 + 0.618034 * f32(camera.noiseStep % 64u)));
}
