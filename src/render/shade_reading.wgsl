// What shadowing.wgsl found.
#include "render/daylight.wgsl"

@group(0) @binding(29) var shades: texture_2d<f32>;

fn shadeAt(pixel: vec2u) -> Shade {
  let texel = textureLoad(shades, pixel, 0);
  return Shade(texel.x, texel.z, texel.y);
}
