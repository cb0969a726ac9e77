#include "render/pages.wgsl"
#include "render/sightlines.wgsl"

// What a width of the rings holds, as one even band over a share of it.
struct Ring {
  albedo: vec3f,
  opticalDepth: f32,
  coverage: f32,
}

// Cells hold running sums, so that any width costs the same and no ringlet is missed.
fn ringSum(first: u32, bin: f32) -> vec4f {
  let at = clamp(bin, 0.0, f32(RING_BINS));
  let whole = min(u32(at), RING_BINS - 1u);
  let before = floatCell(first + whole);
  return before + (floatCell(first + whole + 1u) - before) * (at - f32(whole));
}

fn ringMean(first: u32, bin: f32, half: f32) -> vec4f {
  return max(ringSum(first, bin + half) - ringSum(first, bin - half), vec4f(0.0)) / (2.0 * half);
}

// The first list of cells is of albedo times opacity, and opacity. The second is of opacity squared.
fn ringAt(body: u32, radius: f32, width: f32) -> Ring {
  let radii = bodies[body].ringRadii;
  let bins = vec2f(radius - radii.x, width) * (f32(RING_BINS) / (radii.y - radii.x));
  let half = max(0.5 * bins.y, 0.5);
  let mean = ringMean(bodies[body].rings, bins.x, half);
  if mean.w <= 0.0 {
    return Ring(vec3f(0.0), 0.0, 0.0);
  }
  let opacity = min(max(ringMean(bodies[body].rings + RING_BINS + 1u, bins.x, half).x / mean.w, mean.w), 0.998);
  return Ring(min(mean.rgb / mean.w, vec3f(1.0)), select(-log(1.0 - opacity), opacity, opacity < 1e-3),
              min(mean.w / opacity, 1.0));
}
