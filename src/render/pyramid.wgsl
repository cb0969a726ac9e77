#include "render/pyramid_levels.wgsl"

@group(0) @binding(10) var<storage> depths: array<vec4u>;
@group(0) @binding(11) var<storage, read_write> pyramid: array<u32>;

// Complements, so that starting at zero means starting at the nearest.
var<workgroup> furthest: array<atomic<u32>, 16>;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) square: vec3u, @builtin(local_invocation_id) local: vec3u,
        @builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
  let corner = square.xy * 4u;
  var columns = vec4u(0xffffffffu);
  for (var y = corner.y; y < min(corner.y + 4u, camera.sizePx.y); y++) {
    columns = min(columns, depths[pixelIndex(vec2u(corner.x, y)) / 4u]);
  }
  columns = select(vec4u(0xffffffffu), columns, corner.x + vec4u(0u, 1u, 2u, 3u) < camera.sizePx.xxxx);
  let depth = min(min(columns.x, columns.y), min(columns.z, columns.w));
  pyramid[pyramidIndex(0u, square.xy)] = depth;
  atomicMax(&furthest[local.y / 4u * 4u + local.x / 4u], ~depth);
  workgroupBarrier();
  if lane < 16u {
    pyramid[pyramidIndex(1u, group.xy * 4u + vec2u(lane % 4u, lane / 4u))] = ~atomicLoad(&furthest[lane]);
  }
  if lane == 0u {
    var whole = 0u;
    for (var i = 0u; i < 16u; i++) {
      whole = max(whole, atomicLoad(&furthest[i]));
    }
    pyramid[pyramidIndex(2u, group.xy)] = ~whole;
  }
}
