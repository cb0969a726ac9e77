// Points of light are kept in a linked list for each square of the picture that their images touch.
#include "render/camera.wgsl"
#include "render/heavens_layout.wgsl"

const CORE_SIGMA_PX = 0.55;
const CORE_REACH_PX = 2.2;
// No more than half a square, so that a point is in at most four lists.
const HALO_REACH_PX = 7.5;

fn listOf(tile: vec2u) -> u32 {
  return tile.y * (camera.stridePx / POINT_TILE_PX) + tile.x;
}

// Neighbouring squares follow different links.
fn linkOf(tile: vec2u) -> u32 {
  return (tile.x & 1u) + 2u * (tile.y & 1u);
}

// The share of a point's light that falls on a pixel. Both parts reach zero smoothly, so that a bright star is round.
fn spread(offsetPx: vec2f, halo: f32) -> f32 {
  let squared = dot(offsetPx, offsetPx);
  let variance = 2.0 * CORE_SIGMA_PX * CORE_SIGMA_PX;
  let core = max(exp(-squared / variance) - exp(-CORE_REACH_PX * CORE_REACH_PX / variance), 0.0) / (3.132 * variance);
  let window = saturate(1.0 - squared / (HALO_REACH_PX * HALO_REACH_PX));
  let wide = window * window * window / ((1.0 + squared) * (1.0 + squared));
  return mix(core, wide / 2.694, halo);
}

// The share of a star's light that goes into its halo.
const STAR_HALO = 0.1;
