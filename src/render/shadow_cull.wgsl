// One thread a cluster: lists it for each shadow level where it falls on a stale page, up to the first that holds it whole.
#include "render/cluster_bounds.wgsl"
#include "render/shadow_levels.wgsl"

@group(0) @binding(32) var<storage, read_write> shadowMasks: array<atomic<u32>>;

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
  let id = groupIndex(group, groups.x) * 64u + lane + 1u;
  if id >= camera.clusterEnd {
    return;
  }
  let owner = ownerOf(id);
  if has(clusterOf(owner), IS_POINTS) {
    return;
  }
  let box = boxInView(owner);
  let middleM = inLight(box.centre);
  let halfM = abs(inLight(box.axes[0])) + abs(inLight(box.axes[1])) + abs(inLight(box.axes[2])) + 2.0 * box.slackM;
  var wasBeyond = false;
  for (var level = 0u; level < camera.shadowLevelCount; level++) {
    let middle = inShadowLevel(level, middleM);
    let half = halfM * camera.shadowLevels[level].w + 1.0;
    if all(abs(middle.xy) - half.xy < vec2f(shadowHalf())) && middle.z + half.z > 0.0 {
      let pages = pagesUnder(middle.xy, half.xy);
      var stale = 0u;
      for (var row = pages.x; row <= pages.y; row++) {
        stale |= atomicLoad(&shadowMasks[maskIndex(STALE_MASK, level, row)]) & pages.z;
        if wasBeyond && (atomicLoad(&shadowMasks[maskIndex(BEYOND_MASK, level, row)]) & pages.z) != pages.z {
          atomicOr(&shadowMasks[maskIndex(BEYOND_MASK, level, row)], pages.z);
        }
      }
      if stale != 0u {
        owners[id] = owner;
        list.clusters[atomicAdd(&list.count, 1u)] = id | (level << LEVEL_SHIFT);
      }
      // The next level's lookups reach twice as far in.
      if isWithinLevel(middle, half + vec3f(2.0 * SHADOW_REACH, 2.0 * SHADOW_REACH, 0.0)) {
        return;
      }
    }
    wasBeyond = middle.z - half.z <= 0.0;
  }
}
