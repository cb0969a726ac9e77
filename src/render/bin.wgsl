// One group a large triangle: clips it, and cuts it into the pieces that it touches.
#include "render/enqueue.wgsl"

@group(0) @binding(11) var<storage> larges: array<Large>;

const LANES = 32;

// Five planes add at most five corners.
var<private> polygon: array<vec4f, 8>;

// Sutherland and Hodgman 1974. Returns the new number of corners.
fn clip(count: u32, plane: vec4f) -> u32 {
  var before = polygon;
  var kept = 0u;
  for (var i = 0u; i < count; i++) {
    let here = before[i];
    let next = before[select(i + 1u, 0u, i + 1u == count)];
    let distances = vec2f(dot(plane.xyz, here.xyz), dot(plane.xyz, next.xyz)) + plane.w;
    let isInside = distances.x >= 0.0;
    if isInside && kept < 8u {
      polygon[kept] = here;
      kept++;
    }
    if isInside != (distances.y >= 0.0) && kept < 8u {
      // Always from the inside out, so that both triangles on an edge find the same point.
      let inner = select(next, here, isInside).xyz;
      let ends = select(distances.yx, distances, isInside);
      let crossing = inner + (select(here, next, isInside).xyz - inner) * (ends.x / (ends.x - ends.y));
      let z = select(max(crossing.z, camera.nearM), camera.nearM, plane.w != 0.0);
      polygon[kept] = vec4f(crossing.xy, z, 1.0 / z);
      kept++;
    }
  }
  return kept;
}

fn clipToGuardBand() -> u32 {
  var count = 3u;
  for (var side = 0u; side < 5u; side++) {
    let inward = select(1.0, -1.0, side % 2u == 0u) * select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), side < 3u);
    let guard = vec4f(inward, GUARD_PX * f32(SUBPIXELS), 0.0);
    count = clip(count, select(guard, vec4f(0.0, 0.0, 1.0, -camera.nearM), side == 0u));
  }
  return count;
}

fn touchesTriangle(piece: Piece) -> bool {
  let last = unpackPair(piece.lastPixel);
  let greatest = piece.edges + max(piece.edgesPerX, vec3i(0)) * last.x + max(piece.edgesPerY, vec3i(0)) * last.y;
  return all(greatest >= vec3i(0));
}

fn cutIntoPieces(a: vec2i, b: vec2i, c: vec2i, large: Large, lane: i32) {
  let bounds = onScreen(pixelBounds(a, b, c));
  let squares = max(bounds.zw - bounds.xy + PIECE_PX, vec2i(0)) / PIECE_PX;
  let plane = depthPlane(large.corners);
  // A lane takes 32 squares at a time, finds which are touched, and then reserves for all of them at once.
  for (var start = lane; start < squares.x * squares.y; start += 32 * LANES) {
    var touched = 0u;
    for (var bit = 0u; bit < 32u && start + i32(bit) * LANES < squares.x * squares.y; bit++) {
      let square = squareAt(bounds, squares.x, start + i32(bit) * LANES);
      touched |= u32(touchesTriangle(pieceOf(a, b, c, plane, square, 0u, 0u))) << bit;
    }
    if touched == 0u {
      continue;
    }
    var slot = reserve(PIECE_QUEUE, countOneBits(touched));
    for (; touched != 0u && slot < batch.capacities[PIECE_QUEUE]; touched &= touched - 1u) {
      let square = squareAt(bounds, squares.x, start + i32(firstTrailingBit(touched)) * LANES);
      pieces[slot] = pieceOf(a, b, c, plane, square, large.flags, large.id);
      slot++;
    }
  }
}

fn squareAt(bounds: vec4i, across: i32, index: i32) -> vec4i {
  let first = bounds.xy + vec2i(vec2u(u32(index) % u32(across), u32(index) / u32(across))) * PIECE_PX;
  return vec4i(first, min(first + (PIECE_PX - 1), bounds.zw));
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) lane: u32) {
  let queued = min(atomicLoad(&counters[batch.firstCounter + LARGE_QUEUE]), batch.capacities[LARGE_QUEUE]);
  for (var item = group.x; item < queued; item += groups.x) {
    let large = larges[item];
    polygon[0] = large.corners[0];
    polygon[1] = large.corners[1];
    polygon[2] = large.corners[2];
    var count = 3u;
    if needsClipping(polygon[0]) || needsClipping(polygon[1]) || needsClipping(polygon[2]) {
      count = clipToGuardBand();
    }
    for (var i = 2u; i < count; i++) {
      let a = snap(polygon[0]);
      let b = snap(polygon[i - 1u]);
      let c = snap(polygon[i]);
      let area = twiceArea(a, b, c);
      if area > 0 || (area < 0 && (large.flags & KEEPS_BACK) != 0u) {
        cutIntoPieces(a, select(c, b, area > 0), select(b, c, area > 0), large, i32(lane));
      }
    }
  }
}
