// Reads the clouds' shadow maps.
#include "render/bilinear.wgsl"
#include "render/weather.wgsl"

@group(0) @binding(34) var cloudShadows: texture_2d<f32>;

// The optical depth towards the key light, and the transmittance. Past the maps, they are those of a mean day.
fn cloudShadowAt(pointM: vec3f) -> vec2f {
  let under = saturate(1.0 - cloudShare(pointM));
  var found = vec2f(0.0);
  var left = 1.0;
  for (var map = 0u; map < CLOUD_SHADOW_MAPS && left > 0.0; map++) {
    let at = vec4f(pointM, 1.0) * weather.cloudShadowRows[map];
    let weight = left * saturate(6.0 * (0.99 - max(abs(at.x), abs(at.y))));
    if weight > 0.0 {
      let beer = textureSampleLevel(cloudShadows, bilinear, (0.5 * at.xy + vec2f(0.5, 0.5 + f32(map))) / vec2f(1.0, f32(CLOUD_SHADOW_MAPS)), 0.0);
      let opticalDepth = clamp((at.z - beer.x) * beer.y, 0.0, beer.z);
      found += weight * vec2f(opticalDepth, max(exp(-opticalDepth), beer.w));
      left -= weight;
    }
  }
  return found + left * vec2f(12.0 * under * under * weather.overcast, 1.0 - weather.overcast * under);
}

fn uncloudedAt(pointM: vec3f) -> f32 {
  if weather.cloudOpacity == 0.0 {
    return 1.0;
  }
  return mix(1.0, cloudShadowAt(pointM).y, weather.cloudOpacity);
}
