// The widest blur in each square of the picture.
#include "render/blur_size.wgsl"

@group(0) @binding(14) var made: texture_storage_2d<r32uint, write>;

var<workgroup> widest: atomic<u32>;

@compute @workgroup_size(BLUR_TILE_PX, BLUR_TILE_PX)
fn main(@builtin(global_invocation_id) pixel: vec3u, @builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) lane: u32) {
  atomicStore(&widest, 0u);
  workgroupBarrier();
  atomicMax(&widest, bitcast<u32>(abs(blurPxAt(vec2f(pixel.xy), focusDioptres()))));
  workgroupBarrier();
  if lane == 0u {
    textureStore(made, tile.xy, vec4u(atomicLoad(&widest)));
  }
}
