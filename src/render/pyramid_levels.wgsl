// The depth pyramid holds the furthest depth in each square of 4, 16 and 64 pixels, one level after another.
#include "render/camera.wgsl"

fn pyramidShift(level: u32) -> u32 {
  return 2u + 2u * level;
}

fn pyramidIndex(level: u32, square: vec2u) -> u32 {
  let topSquares = (camera.stridePx / 64u) * ((camera.sizePx.y + 63u) / 64u);
  let before = select(select(256u + 16u, 256u, level == 1u), 0u, level == 0u);
  return topSquares * before + square.y * (camera.stridePx >> pyramidShift(level)) + square.x;
}
