#include "render/pyramid_levels.wgsl"

@group(0) @binding(10) var<storage> depths: array<vec4u>;
@group(0) @binding(11) var<storage, read_write> pyramid: array<u32>;

var<workgroup> furthest: array<u32, 256 + 16>;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) square: vec3u,
        @builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
  let corner = square.xy * 4u;
  var columns = vec4u(0xffffffffu);
  for (var y = corner.y; y < min(corner.y + 4u, camera.sizePx.y); y++) {
    columns = min(columns, depths[pixelIndex(vec2u(corner.x, y)) / 4u]);
  }
  columns = select(vec4u(0xffffffffu), columns, corner.x + vec4u(0u, 1u, 2u, 3u) < camera.sizePx.xxxx);
  let depth = min(min(columns.x, columns.y), min(columns.z, columns.w));
  pyramid[pyramidIndex(0u, square.xy)] = depth;
  furthest[lane] = depth;
  workgroupBarrier();
  var middle = 0xffffffffu;
  if lane < 16u {
    for (var i = 0u; i < 16u; i++) {
      middle = min(middle, furthest[(lane / 4u * 4u + i / 4u) * 16u + lane % 4u * 4u + i % 4u]);
    }
    pyramid[pyramidIndex(1u, group.xy * 4u + vec2u(lane % 4u, lane / 4u))] = middle;
    furthest[256u + lane] = middle;
  }
  workgroupBarrier();
  if lane == 0u {
    for (var i = 1u; i < 16u; i++) {
      middle = min(middle, furthest[256u + i]);
    }
    pyramid[pyramidIndex(2u, group.xy)] = middle;
  }
}
