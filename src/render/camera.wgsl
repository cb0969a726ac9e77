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

// Interleaved gradient noise (Jimenez 2014), whose values are spread evenly over any 3 by 3 pixels, and over time.
fn movingNoise(pixel: vec2u) -> f32 {
  return fract(52.9829189 * fract(dot(vec2f(pixel), vec2f(0.06711056, 0.00583715))) + f32(camera.noiseStep % 64u) * 0.618034);
}

// Texels from a shadow level's middle, and then along the light from its face.
fn inShadowLevel(level: u32, inLightM: vec3f) -> vec3f {
  return (inLightM - camera.shadowLevels[level].xyz) * camera.shadowLevels[level].w;
}

fn inLight(inViewM: vec3f) -> vec3f {
  return (camera.lightFromView * inViewM).xyz;
}
