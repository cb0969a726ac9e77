// The first level of glare has a texel for each square of 4 pixels of the frame, and each next one is half as wide.
#include "render/bilinear.wgsl"

const GLARE_SQUARE = 4u;
// Of exposed light, so that the Sun fits a half float.
const GLARE_UNIT = 64.0;

// A B-spline from four filtered taps. `at` is in texels from the corner.
fn smoothGlare(level: texture_2d<f32>, at: vec2f) -> vec3f {
  let part = fract(at - 0.5);
  let rest = 1.0 - part;
  let second = 2.0 / 3.0 - part * part * (1.0 - 0.5 * part);
  let early = rest * rest * rest / 6.0 + second;
  let perTexel = 1.0 / vec2f(textureDimensions(level));
  let low = (at - part - 1.0 + second / early) * perTexel;
  let high = (at - part + 1.0 + part * part * part / (6.0 - 6.0 * early)) * perTexel;
  let upper = mix(textureSampleLevel(level, bilinear, vec2f(high.x, low.y), 0.0), textureSampleLevel(level, bilinear, low, 0.0), early.x);
  let lower = mix(textureSampleLevel(level, bilinear, high, 0.0), textureSampleLevel(level, bilinear, vec2f(low.x, high.y), 0.0), early.x);
  return mix(lower, upper, early.y).rgb;
}
