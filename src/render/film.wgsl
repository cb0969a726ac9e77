// Between the picture's pixels and those of the frame that is drawn for it.
#include "render/camera.wgsl"
#include "render/radiance.wgsl"
#include "render/sensor_layout.wgsl"

@group(0) @binding(30) var<uniform> film: Film;
@group(0) @binding(31) var<storage> exposure: f32;

fn rayOnFilm(pixel: vec2f) -> vec3f {
  return vec3f((pixel - film.centrePx) / film.focalPx, 1.0);
}

// With the frame's jitter.
fn inFrame(pixel: vec2f) -> vec2f {
  return rayOnFilm(pixel).xy * camera.focalPx + camera.centrePx;
}

fn nearestInFrame(at: vec2f) -> vec2u {
  return vec2u(clamp(round(at), vec2f(0.0), vec2f(camera.sizePx - 1u)));
}

fn nearestOnFilm(at: vec2f) -> vec2u {
  return vec2u(clamp(round(at), vec2f(0.0), vec2f(film.sizePx - 1u)));
}

// A frame's texel as it is to be shown. Stars would be lost beside a sunlit world, so they may have more exposure.
fn shownRadiance(words: vec4u) -> vec3f {
  let texel = unpackRadiance(words);
  let more = starShareOf(texel.a) * max(film.starExposure - exposure, 0.0);
  return texel.rgb * (1.0 + more / (exposure * (1.0 + 0.5 * more * texel.g)));
}

// Catmull and Rom's weights for the four texels round a point.
fn cubicWeights(part: f32) -> vec4f {
  return vec4f(part * (-0.5 + part * (1.0 - 0.5 * part)), 1.0 + part * part * (-2.5 + 1.5 * part),
               part * (0.5 + part * (2.0 - 1.5 * part)), part * part * (-0.5 + 0.5 * part));
}

// One sample of a glint would otherwise whiten a pixel that it barely touches.
fn limited(color: vec3f) -> vec3f {
  return color / max(max(color.r, max(color.g, color.b)) * exposure / 6.0, 1.0);
}
