// Passes that take one pixel of each square of four.
#include "render/camera.wgsl"

fn halfSizePx() -> vec2u {
  return (camera.sizePx + 1u) / 2u;
}

// A depth as the visibility buffer has it, with a byte in its lowest bits.
fn packWithDepth(value: f32, depth: f32) -> u32 {
  return (bitcast<u32>(depth) & 0xffffff00u) | u32(saturate(value) * 255.0 + 0.5);
}

fn unpackWithDepth(word: u32) -> vec2f {
  return vec2f(f32(word & 255u) / 255.0, bitcast<f32>(word & 0xffffff00u));
}

// How much a sample at one such depth counts at another.
fn depthLikeness(a: f32, b: f32) -> f32 {
  let gap = abs(a - b) / max(max(a, b), 1e-30) + 0.02;
  return 1.0 / (gap * gap);
}

// One of the four squares nearest to a pixel, and its bilinear weight.
struct Nearby {
  square: vec2u,
  weight: f32,
}

fn nearbySquare(pixel: vec2u, corner: u32) -> Nearby {
  let steps = vec2u(corner, corner >> 1u) & vec2u(1u);
  let square = vec2i(pixel / 2u) + vec2i(steps) * (vec2i(pixel % 2u) * 2 - 1);
  let weights = 0.75 - 0.5 * vec2f(steps);
  return Nearby(vec2u(clamp(square, vec2i(0), vec2i(halfSizePx()) - 1)), weights.x * weights.y);
}
