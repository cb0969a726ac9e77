// For each square of the picture and each distance, means over the air up to there: the grey light that clouds and
// towns add to it, and how much of it the key light reaches.
#include "render/cloud_shade.wgsl"
#include "render/daylight.wgsl"
#include "render/shadow_lookup.wgsl"
#include "render/shaft_grid.wgsl"

@group(0) @binding(11) var made: texture_storage_3d<rgba16float, write>;
@group(0) @binding(12) var<storage> depths: array<f32>;

// A town's glow fades over these distances, upwards and sideways.
const GLOW_HEIGHT_M = 4e3;
const GLOW_REACH_M = 6e4;

// Each step's optical depth, and the key light there with nothing but the planet in its way.
var<workgroup> steps: array<vec2f, SHAFT_SLICES>;
var<workgroup> values: array<vec4f, SHAFT_SLICES>;

fn unblockedAt(pointM: vec3f) -> f32 {
  let inLightM = inLight(pointM);
  let first = shadowLevelOf(inLightM);
  for (var level = first; level < camera.shadowLevelCount && pointM.z > 0.0; level++) {
    let texels = inShadowLevel(level, inLightM);
    if isInMask(select(BEYOND_MASK, READ_MASK, level == first), level, texels.xy) && casterAt(level, texels.xy) < texels.z - 2.0 {
      return 1.0 - weather.shadowStrength;
    }
  }
  return 1.0;
}

@compute @workgroup_size(SHAFT_SLICES)
fn main(@builtin(workgroup_id) column: vec3u, @builtin(local_invocation_index) slice: u32) {
  let pointM = shaftPointM(column.xy, slice);
  let heightM = weatherHeightM(pointM);
  let stepM = shaftDistanceM(f32(slice)) - select(shaftDistanceM(f32(slice) - 1.0), 0.0, slice == 0u);
  let isAir = slice == 0u || heightM > min(weather.eyeHeightM, 0.0) - 100.0 - heavens.sinkM;
  steps[slice] = vec2f(f32(isAir) * stepM * (extinctionOf(ACTIVE, densitiesAt(ACTIVE, heightM)).g + fogPerMAt(heightM)),
                       directAt(ACTIVE, heightM, keyCosZenith(pointM)).r);
  var added = weather.townLux * (0.025 * exp(-max(heightM - weather.groundM, 0.0) / GLOW_HEIGHT_M - length(pointM) / GLOW_REACH_M));
  let unclouded = uncloudedAt(pointM);
  if overcastAt(heightM) > 0.0 {
    let up = toBody(ACTIVE, weatherUp(pointM));
    added += daylight(ACTIVE, up, weather.cloudBaseM, vec3f(1.0)).level * (overcastAt(heightM) * weather.overcastTransmission * 0.42 / PI);
  }
  values[slice] = vec4f(added / weather.unitLux, unclouded * unblockedAt(openAirM(column.xy, slice, depths[pixelIndex(shaftPixel(column.xy))])));
  workgroupBarrier();
  // Where the light has set, no shadow counts.
  var weights = vec4f(vec3f(1e-9), 1e-6);
  var sum = weights * vec4f(values[0].rgb, 1.0 - overcastAt(weather.eyeHeightM));
  var transmittance = 1.0;
  for (var i = 0u; i <= slice; i++) {
    let stopped = transmittance * (1.0 - exp(-steps[i].x));
    let weight = stopped * vec4f(vec3f(1.0), steps[i].y);
    sum += weight * values[i];
    weights += weight;
    transmittance -= stopped;
  }
  textureStore(made, vec3u(column.xy, slice), min(sum / weights, vec4f(6e4)));
}
