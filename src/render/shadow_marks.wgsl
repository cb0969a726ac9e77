// Marks the pages of the shadow clipmap that the frame will read. A thread takes four pixels of a row.
#include "render/shadow_levels.wgsl"
#include "render/shaft_grid.wgsl"

@group(0) @binding(12) var<storage> depths: array<vec4f>;
@group(0) @binding(32) var<storage, read_write> shadowMasks: array<atomic<u32>>;

var<private> lastMarked: vec4u;

fn mark(pointM: vec3f) {
  let inLightM = inLight(pointM);
  let level = shadowLevelOf(inLightM);
  let pages = vec4u(pagesUnder(inShadowLevel(min(level, MAX_SHADOW_LEVELS - 1u), inLightM).xy, vec2f(SHADOW_REACH)), level);
  if level == camera.shadowLevelCount || all(pages == lastMarked) {
    return;
  }
  lastMarked = pages;
  for (var row = pages.x; row <= pages.y; row++) {
    // Nearly all are set already, and reading is far cheaper than contending.
    if (atomicLoad(&shadowMasks[maskIndex(READ_MASK, level, row)]) & pages.z) != pages.z {
      atomicOr(&shadowMasks[maskIndex(READ_MASK, level, row)], pages.z);
      atomicOr(&shadowMasks[READ_LEVELS], 1u << level);
    }
  }
}

@compute @workgroup_size(4, 16)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(workgroup_id) column: vec3u, @builtin(local_invocation_index) slice: u32) {
  let first = thread.xy * vec2u(4u, 1u);
  var four = vec4f(0.0);
  if all(first < camera.sizePx) {
    four = depths[pixelIndex(first) / 4u];
  }
  // A group is also a column of shafts.
  let middle = pixelIndex(shaftPixel(column.xy));
  var inAirM = vec3f(0.0);
  if weather.shaftGrowth > 0.0 && slice < SHAFT_SLICES {
    inAirM = openAirM(column.xy, slice, depths[middle / 4u][middle % 4u]);
  }
  for (var rest = dot(vec4u(four > vec4f(0.0)), vec4u(1u, 2u, 4u, 8u)) | (u32(inAirM.z > 0.0) << 4u); rest != 0u; rest &= rest - 1u) {
    let i = firstTrailingBit(rest);
    mark(select(rayThrough(first + vec2u(i, 0u)) * (camera.nearM / four[i % 4u]), inAirM, i == 4u));
  }
}
