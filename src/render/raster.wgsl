// Runs twice over the same queues: first the nearest depth wins each pixel, then the highest id at that depth.
// Neither depends on order. Both runs use this one pipeline, so they work out the very same depths.
#include "render/coverage.wgsl"
#include "render/queues.wgsl"

// Off for frames with no alpha and no cross-fades, which then need far fewer registers.
override ASKS_PIXELS: bool = false;

@group(0) @binding(9) var<storage> counters: array<u32>;
@group(0) @binding(10) var<storage> pieces: array<Piece>;
@group(0) @binding(11) var<storage> smalls: array<Small>;
@group(0) @binding(12) var<storage, read_write> depths: array<atomic<u32>>;
@group(0) @binding(13) var<storage, read_write> ids: array<atomic<u32>>;
// The depths of the blended layer in front of this one.
@group(0) @binding(14) var<storage> peeled: array<u32>;

// The threads of a team share a piece, or take a small triangle each.
const TEAM = vec2u(8u, 2u);
const TEAM_LANES = 16u;
const TEAMS = 8u;

fn unpackSmall(small: Small) -> Piece {
  let a = unpackPair(small.corners.x);
  let b = unpackPair(small.corners.y);
  let c = unpackPair(small.corners.z);
  var piece = edgesAt(a, b, c, vec2i(0));
  piece.place = small.place;
  piece.id = small.id;
  piece.lastPixel = packPair(min(pixelBounds(a, b, c).zw, vec2i(camera.sizePx - unpackPlace(small.place)) - 1));
  let toB = vec2f(b - a);
  let toC = vec2f(c - a);
  let rises = small.depths.yz - small.depths.x;
  let area = f32((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
  let slope = (rises.x * vec2f(toC.y, -toC.x) + rises.y * vec2f(-toB.y, toB.x)) / max(area, 1.0);
  piece.depth = vec4f(small.depths.x - dot(slope, vec2f(a)), slope * f32(SUBPIXELS),
                      max(small.depths.x, max(small.depths.y, small.depths.z)));
  if (small.place & IS_SQUARE) != 0u {
    piece.edges = vec3i(0);
  }
  return piece;
}

fn drawPixel(piece: Piece, pixel: vec2u, depth: u32) {
  let level = piece.place >> LEVEL_SHIFT;
  let index = pixelIndex(pixel + vec2u(0u, level * camera.sizePx.y));
  if batch.writes == WRITE_IDS && atomicLoad(&depths[index]) != depth {
    return;
  }
  if ASKS_PIXELS && (piece.place & ASKS_COVERAGE) != 0u {
    if depth < atomicLoad(&depths[index]) || (batch.layer > 1u && depth >= peeled[index]) ||
       !covers(piece.id, pixel, level, batch.layer > 0u) {
      return;
    }
  }
  if batch.writes == WRITE_IDS {
    atomicMax(&ids[index], piece.id);
  } else if batch.writes == WRITE_DEPTHS {
    atomicMax(&depths[index], depth);
  } else if atomicMax(&depths[index], depth) < depth {
    atomicStore(&ids[index], 0u);
  }
}

fn drawPiece(piece: Piece, start: vec2i, stride: vec2i) {
  let first = unpackPlace(piece.place);
  let last = unpackPair(piece.lastPixel);
  // One flat loop: threads whose rectangles differ in shape still keep in step.
  for (var at = start; at.y <= last.y && start.x <= last.x;) {
    let edges = piece.edges + piece.edgesPerX * at.x + piece.edgesPerY * at.y;
    if (edges.x | edges.y | edges.z) >= 0 {
      let depth = fma(piece.depth.y, f32(at.x), fma(piece.depth.z, f32(at.y), piece.depth.x));
      drawPixel(piece, first + vec2u(at), bitcast<u32>(max(min(depth, piece.depth.w), 1e-37)));
    }
    at = select(vec2i(at.x + stride.x, at.y), vec2i(start.x, at.y + stride.y), at.x + stride.x > last.x);
  }
}

fn queued(queue: u32) -> u32 {
  return min(counters[batch.firstCounter + queue], batch.capacities[queue]);
}

@compute @workgroup_size(TEAM_LANES * TEAMS)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let lane = thread.x % TEAM_LANES;
  let smallCount = queued(SMALL_QUEUE);
  let smallJobs = (smallCount + TEAM_LANES - 1u) / TEAM_LANES;
  let jobs = smallJobs + queued(PIECE_QUEUE);
  for (var job = thread.x / TEAM_LANES; job < jobs; job += groups.x * TEAMS) {
    var piece: Piece;
    var start = vec2i(0);
    var stride = vec2i(1);
    if job >= smallJobs {
      piece = pieces[job - smallJobs];
      start = vec2i(vec2u(lane % TEAM.x, lane / TEAM.x));
      stride = vec2i(TEAM);
    } else if job * TEAM_LANES + lane < smallCount {
      piece = unpackSmall(smalls[job * TEAM_LANES + lane]);
    } else {
      continue;
    }
    drawPiece(piece, start, stride);
  }
}
