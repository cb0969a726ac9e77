// Which level of the shadow clipmap a point reads, and the masks of each level's pages.
#include "render/camera.wgsl"

// Pages that this frame reads; those of them that must be drawn; and those with a caster from beyond the level before.
const READ_MASK = 0u;
const STALE_MASK = 1u;
const BEYOND_MASK = 2u;
// The first level has none before it, so that word holds a bit for each level that is read.
const READ_LEVELS = BEYOND_MASK * SHADOW_MASK_WORDS;

fn maskIndex(mask: u32, level: u32, row: u32) -> u32 {
  return mask * SHADOW_MASK_WORDS + level * SHADOW_ROWS + row;
}

fn shadowHalf() -> f32 {
  return 0.5 * f32(camera.shadowSide);
}

// Whether a box of texels lies in a level, with room round it.
fn isWithinLevel(texels: vec3f, half: vec3f) -> bool {
  return all(abs(texels.xy) + half.xy < vec2f(shadowHalf() - SHADOW_REACH - 1.0)) && texels.z - half.z > 0.0 &&
         texels.z + half.z < 0.99 * SHADOW_DEPTH * f32(camera.shadowSide);
}

// The finest that holds it, or the number of levels. No level reaches further than its own width to the side.
fn shadowLevelOf(inLightM: vec3f) -> u32 {
  let widths = max(abs(inLightM.x), abs(inLightM.y)) * camera.shadowLevels[0].w / f32(camera.shadowSide);
  var level = min(u32(ceil(log2(max(widths, 1.0)))), camera.shadowLevelCount);
  while level < camera.shadowLevelCount && !isWithinLevel(inShadowLevel(level, inLightM), vec3f(0.0)) {
    level++;
  }
  return level;
}

// Under a rectangle of texels from the level's middle: the first row, the last, and the bits of each.
fn pagesUnder(middle: vec2f, half: vec2f) -> vec3u {
  let pages = vec4u(clamp(vec4f(middle - half, middle + half) + shadowHalf(), vec4f(0.0), vec4f(f32(camera.shadowSide - 1u)))) / SHADOW_PAGE;
  return vec3u(pages.yw, (2u << pages.z) - (1u << pages.x));
}
