// Layers are shaded from front to back, each behind those before it.
#include "render/veil_texel.wgsl"
#include "render/weather.wgsl"

@group(0) @binding(20) var<uniform> layer: Layer;
@group(0) @binding(21) var inFront: texture_2d<u32>;
@group(0) @binding(22) var radiance: texture_storage_2d<rg32uint, write>;
// The bits of floats, which standard WebGPU cannot bind as a filtered texture. Zero for the sky.
@group(0) @binding(23) var depthsM: texture_storage_2d<r32uint, write>;
@group(0) @binding(28) var veils: texture_2d<u32>;

// The clouds in front of a pixel, from the squares round it that end at a like depth.
fn veilAt(pixel: vec2u, depthM: f32) -> vec4f {
  let depth = select(camera.nearM / depthM, 0.0, depthM == 0.0 || depthM > 1e8);
  var sum = vec4f(0.0);
  var weights = 0.0;
  for (var corner = 0u; corner < 4u; corner++) {
    let nearby = nearbySquare(pixel, corner);
    let words = textureLoad(veils, nearby.square, 0);
    let weight = nearby.weight * veilLikeness(bitcast<f32>(words.z), depth, bitcast<f32>(words.w));
    // Cloud that is well behind the pixel does not cover it.
    let isHidden = isClear(words) || bitcast<f32>(words.w) * depth > 1.3 * camera.nearM;
    sum += weight * select(unpackRadiance(words), vec4f(0.0, 0.0, 0.0, 1.0), isHidden);
    weights += weight;
  }
  return sum / weights;
}

// What a solid pixel tells the sensor. See radiance.wgsl.
var<private> ownReactivity: f32;
var<private> ownStarlight: f32;

fn storePixel(pixel: vec2u, own: vec4f, depthM: f32) {
  var color = own;
  var clear = 1.0;
  if weather.hasVeil != 0u {
    let veil = veilAt(pixel, depthM);
    color = vec4f(veil.rgb + veil.a * own.rgb, own.a);
    clear = veil.a;
  }
  var before = vec4f(0.0, 0.0, 0.0, 1.0);
  if layer.isFirst == 0u {
    before = unpackRadiance(textureLoad(inFront, pixel, 0));
  }
  let alpha = select(1.0, saturate(color.a), layer.isBlended != 0u);
  var sum = vec4f(before.rgb + before.a * alpha * color.rgb, before.a * (1.0 - alpha));
  if layer.isBlended == 0u {
    sum.a = alphaForSensor(max(ownReactivity, 0.5 * (1.0 - before.a * clear)), ownStarlight * before.a * clear / (sum.g + 1e-20));
    textureStore(depthsM, pixel, vec4u(bitcast<u32>(depthM)));
  }
  textureStore(radiance, pixel, packRadiance(sum));
}
