// A running mean of frames that sample different parts of each pixel.
#include "render/frame_layout.wgsl"
#include "render/radiance.wgsl"

@group(0) @binding(10) var<uniform> weight: f32;
@group(0) @binding(11) var radiance: texture_2d<u32>;
@group(0) @binding(12) var meanBefore: texture_2d<u32>;
@group(0) @binding(13) var<storage> exposure: f32;
@group(0) @binding(14) var mean: texture_storage_2d<rg32uint, write>;

// One sample of a glint would otherwise whiten a pixel that it barely touches.
fn limited(color: vec3f) -> vec3f {
  return color / max(max(color.r, max(color.g, color.b)) * exposure / 6.0, 1.0);
}

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if all(pixel.xy < textureDimensions(mean)) {
    var color = limited(unpackRadiance(textureLoad(radiance, pixel.xy, 0)).rgb);
    if weight < 1.0 {
      color = mix(unpackRadiance(textureLoad(meanBefore, pixel.xy, 0)).rgb, color, weight);
    }
    textureStore(mean, pixel.xy, packRadiance(vec4f(color, 0.0)));
  }
}
