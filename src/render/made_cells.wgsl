// Writes the part of the heap of cells that is made afresh in each frame.
#include "render/cell_place.wgsl"

@group(0) @binding(10) var madeCells: texture_storage_2d_array<rgba32uint, write>;

fn storeCell(address: u32, words: vec4u) {
  textureStore(madeCells, cellPlace(address).xy, cellPlace(address).z, words);
}
