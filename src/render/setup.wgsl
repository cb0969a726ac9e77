// One group a cluster and one thread a triangle: drops those that face away or miss every pixel, and queues the rest.
#include "render/clusters.wgsl"
#include "render/enqueue.wgsl"

struct List {
  count: u32,
  // With any shadow level in their top bits.
  clusters: array<u32>,
}

@group(0) @binding(3) var<storage> owners: array<Owner>;
@group(0) @binding(11) var<storage> list: List;
@group(0) @binding(12) var<storage, read_write> smalls: array<Small>;
@group(0) @binding(13) var<storage, read_write> larges: array<Large>;

// A thread that draws more than this holds up the others of its group.
const SMALL_PIXELS = 24;
const NO_QUEUE = QUEUE_COUNT;

struct Triangle {
  queue: u32,
  flags: u32,
  // Clockwise from the front.
  corners: mat3x4f,
  // Snapped, and with a positive area.
  a: vec2i,
  b: vec2i,
  c: vec2i,
  depths: vec3f,
  bounds: vec4i,
}

var<workgroup> wanted: array<atomic<u32>, QUEUE_COUNT>;
var<workgroup> firstSlots: array<u32, QUEUE_COUNT>;

fn sortPoint(centre: vec4f, draw: u32, flags: u32) -> Triangle {
  let side = i32(pointSidePx(draw, centre.z));
  let first = (snap(centre) - side * (SUBPIXELS / 2) + (SUBPIXELS - 1)) >> vec2u(8u);
  let bounds = onScreen(vec4i(first, first + side - 1));
  let last = bounds.zw * SUBPIXELS;
  return Triangle(select(SMALL_QUEUE, NO_QUEUE, needsClipping(centre) || any(bounds.xy > bounds.zw)), flags | IS_SQUARE,
                  mat3x4f(), last, last, last, vec3f(camera.nearM * centre.w), bounds);
}

fn isOutsideFrustum(corners: mat3x4f) -> bool {
  let axes = transpose(corners);
  let half = vec2f(camera.sizePx + 2u) * f32(SUBPIXELS / 2);
  return all(axes[2] < vec3f(camera.nearM)) || all(axes[0] > half.x * axes[2]) || all(axes[0] < -half.x * axes[2]) ||
         all(axes[1] > half.y * axes[2]) || all(axes[1] < -half.y * axes[2]);
}

fn sortTriangle(corners: mat3x4f, flags: u32) -> Triangle {
  let a = snap(corners[0]);
  let b = snap(corners[1]);
  let c = snap(corners[2]);
  let whole = pixelBounds(a, b, c);
  let bounds = onScreen(whole);
  let sizePx = whole.zw - whole.xy + 1;
  let area = twiceArea(a, b, c);
  let isBack = area < 0;

  var queue = LARGE_QUEUE;
  if needsClipping(corners[0]) || needsClipping(corners[1]) || needsClipping(corners[2]) {
    queue = select(LARGE_QUEUE, NO_QUEUE, isOutsideFrustum(corners));
  } else if any(bounds.xy > bounds.zw) || area == 0 || (isBack && (flags & KEEPS_BACK) == 0u) {
    queue = NO_QUEUE;
  } else if sizePx.x * sizePx.y <= SMALL_PIXELS {
    queue = SMALL_QUEUE;
  } else if all(bounds.zw - bounds.xy < vec2i(PIECE_PX)) {
    queue = PIECE_QUEUE;
  }
  let depths = camera.nearM * vec3f(corners[0].w, corners[1].w, corners[2].w);
  return Triangle(queue, flags, corners, a, select(b, c, isBack), select(c, b, isBack),
                  select(depths, depths.xzy, isBack), bounds);
}

// For a shadow level, it is the point that a pinhole would see at the same texel, and whose 1 / z is its depth there.
// Planes stay planes, so the rest of the rasteriser need not know.
fn cornerAt(rows: mat3x4f, address: u32, level: u32) -> vec4f {
  var point = toView(rows, floatCell(address).xyz);
  if camera.drawsShadows != 0u {
    let texels = inShadowLevel(level, inLight(point));
    point = vec3f(texels.xy, 1.0) / max(1.0 - texels.z / (SHADOW_DEPTH * f32(camera.shadowSide)), 1e-3);
  }
  return homogeneous(point);
}

fn sortElement(id: u32, level: u32) -> Triangle {
  let owner = owners[id >> CLUSTER_SHIFT];
  let cluster = clusterOf(owner);
  if id % CLUSTER_SIZE >= elementCount(cluster) || ((id + (id >> CLUSTER_SHIFT)) & (batch.rounds - 1u)) != batch.round {
    var nothing: Triangle;
    nothing.queue = NO_QUEUE;
    return nothing;
  }
  let rows = viewFromMesh(owner);
  let stored = cornersOf(cluster, id % CLUSTER_SIZE);
  let at = select(stored.xzy, stored, isMirrored(rows));
  let corners = mat3x4f(cornerAt(rows, at.x, level), cornerAt(rows, at.y, level), cornerAt(rows, at.z, level));
  let flags = select(0u, ASKS_COVERAGE, needsCoverage(owner, cluster)) |
              select(0u, KEEPS_BACK, has(cluster, IS_TWO_SIDED)) | (level << LEVEL_SHIFT);
  if has(cluster, IS_POINTS) {
    return sortPoint(corners[0], owner.draw, flags);
  }
  return sortTriangle(corners, flags);
}

// One atomic on each shared counter for the whole group. All of its threads must call this together.
fn takeSlot(queue: u32, lane: u32) -> u32 {
  var slot = 0u;
  if queue != NO_QUEUE {
    slot = atomicAdd(&wanted[queue], 1u);
  }
  workgroupBarrier();
  if lane < QUEUE_COUNT {
    let count = atomicExchange(&wanted[lane], 0u);
    if count > 0u {
      firstSlots[lane] = reserve(lane, count);
    }
  }
  workgroupBarrier();
  return slot + firstSlots[min(queue, QUEUE_COUNT - 1u)];
}

fn enqueue(it: Triangle, slot: u32, id: u32) {
  if it.queue == SMALL_QUEUE && slot < batch.capacities[SMALL_QUEUE] {
    let origin = it.bounds.xy * SUBPIXELS;
    smalls[slot] = Small(vec3u(packPair(it.a - origin), packPair(it.b - origin), packPair(it.c - origin)),
                         packPlace(it.bounds.xy, it.flags), it.depths, id);
  } else if it.queue == PIECE_QUEUE && slot < batch.capacities[PIECE_QUEUE] {
    pieces[slot] = pieceOf(it.a, it.b, it.c, depthPlane(it.corners), it.bounds, it.flags, id);
  } else if it.queue == LARGE_QUEUE && slot < batch.capacities[LARGE_QUEUE] {
    larges[slot] = Large(it.corners, it.flags, id);
  }
}

@compute @workgroup_size(CLUSTER_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) lane: u32) {
  atomicStore(&wanted[lane % QUEUE_COUNT], 0u);
  workgroupBarrier();
  for (var item = group.x; item < list.count; item += groups.x) {
    let id = (list.clusters[item] << CLUSTER_SHIFT) | lane;
    let element = sortElement(id, list.clusters[item] >> LEVEL_SHIFT);
    enqueue(element, takeSlot(element.queue, lane), id);
  }
}
