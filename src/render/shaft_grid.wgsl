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

// Where solid things' shadows are looked up for a slice, given the visibility buffer's depth at its column. It stays in
// front of the surface, under which all is dark. Zero for a slice that lies wholly behind it.
fn openAirM(column: vec2u, slice: u32, depth: f32) -> vec3f {
  let pointM = shaftPointM(column, slice);
  let share = min(0.97 * camera.nearM / max(pointM.z * depth, 1e-20), 1.0);
  return pointM * select(share, 0.0, slice > 0u && share * length(pointM) < shaftDistanceM(f32(slice) - 2.0));
}
