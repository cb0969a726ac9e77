// The visibility buffer through the graphics pipeline. A cluster's second copy is the back of its triangles, or the
// other half of its points' squares.
#include "render/coverage.wgsl"

// Off where nothing is discarded, which keeps the early depth test.
override ASKS_PIXELS: bool = false;

@group(0) @binding(10) var<storage> copies: array<u32>;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) id: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Corner {
  let clusterId = copies[instance] / 2u;
  let isSecond = copies[instance] % 2u == 1u;
  let owner = owners[clusterId];
  let cluster = clusterOf(owner);
  let element = index / 3u;
  if element >= elementCount(cluster) {
    return Corner(vec4f(0.0, 0.0, -1.0, 1.0), 0u);
  }
  let rows = viewFromMesh(owner);
  let corner = index % 3u;
  let address = cornersOf(cluster, element)[select(corner, 2u - corner, isSecond != isMirrored(rows))];
  let inView = toView(rows, floatCell(address).xyz);
  var offsetPx = vec2f(0.0);
  if has(cluster, IS_POINTS) {
    offsetPx = (vec2f(f32(corner == 2u), f32(corner == 1u)) - 0.5) * select(1.0, -1.0, isSecond) *
               pointSidePx(owner.draw, inView.z);
  }
  let sizePx = vec2f(camera.sizePx);
  let clip = (inView.xy * camera.focalPx + (camera.centrePx + 0.5 - 0.5 * sizePx + offsetPx) * inView.z) * 2.0 / sizePx;
  return Corner(vec4f(clip.x, -clip.y, camera.nearM, inView.z), (clusterId << CLUSTER_SHIFT) | element);
}

@fragment
fn fragment(corner: Corner) -> @location(0) u32 {
  if ASKS_PIXELS && !covers(corner.id, vec2u(corner.position.xy), 0u, false) {
    discard;
  }
  return corner.id;
}
