// Reads the shadow clipmap.
#include "render/shadow_levels.wgsl"

@group(0) @binding(31) var<storage> shadowDepths: array<f32>;
@group(0) @binding(32) var<storage> shadowMasks: array<u32>;

fn isInMask(mask: u32, level: u32, texels: vec2f) -> bool {
  let page = vec2u(texels + shadowHalf()) / SHADOW_PAGE;
  return ((shadowMasks[maskIndex(mask, level, min(page.y, SHADOW_ROWS - 1u))] >> page.x) & 1u) != 0u;
}

// In texels from the level's face. It is the level's whole depth where there is no caster.
fn casterAt(level: u32, texels: vec2f) -> f32 {
  let at = vec2u(texels + shadowHalf());
  return (1.0 - shadowDepths[(level * camera.shadowSide + at.y) * camera.shadowSide + at.x]) * (SHADOW_DEPTH * f32(camera.shadowSide));
}

// Where the level before begins, in this one's texels. It has dealt with the casters from there on.
fn finerFace(level: u32) -> f32 {
  return inShadowLevel(level, camera.shadowLevels[level - 1u].xyz).z;
}
