// Works on the toned picture: smooths its edges from one sample a pixel, and sharpens it.
#include "render/printing.wgsl"

@group(0) @binding(10) var toned: texture_2d<f32>;

const LEAST_CONTRAST = 0.07;
const LONGEST_RUN = 24;

fn colorAt(pixel: vec2i) -> vec3f {
  return textureLoad(toned, clamp(pixel, vec2i(0), vec2i(film.sizePx) - 1), 0).rgb;
}

fn lumaAt(pixel: vec2i) -> f32 {
  return dot(colorAt(pixel), LUMINANCE);
}

// Blends in light, as a sensor would.
fn blended(a: vec3f, b: vec3f, share: f32) -> vec3f {
  return sqrt(mix(a * a, b * b, share));
}

// After Lottes's FXAA (2009): follows the one strongest edge until the mean across it changes.
fn withFastEdges(pixel: vec2i) -> vec3f {
  let own = lumaAt(pixel);
  let around = vec4f(lumaAt(pixel - vec2i(1, 0)), lumaAt(pixel + vec2i(1, 0)), lumaAt(pixel - vec2i(0, 1)), lumaAt(pixel + vec2i(0, 1)));
  let steps = abs(around - own);
  let contrast = max(max(steps.x, steps.y), max(steps.z, steps.w));
  if contrast < LEAST_CONTRAST {
    return colorAt(pixel);
  }
  let diagonals = vec4f(lumaAt(pixel - 1), lumaAt(pixel + vec2i(1, -1)), lumaAt(pixel + vec2i(-1, 1)), lumaAt(pixel + 1));
  let bends = 2.0 * abs(around.xz + around.yw - 2.0 * own) + abs(diagonals.xx + diagonals.yz - 2.0 * around.zx) +
              abs(diagonals.zy + diagonals.ww - 2.0 * around.wy);
  let across = select(vec2i(0, select(1, -1, steps.z > steps.w)), vec2i(select(1, -1, steps.x > steps.y), 0), bends.x > bends.y);
  let middle = 0.5 * (own + lumaAt(pixel + across));
  var runs = vec2f(0.0);
  var ends = vec2f(0.0);
  for (var side = 0; side < 2; side++) {
    for (var run = 1; run <= LONGEST_RUN / 2 && abs(ends[side]) < 0.25 * contrast; run++) {
      let at = pixel + abs(across.yx) * (run * (2 * side - 1));
      ends[side] = 0.5 * (lumaAt(at) + lumaAt(at + across)) - middle;
      runs[side] = f32(run) - 0.5;
    }
  }
  let isCut = select(ends.y, ends.x, runs.x < runs.y) * (own - middle) < 0.0;
  let share = select(0.0, 0.5 - min(runs.x, runs.y) / (runs.x + runs.y), isCut);
  let speck = smoothstep(0.0, 1.0, abs(dot(around, vec4f(1.0 / 6.0)) + dot(diagonals, vec4f(1.0 / 12.0)) - own) / contrast);
  return blended(colorAt(pixel), colorAt(pixel + across), max(share, 0.4 * speck * speck));
}

// Between a pixel and the next one that way. A weak edge beside a much stronger one does not count.
fn isEdge(pixel: vec2i, way: vec2i) -> bool {
  let lumas = vec4f(lumaAt(pixel - way), lumaAt(pixel), lumaAt(pixel + way), lumaAt(pixel + 2 * way));
  let steps = abs(lumas.yzw - lumas.xyz);
  return steps.y > LEAST_CONTRAST && 2.0 * steps.y > max(steps.x, steps.z);
}

// After Jimenez's SMAA (2012): each side's edge is traced to both ends, where the edges that cross it say how the true
// line runs. This is the area of the pixel that lies beyond that line.
fn areaBeyond(pixel: vec2i, across: vec2i) -> f32 {
  if !isEdge(pixel, across) {
    return 0.0;
  }
  var runs = vec2f(0.0);
  // How far into this pixel's row the line reaches at each end.
  var reaches = vec2f(0.0);
  for (var side = 0; side < 2; side++) {
    let along = abs(across.yx) * (2 * side - 1);
    var at = pixel;
    for (var run = 0; run < LONGEST_RUN; run++) {
      reaches[side] = 0.5 * (f32(isEdge(at, along)) - f32(isEdge(at + across, along)));
      runs[side] = f32(run) + 0.5;
      if reaches[side] != 0.0 || !isEdge(at + along, across) {
        break;
      }
      at += along;
    }
  }
  // The line meets the edge in the middle of its run.
  let half = 0.5 * (runs.x + runs.y);
  let near = max(half - runs + 0.5, vec2f(0.0));
  let far = max(half - runs - 0.5, vec2f(0.0));
  return dot(max(reaches, vec2f(0.0)), near * near - far * far) / (2.0 * half);
}

fn withTracedEdges(pixel: vec2i) -> vec3f {
  var best = vec3f(0.0);
  for (var side = 0; side < 4; side++) {
    let across = select(vec2i(1, 0), vec2i(0, 1), side > 1) * (side % 2 * 2 - 1);
    let area = areaBeyond(pixel, across);
    best = select(best, vec3f(vec2f(across), area), area > best.z);
  }
  return blended(colorAt(pixel), colorAt(pixel + vec2i(best.xy)), best.z);
}

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = vec2i(thread.xy);
  var color = colorAt(pixel);
  if finish.edges == FAST_EDGES {
    color = withFastEdges(pixel);
  } else if finish.edges == TRACED_EDGES {
    color = withTracedEdges(pixel);
  } else {
    // An unsharp mask that stays within the colours round it, so it makes no halo.
    let around = mat4x3f(colorAt(pixel - vec2i(1, 0)), colorAt(pixel + vec2i(1, 0)), colorAt(pixel - vec2i(0, 1)), colorAt(pixel + vec2i(0, 1)));
    color = clamp(color + 2.0 * grade.sharpening * (color - around * vec4f(0.25)),
                  min(min(min(around[0], around[1]), min(around[2], around[3])), color),
                  max(max(max(around[0], around[1]), max(around[2], around[3])), color));
  }
  printPixel(thread.xy, color);
}
