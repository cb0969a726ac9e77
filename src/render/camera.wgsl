#include "render/frame_layout.wgsl"

@group(0) @binding(0) var<uniform> camera: Camera;

// With a z of 1, so that multiples of it are depths.
fn rayThrough(pixel: vec2u) -> vec3f {
  return vec3f((vec2f(pixel) - camera.centrePx) / camera.focalPx, 1.0);
}

fn pixelIndex(pixel: vec2u) -> u32 {
  return pixel.y * camera.stridePx + pixel.x;
}

// A fixed pattern in [0, 1) with little low-frequency noise (Roberts 2018, the R2 sequence).
fn dither(pixel: vec2u) -> f32 {
  return f32((pixel.x * 3242174889u + pixel.y * 2447445414u) >> 8u) / 16777216.0;
}
