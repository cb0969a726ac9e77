// Heights and fog round the eye.
#include "render/weather_layout.wgsl"

@group(0) @binding(26) var<uniform> weather: Weather;

// A parabola stands for the sphere, since a float's distance from the centre would be good to half a metre at best.
fn weatherHeightM(pointM: vec3f) -> f32 {
  let riseM = dot(pointM, weather.up);
  return weather.eyeHeightM + riseM + (dot(pointM, pointM) - riseM * riseM) * weather.perDiameterM;
}

fn weatherUp(pointM: vec3f) -> vec3f {
  return normalize(weather.up + pointM * (2.0 * weather.perDiameterM));
}

fn keyCosZenith(pointM: vec3f) -> f32 {
  return dot(weatherUp(pointM), weather.toKey);
}

// From 0 at the deck's base to 1 at its top.
fn deckShare(heightM: f32) -> f32 {
  return (heightM - weather.cloudBaseM) / weather.cloudDepthM;
}

fn cloudShare(pointM: vec3f) -> f32 {
  return deckShare(weatherHeightM(pointM));
}

// The share of the sky that the clouds hide from a height.
fn overcastAt(heightM: f32) -> f32 {
  return weather.overcast * saturate(1.0 - deckShare(heightM));
}

// Straight up from a height. Fog is even below the ground's level.
fn fogAbove(heightM: f32) -> f32 {
  let depths = (heightM - weather.groundM) / weather.fogDepthM;
  return weather.fogPerM * weather.fogDepthM * (exp(-max(depths, 0.0)) - min(depths, 0.0));
}

fn fogPerMAt(heightM: f32) -> f32 {
  return weather.fogPerM * exp(-max(heightM - weather.groundM, 0.0) / weather.fogDepthM);
}

// Between the eye and a point, taking height to change evenly along the way.
fn fogTo(heightM: f32, distanceM: f32) -> f32 {
  let riseM = heightM - weather.eyeHeightM;
  return distanceM * select((fogAbove(weather.eyeHeightM) - fogAbove(heightM)) / riseM, fogPerMAt(weather.eyeHeightM + 0.5 * riseM),
                            abs(riseM) < 0.05 * weather.fogDepthM);
}
