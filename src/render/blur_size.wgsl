// The thin lens's circle of confusion.
#include "render/film.wgsl"

@group(0) @binding(33) var depthsM: texture_2d<u32>;

fn dioptresAt(pixel: vec2f) -> f32 {
  let depthM = bitcast<f32>(textureLoad(depthsM, nearestInFrame(inFrame(pixel)), 0).x);
  return select(1.0 / depthM, 0.0, depthM == 0.0);
}

fn focusDioptres() -> f32 {
  return select(1.0 / film.focusM, dioptresAt(film.centrePx), film.focusM == 0.0);
}

// Its radius, which is positive in front of the focus.
fn blurPxAt(pixel: vec2f, focus: f32) -> f32 {
  return clamp(film.blurPxM * (dioptresAt(pixel) - focus), -WIDEST_BLUR_PX, WIDEST_BLUR_PX);
}
