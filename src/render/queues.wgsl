// The records that triangles become on their way to pixels, and the arithmetic that all stages must agree on.
// A positive area is clockwise on screen. Depth is nearM / z, whose bits order like the floats themselves.
#include "render/camera.wgsl"

@group(0) @binding(8) var<uniform> batch: Batch;

const PIECE_PX = 32;
// Past this, from the picture's centre, a triangle is clipped. It keeps the difference of two positions in 23 bits.
const GUARD_PX = 8000.0;

// Beside the x and y of a record's first pixel, in 13 bits each.
const ASKS_COVERAGE = 1u << 26u;
const IS_SQUARE = 1u << 27u;
// Only among the flags, and not in a place.
const KEEPS_BACK = 1u;

// A triangle of a few pixels, or a point. One thread draws it.
struct Small {
  // Pairs of 16-bit positions from the first pixel. For a point, its last pixel three times.
  corners: vec3u,
  place: u32,
  depths: vec3f,
  id: u32,
}

// The part of a triangle in one square of up to PIECE_PX. A pixel (x, y) from the first is inside where
// edges + x * edgesPerX + y * edgesPerY has no negative member.
struct Piece {
  edges: vec3i,
  place: u32,
  edgesPerX: vec3i,
  lastPixel: u32,
  edgesPerY: vec3i,
  id: u32,
  // At the first pixel, per x and per y; then the most that it may be.
  depth: vec4f,
}

// A triangle that still has to be clipped or cut into pieces.
struct Large {
  corners: mat3x4f,
  flags: u32,
  id: u32,
}

fn packPair(pair: vec2i) -> u32 {
  return (u32(pair.x) & 0xffffu) | (u32(pair.y) << 16u);
}

fn unpackPair(word: u32) -> vec2i {
  return vec2i(i32(word << 16u), i32(word)) >> vec2u(16u);
}

fn packPlace(pixel: vec2i, flags: u32) -> u32 {
  return u32(pixel.x) | (u32(pixel.y) << 13u) | (flags & ~KEEPS_BACK);
}

fn unpackPlace(place: u32) -> vec2u {
  return vec2u(place, place >> 13u) & vec2u(8191u);
}

// (x, y) scaled to subpixels times z, then z and 1 / z. Snapping this takes one product, which no compiler can round
// in two ways, so neighbours agree on a vertex even when different kernels draw them.
fn homogeneous(inView: vec3f) -> vec4f {
  return vec4f(inView.xy * (camera.focalPx * f32(SUBPIXELS)), inView.z, 1.0 / inView.z);
}

fn snap(corner: vec4f) -> vec2i {
  let limit = vec2f(8190.0 * f32(SUBPIXELS));
  return vec2i(round(clamp(corner.xy * corner.w, -limit, limit))) + vec2i(round(camera.centrePx * f32(SUBPIXELS)));
}

fn needsClipping(corner: vec4f) -> bool {
  return !(corner.z >= camera.nearM && max(abs(corner.x), abs(corner.y)) <= corner.z * (GUARD_PX * f32(SUBPIXELS)));
}

// The pixels whose centres lie within the corners' bounds: first, then last.
fn pixelBounds(a: vec2i, b: vec2i, c: vec2i) -> vec4i {
  return vec4i(min(a, min(b, c)) + (SUBPIXELS - 1), max(a, max(b, c))) >> vec4u(8u);
}

fn onScreen(bounds: vec4i) -> vec4i {
  return vec4i(max(bounds.xy, vec2i(0)), min(bounds.zw, vec2i(camera.sizePx) - 1));
}

// Exact where it fits in 30 bits, as wrapping integers are, and else only right in sign, which floats give.
fn wideSum(a: vec3i, x: vec3i, b: vec3i, y: vec3i, rest: vec3i) -> vec3i {
  let estimate = vec3f(a) * vec3f(x) + vec3f(b) * vec3f(y);
  let saturated = select(vec3i(1 << 30), vec3i(-(1 << 30)), estimate < vec3f(0.0));
  return select(a * x + b * y + rest, saturated, abs(estimate) > vec3f(1073741824.0));
}

fn twiceArea(a: vec2i, b: vec2i, c: vec2i) -> i32 {
  return wideSum(vec3i(b.x - a.x), vec3i(c.y - a.y), vec3i(a.y - b.y), vec3i(c.x - a.x), vec3i(0)).x;
}

// Edge functions of a triangle of positive area, at pixel `first`. They are divided by SUBPIXELS and rounded down,
// which keeps their signs. A centre exactly on an edge is inside only if that is a top or a left edge.
fn edgesAt(a: vec2i, b: vec2i, c: vec2i, first: vec2i) -> Piece {
  let x = vec3i(a.x, b.x, c.x);
  let y = vec3i(a.y, b.y, c.y);
  var piece: Piece;
  piece.edgesPerX = y - y.yzx;
  piece.edgesPerY = x.yzx - x;
  let isTopLeft = (piece.edgesPerX > vec3i(0)) | ((piece.edgesPerX == vec3i(0)) & (piece.edgesPerY > vec3i(0)));
  let fractions = piece.edgesPerX * (x & vec3i(SUBPIXELS - 1)) + piece.edgesPerY * (y & vec3i(SUBPIXELS - 1));
  piece.edges = wideSum(piece.edgesPerX, first.x - (x >> vec3u(8u)), piece.edgesPerY, first.y - (y >> vec3u(8u)),
                        (vec3i(isTopLeft) - 1 - fractions) >> vec3u(8u));
  return piece;
}

// Depth over the screen, from the picture's centre: per x, per y, at the centre, and its greatest. It comes from the
// triangle's plane, since a corner on the near plane would swamp the depths of far pixels.
fn depthPlane(corners: mat3x4f) -> vec4f {
  // In units of the furthest corner's depth, since the products below go with the cube of the size.
  let perM = 1.0 / max(abs(corners[0].z), max(abs(corners[1].z), abs(corners[2].z)));
  let scale = vec3f(vec2f(1.0 / (camera.focalPx * f32(SUBPIXELS))), 1.0) * perM;
  let origin = corners[0].xyz * scale;
  let normal = cross((corners[1] - corners[0]).xyz * scale, (corners[2] - corners[0]).xyz * scale);
  let offset = dot(normal, origin);
  let greatest = camera.nearM / max(min(corners[0].z, min(corners[1].z, corners[2].z)), camera.nearM);
  if abs(offset) < 1e-30 {
    return vec4f(0.0, 0.0, greatest, greatest);
  }
  return vec4f(vec3f(normal.xy / camera.focalPx, normal.z) * (camera.nearM * perM / offset), greatest);
}

fn pieceOf(a: vec2i, b: vec2i, c: vec2i, plane: vec4f, bounds: vec4i, flags: u32, id: u32) -> Piece {
  var piece = edgesAt(a, b, c, bounds.xy);
  piece.place = packPlace(bounds.xy, flags);
  piece.lastPixel = packPair(bounds.zw - bounds.xy);
  piece.id = id;
  piece.depth = vec4f(plane.z + dot(plane.xy, vec2f(bounds.xy) - camera.centrePx), plane.xyw);
  return piece;
}
