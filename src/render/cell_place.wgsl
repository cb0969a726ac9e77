// The texel and layer of an address in the heap of cells.
fn cellPlace(address: u32) -> vec3u {
  return vec3u(address & 255u, (address >> 8u) & 4095u, address >> 20u);
}
