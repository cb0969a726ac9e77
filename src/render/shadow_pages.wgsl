// A group a page: clears it if the frame reads it and it does not hold what it should.
#include "render/shadow_levels.wgsl"

// A bit for each level that has changed since it was drawn.
@group(0) @binding(10) var<uniform> changedLevels: u32;
// One mask, of the pages that are drawn. It lasts from frame to frame.
@group(0) @binding(11) var<storage, read_write> drawn: array<atomic<u32>>;
@group(0) @binding(12) var<storage, read_write> list: array<u32>;
@group(0) @binding(31) var<storage, read_write> shadowDepths: array<vec4u>;
@group(0) @binding(32) var<storage, read_write> shadowMasks: array<atomic<u32>>;

var<workgroup> clears: bool;

// Points of the level before look here for what stands between them and the light, beyond their own level.
fn isUnderFiner(level: u32, page: vec2u) -> bool {
  let middle = inShadowLevel(level, camera.shadowLevels[max(level, 1u) - 1u].xyz).xy;
  let pages = pagesUnder(middle, vec2f(0.5 * shadowHalf() + SHADOW_REACH));
  let isFinerRead = (atomicLoad(&shadowMasks[READ_LEVELS]) & ((1u << level) - 1u)) != 0u;
  return isFinerRead && page.y >= pages.x && page.y <= pages.y && ((pages.z >> page.x) & 1u) != 0u;
}

@compute @workgroup_size(SHADOW_PAGE / 4u, 4)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
  let rows = camera.shadowSide / SHADOW_PAGE;
  let level = group.y / rows;
  let page = vec2u(group.x, group.y % rows);
  if all(thread.xy == vec2u(0u)) {
    let bit = 1u << page.x;
    let row = maskIndex(READ_MASK, level, page.y);
    let added = select(0u, bit, isUnderFiner(level, page));
    let isRead = ((atomicOr(&shadowMasks[row], added) | added) & bit) != 0u;
    let isDrawn = ((changedLevels >> level) & 1u) == 0u && (atomicLoad(&drawn[row]) & bit) != 0u;
    clears = isRead && !isDrawn;
    if clears {
      atomicOr(&drawn[row], bit);
      atomicOr(&shadowMasks[maskIndex(STALE_MASK, level, page.y)], bit);
    } else if isDrawn {
      atomicAnd(&shadowMasks[maskIndex(STALE_MASK, level, page.y)], ~bit);
    } else {
      atomicAnd(&drawn[row], ~bit);
    }
    list[0] = 0u;
  }
  if workgroupUniformLoad(&clears) {
    for (var y = thread.y; y < SHADOW_PAGE; y += 4u) {
      shadowDepths[((group.y * SHADOW_PAGE + y) * camera.shadowSide + page.x * SHADOW_PAGE) / 4u + thread.x] = vec4u(0u);
    }
  }
}
