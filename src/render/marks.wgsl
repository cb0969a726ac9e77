// Marks the satellites and draws their trails, over the picture and whatever its exposure.
#include "render/fleet.wgsl"
#include "render/mark_colors.wgsl"

@group(0) @binding(10) var<storage> trailsM: array<f32>;
@group(0) @binding(11) var depthsM: texture_2d<u32>;
@group(0) @binding(12) var<storage, read_write> marks: array<atomic<u32>>;

// With no jitter, so that marks stay still while samples gather.
fn project(placeM: vec3f) -> vec2f {
  return placeM.xy / placeM.z * camera.focalPx + 0.5 * vec2f(camera.sizePx - 1u);
}

fn markSizePx() -> f32 {
  return max(f32(camera.sizePx.y) / 1080.0, 0.7);
}

fn markPixel(at: vec2f, depthM: f32, mark: u32) {
  if any(at < vec2f(0.0)) || any(at >= vec2f(camera.sizePx)) {
    return;
  }
  let solidM = bitcast<f32>(textureLoad(depthsM, vec2u(at), 0).x);
  if solidM == 0.0 || depthM < solidM {
    atomicMax(&marks[pixelIndex(vec2u(at))], mark);
  }
}

// Marks fade as an orbit shrinks on screen, or they would bury the Earth.
fn crowding(inEarth: vec3f, placeM: vec3f) -> f32 {
  let orbit = length(inEarth) * bodies[fleet.earth].radiusM / length(placeM) * camera.focalPx / markSizePx();
  return sqrt(saturate((orbit - 20.0) / 500.0));
}

fn markSatellite(index: u32) {
  let it = satelliteNow(index);
  let inEarth = fromTeme(it.positionM);
  let placeM = inViewM(inEarth);
  if it.reflectingAreaM2 == 0.0 || placeM.z <= 0.0 {
    return;
  }
  let isLit = sunlitPastBodies(fleet.earth, inEarth, WITH_OWN_SHADOW).g > 0.5;
  let kind = select(SHADOWED_MARK, select(LIT_MARK, STALE_MARK, it.staleness > 0.0), isLit);
  let radiusPx = 1.3 * markSizePx();
  let centre = project(placeM);
  let side = u32(2.0 * radiusPx) + 1u;
  for (var i = 0u; i < side * side; i++) {
    let at = ceil(centre - radiusPx) + vec2f(vec2u(i % side, i / side));
    markPixel(at, placeM.z, packMark(kind, saturate(radiusPx - distance(at, centre)) * crowding(inEarth, placeM)));
  }
}

fn trailPoint(index: u32) -> vec3f {
  return fromTeme(vec3f(trailsM[3u * index], trailsM[3u * index + 1u], trailsM[3u * index + 2u]));
}

// The shares of the way from `a` to `b` between which the line is in the picture.
fn clipToFrustum(a: vec3f, b: vec3f) -> vec2f {
  let slope = (0.5 * vec2f(camera.sizePx) + 2.0) / camera.focalPx;
  let atA = vec4f(slope * a.z - a.xy, slope * a.z + a.xy);
  let atB = vec4f(slope * b.z - b.xy, slope * b.z + b.xy);
  let crossings = atA / select(atA - atB, vec4f(1e-20), atA == atB);
  let enters = select(vec4f(0.0), select(crossings, vec4f(2.0), atB < vec4f(0.0)), atA < vec4f(0.0));
  let leaves = select(vec4f(1.0), crossings, atB < vec4f(0.0));
  return vec2f(max(max(enters.x, enters.y), max(enters.z, enters.w)), min(min(leaves.x, leaves.y), min(leaves.z, leaves.w)));
}

// A group's threads share one segment. It fades towards the trail's old end.
fn markTrail(segment: u32, lane: u32) {
  let along = segment % (TRAIL_POINTS - 1u);
  let first = segment / (TRAIL_POINTS - 1u) * TRAIL_POINTS + along;
  let a = inViewM(trailPoint(first));
  let b = inViewM(trailPoint(first + 1u));
  let shares = clipToFrustum(a, b);
  let ends = mat2x3f(mix(a, b, shares.x), mix(a, b, shares.y));
  if shares.x >= shares.y || min(ends[0].z, ends[1].z) <= 0.0 {
    return;
  }
  let start = project(ends[0]);
  let span = project(ends[1]) - start;
  let isSteep = abs(span.y) > abs(span.x);
  let aside = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), isSteep);
  let run = select(vec2f(start.x, span.x), vec2f(start.y, span.y), isSteep);
  let opacity = (0.15 + 0.7 * f32(along) / f32(TRAIL_POINTS)) * sqrt(crowding(trailPoint(first), a));
  let last = min(max(run.x, run.x + run.y), 8192.0);
  for (var major = ceil(max(min(run.x, run.x + run.y), 0.0)) + f32(lane); major < last; major += 64.0) {
    let share = (major - run.x) / run.y;
    let minor = dot(start + span * share, aside);
    let depthM = 1.0 / mix(1.0 / ends[0].z, 1.0 / ends[1].z, share);
    for (var at = floor(minor); at < floor(minor) + 2.0; at += 1.0) {
      markPixel(aside * at + aside.yx * major, depthM, packMark(TRAIL_MARK, opacity * sqrt(1.0 - abs(at - minor))));
    }
  }
}

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  if group.x < fleet.trailSegments {
    markTrail(group.x, lane);
  } else if (group.x - fleet.trailSegments) * 64u + lane < fleet.count {
    markSatellite((group.x - fleet.trailSegments) * 64u + lane);
  }
}
