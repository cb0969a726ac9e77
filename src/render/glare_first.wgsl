// The mean of each square of the frame, as it is exposed.
#include "render/film.wgsl"
#include "render/glare_levels.wgsl"

@group(0) @binding(11) var radiance: texture_2d<u32>;
@group(0) @binding(14) var made: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  var sum = vec3f(0.0);
  for (var i = 0u; i < GLARE_SQUARE * GLARE_SQUARE; i++) {
    sum += shownRadiance(textureLoad(radiance, min(texel.xy * GLARE_SQUARE + vec2u(i % GLARE_SQUARE, i / GLARE_SQUARE), camera.sizePx - 1u), 0));
  }
  sum *= exposure / f32(GLARE_SQUARE * GLARE_SQUARE);
  // The Sun glares as it does by day, even in a picture that is exposed for the stars.
  sum /= max(max(sum.r, max(sum.g, sum.b)) / (0.3 * camera.focalPx * camera.focalPx), 1.0);
  if all(texel.xy < textureDimensions(made)) {
    textureStore(made, texel.xy, vec4f(min(sum / GLARE_UNIT, vec3f(6e4)), 0.0));
  }
}
