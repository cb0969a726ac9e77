// One group a cluster and one thread a triangle: drops those that face away or miss every pixel, and queues the rest.
#include "render/clusters.wgsl"
#include "render/enqueue.wgsl"

struct List {
  count: u32,
  clusters: array<u32>,
}

@group(0) @binding(3) var<storage> owners: array<Owner>;
@group(0) @binding(11) var<storage> list: List;
@group(0) @binding(12) var<storage, read_write> smalls: array<Small>;
@group(0) @binding(13) var<storage, read_write> larges: array<Large>;

// A thread that draws more than this holds up the others of its group.
const SMALL_PIXELS = 48;

fn pushSmall(small: Small) {
  let slot = reserve(SMALL_QUEUE, 1u);
  if slot < batch.capacities[SMALL_QUEUE] {
    smalls[slot] = small;
  }
}

fn pushLarge(large: Large) {
  let slot = reserve(LARGE_QUEUE, 1u);
  if slot < batch.capacities[LARGE_QUEUE] {
    larges[slot] = large;
  }
}

fn setUpPoint(centre: vec4f, draw: u32, flags: u32, id: u32) {
  if needsClipping(centre) {
    return;
  }
  let side = i32(pointSidePx(draw, centre.z));
  let first = (snap(centre) - side * (SUBPIXELS / 2) + (SUBPIXELS - 1)) >> vec2u(8u);
  let bounds = onScreen(vec4i(first, first + side - 1));
  if all(bounds.xy <= bounds.zw) {
    pushSmall(Small(vec3u(packPair((bounds.zw - bounds.xy) * SUBPIXELS)), packPlace(bounds.xy, flags | IS_SQUARE),
                    vec3f(camera.nearM * centre.w), id));
  }
}

fn isOutsideFrustum(corners: mat3x4f) -> bool {
  let axes = transpose(corners);
  let half = vec2f(camera.sizePx + 2u) * f32(SUBPIXELS / 2);
  return all(axes[2] < vec3f(camera.nearM)) || all(axes[0] > half.x * axes[2]) || all(axes[0] < -half.x * axes[2]) ||
         all(axes[1] > half.y * axes[2]) || all(axes[1] < -half.y * axes[2]);
}

// The corners are clockwise from the front.
fn setUpTriangle(corners: mat3x4f, flags: u32, id: u32) {
  if needsClipping(corners[0]) || needsClipping(corners[1]) || needsClipping(corners[2]) {
    if !isOutsideFrustum(corners) {
      pushLarge(Large(corners, flags, id));
    }
    return;
  }
  let a = snap(corners[0]);
  let second = snap(corners[1]);
  let third = snap(corners[2]);
  let whole = pixelBounds(a, second, third);
  let bounds = onScreen(whole);
  let area = twiceArea(a, second, third);
  let isBack = area < 0;
  if any(bounds.xy > bounds.zw) || area == 0 || (isBack && (flags & KEEPS_BACK) == 0u) {
    return;
  }
  let b = select(second, third, isBack);
  let c = select(third, second, isBack);
  let sizePx = whole.zw - whole.xy + 1;
  if sizePx.x * sizePx.y <= SMALL_PIXELS {
    let origin = bounds.xy * SUBPIXELS;
    let depths = camera.nearM * vec3f(corners[0].w, corners[1].w, corners[2].w);
    pushSmall(Small(vec3u(packPair(a - origin), packPair(b - origin), packPair(c - origin)), packPlace(bounds.xy, flags),
                    select(depths, depths.xzy, isBack), id));
  } else if all(bounds.zw - bounds.xy < vec2i(PIECE_PX)) {
    let slot = reserve(PIECE_QUEUE, 1u);
    if slot < batch.capacities[PIECE_QUEUE] {
      pieces[slot] = pieceOf(a, b, c, depthPlane(corners), bounds, flags, id);
    }
  } else {
    pushLarge(Large(corners, flags, id));
  }
}

@compute @workgroup_size(CLUSTER_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) element: u32) {
  for (var item = group.x; item < list.count; item += groups.x) {
    let id = (list.clusters[item] << CLUSTER_SHIFT) | element;
    let owner = owners[id >> CLUSTER_SHIFT];
    let cluster = clusterOf(owner);
    if element >= elementCount(cluster) || ((id + (id >> CLUSTER_SHIFT)) & (batch.rounds - 1u)) != batch.round {
      continue;
    }
    let rows = viewFromMesh(owner);
    let stored = cornersOf(cluster, element);
    let at = select(stored.xzy, stored, isMirrored(rows));
    let corners = mat3x4f(homogeneous(toView(rows, floatCell(at.x).xyz)), homogeneous(toView(rows, floatCell(at.y).xyz)),
                          homogeneous(toView(rows, floatCell(at.z).xyz)));
    let flags = select(0u, ASKS_COVERAGE, needsCoverage(owner, cluster)) |
                select(0u, KEEPS_BACK, has(cluster, IS_TWO_SIDED));
    if has(cluster, IS_POINTS) {
      setUpPoint(corners[0], owner.draw, flags, id);
    } else {
      setUpTriangle(corners, flags, id);
    }
  }
}
