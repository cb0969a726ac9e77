// One thread a cluster. Every test is conservative, so what was seen before changes the time but never a pixel.
#include "render/cluster_bounds.wgsl"
#include "render/pyramid_levels.wgsl"

@group(0) @binding(10) var<uniform> phase: u32;
@group(0) @binding(13) var<storage> seenBefore: array<u32>;
// Zero for a hidden cluster, and else how many times the hardware path draws it.
@group(0) @binding(14) var<storage, read_write> seen: array<u32>;
@group(0) @binding(15) var<storage> pyramid: array<u32>;

fn isInFrustum(box: Box, marginPx: f32) -> bool {
  let slope = (vec2f(camera.sizePx) * 0.5 + marginPx) / camera.focalPx;
  let sides = min(min(reach(box, vec3f(1.0, 0.0, slope.x)), reach(box, vec3f(-1.0, 0.0, slope.x))),
                  min(reach(box, vec3f(0.0, 1.0, slope.y)), reach(box, vec3f(0.0, -1.0, slope.y))));
  return sides >= 0.0 && reach(box, vec3f(0.0, 0.0, 1.0)) >= camera.nearM;
}

fn isBelowHorizon(box: Box) -> bool {
  let along = dot(box.centre, camera.downInView);
  let across = length(box.centre - along * camera.downInView);
  let radius = length(box.axes[0]) + length(box.axes[1]) + length(box.axes[2]) + box.slackM;
  return along - radius > camera.horizonM && along * camera.horizonSinCos.x - across * camera.horizonSinCos.y > radius;
}

fn isOccluded(box: Box, marginPx: f32) -> bool {
  let nearestM = -reach(box, vec3f(0.0, 0.0, -1.0));
  if nearestM <= camera.nearM {
    return false;
  }
  var low = vec2f(1e30);
  var high = vec2f(-1e30);
  for (var i = 0u; i < 8u; i++) {
    let corner = box.centre + box.axes * (vec3f(vec3u(i, i >> 1u, i >> 2u) & vec3u(1u)) * 2.0 - 1.0);
    low = min(low, corner.xy / corner.z);
    high = max(high, corner.xy / corner.z);
  }
  let padPx = marginPx + 4.0 * box.slackM * camera.focalPx / nearestM;
  let lastPx = vec2f(camera.sizePx - 1u);
  let first = vec2u(clamp(ceil(low * camera.focalPx + camera.centrePx - padPx), vec2f(0.0), lastPx));
  let last = max(vec2u(clamp(high * camera.focalPx + camera.centrePx + padPx, vec2f(0.0), lastPx)), first);

  let sidePx = max(last.x - first.x, last.y - first.y);
  let level = u32(sidePx > 16u) + u32(sidePx > 80u);
  let start = first >> vec2u(pyramidShift(level));
  let end = last >> vec2u(pyramidShift(level));
  if (end.x - start.x + 1u) * (end.y - start.y + 1u) > 64u {
    return false;
  }
  var furthest = 0xffffffffu;
  for (var y = start.y; y <= end.y; y++) {
    for (var x = start.x; x <= end.x; x++) {
      furthest = min(furthest, pyramid[pyramidIndex(level, vec2u(x, y))]);
    }
  }
  return bitcast<u32>(1.00001 * camera.nearM / nearestM) < furthest;
}

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) lane: u32) {
  let id = groupIndex(group, groups.x) * 64u + lane + 1u;
  if id >= camera.clusterEnd {
    return;
  }
  let owner = ownerOf(id);
  let draw = draws[owner.draw];
  let cluster = clusterOf(owner);
  let box = boxInView(owner);
  let marginPx = select(0.1, draw.pointLimitPx * 0.5 + 1.0, has(cluster, IS_POINTS));
  var isSeen = isInFrustum(box, marginPx + 1.0) && !isBelowHorizon(box);
  if isSeen && (phase == CULL_SEEN_BEFORE || phase == CULL_ALL) {
    owners[id] = owner;
  }
  if isSeen && phase == CULL_NEWLY_SEEN {
    isSeen = !isOccluded(box, marginPx);
  }

  var isListed = isSeen;
  if phase == CULL_BLENDED {
    isListed = seen[id] != 0u && has(cluster, IS_BLENDED);
  } else {
    seen[id] = u32(isSeen) << u32(has(cluster, IS_POINTS | IS_TWO_SIDED));
    if phase != CULL_ALL {
      let wasSeen = draw.previousCluster == 0u || seenBefore[draw.previousCluster + id - draw.firstCluster] != 0u;
      isListed = isSeen && wasSeen == (phase == CULL_SEEN_BEFORE);
    }
  }
  if isListed {
    list.clusters[atomicAdd(&list.count, 1u)] = id;
  }
}
