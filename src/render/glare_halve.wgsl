// The next level of glare, by weights of 1, 3, 3 and 1 each way.
#include "render/glare_levels.wgsl"

@group(0) @binding(11) var finer: texture_2d<f32>;
@group(0) @binding(14) var made: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  var sum = vec4f(0.0);
  for (var i = 0u; i < 4u; i++) {
    let at = vec2f(2u * texel.xy) + 0.25 + 1.5 * vec2f(vec2u(i % 2u, i / 2u));
    sum += 0.25 * textureSampleLevel(finer, bilinear, at / vec2f(textureDimensions(finer)), 0.0);
  }
  if all(texel.xy < textureDimensions(made)) {
    textureStore(made, texel.xy, sum);
  }
}
