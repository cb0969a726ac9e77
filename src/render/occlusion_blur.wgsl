// Averages the 4 by 4 squares that share out the directions, where they lie on one surface.
#include "render/half_grid.wgsl"

@group(0) @binding(10) var occlusion: texture_2d<u32>;
@group(0) @binding(11) var made: texture_storage_2d<r32uint, write>;

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  if any(thread.xy >= halfSizePx()) {
    return;
  }
  let depth = unpackWithDepth(textureLoad(occlusion, thread.xy, 0).x).y;
  var sum = vec2f(1e-9);
  for (var i = 0; i < 16 && depth > 0.0; i++) {
    let at = clamp(vec2i(thread.xy) + vec2i(i & 3, i >> 2u) - 1, vec2i(0), vec2i(halfSizePx()) - 1);
    let other = unpackWithDepth(textureLoad(occlusion, at, 0).x);
    sum += vec2f(other.x, 1.0) * saturate(1.5 - 25.0 * abs(other.y - depth) / depth);
  }
  textureStore(made, thread.xy, vec4u(packWithDepth(sum.x / sum.y, depth)));
}
