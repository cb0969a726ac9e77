// A texel of the half-size picture of what hangs in the air: clouds, and any aurora.
#include "render/half_grid.wgsl"
#include "render/radiance.wgsl"

struct VeilTexel {
  // Radiance, then transmittance.
  color: vec4f,
  // Of the solid that the ray ended on, as the visibility buffer has it.
  depth: f32,
  // Of the cloud, along the view's axis.
  cloudDepthM: f32,
}

fn packVeil(veil: VeilTexel) -> vec4u {
  return vec4u(packRadiance(veil.color).xy, bitcast<vec2u>(vec2f(veil.depth, veil.cloudDepthM)));
}

fn unpackVeil(words: vec4u) -> VeilTexel {
  return VeilTexel(unpackRadiance(words), bitcast<f32>(words.z), bitcast<f32>(words.w));
}

fn isClear(words: vec4u) -> bool {
  return words.x == 0u && words.y == 1023u;
}

// The middle of a square.
fn squarePlacePx(square: vec2u) -> vec2f {
  return vec2f(2u * square) + 0.5;
}

// Solids that are both well behind the cloud are as good as one.
fn veilLikeness(a: f32, b: f32, cloudDepthM: f32) -> f32 {
  let behind = select(camera.nearM / (1.5 * cloudDepthM), 0.0, cloudDepthM == 0.0);
  return depthLikeness(max(a, behind), max(b, behind));
}
