// Layers are shaded from front to back, each behind those before it.
#include "render/camera.wgsl"
#include "render/radiance.wgsl"

@group(0) @binding(20) var<uniform> layer: Layer;
@group(0) @binding(21) var inFront: texture_2d<u32>;
@group(0) @binding(22) var radiance: texture_storage_2d<rg32uint, write>;
// The bits of floats, which standard WebGPU cannot bind as a filtered texture. Zero for the sky.
@group(0) @binding(23) var depthsM: texture_storage_2d<r32uint, write>;

fn storePixel(pixel: vec2u, color: vec4f, depthM: f32) {
  var before = vec4f(0.0, 0.0, 0.0, 1.0);
  if layer.isFirst == 0u {
    before = unpackRadiance(textureLoad(inFront, pixel, 0));
  }
  let alpha = select(1.0, saturate(color.a), layer.isBlended != 0u);
  textureStore(radiance, pixel, packRadiance(vec4f(before.rgb + before.a * alpha * color.rgb, before.a * (1.0 - alpha))));
  if layer.isBlended == 0u {
    textureStore(depthsM, pixel, vec4u(bitcast<u32>(depthM)));
  }
}
