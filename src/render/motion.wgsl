// Where what a pixel shows was in the frame before.
#include "render/film.wgsl"
#include "render/sightlines.wgsl"

@group(0) @binding(32) var<uniform> motion: Motion;
@group(0) @binding(33) var depthsM: texture_2d<u32>;

// Zero for the sky.
fn depthOfPixelM(inFrame: vec2u) -> f32 {
  return bitcast<f32>(textureLoad(depthsM, inFrame, 0).x);
}

// Models move with the active body.
fn bodyHolding(pointM: vec3f) -> u32 {
  for (var rest = heavens.solids & ~1u; rest != 0u; rest &= rest - 1u) {
    let body = firstTrailingBit(rest);
    let offset = pointM / bodies[body].trueScale - bodies[body].centre;
    if length(offset) < bodies[body].reach * 1.01 + 1e-6 * length(bodies[body].centre) {
      return body;
    }
  }
  return ACTIVE;
}

// The pixel less where its point was. One that was behind the camera has moved out of any picture.
fn flowAt(pixel: vec2f, depthM: f32) -> vec2f {
  let ray = rayOnFilm(pixel);
  var before = vec4f(ray, 0.0) * motion.beforeFromNow[NO_BODY];
  if depthM > 0.0 {
    before = vec4f(ray, 1.0 / depthM) * motion.beforeFromNow[bodyHolding(ray * depthM)];
  }
  return select(vec2f(1e9), pixel - before.xy * (motion.focalPx / before.z) - motion.centrePx, before.z > 1e-9);
}
