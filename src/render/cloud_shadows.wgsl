// Beer shadow maps: for each ray of the key light, where it meets cloud, the mean extinction from there, and the whole
// optical depth. Distances are in kilometres.
#include "render/cloud_field.wgsl"

@group(0) @binding(11) var made: texture_storage_2d<rgba16float, write>;

const STEPS = 20.0;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  let map = texel.y / CLOUD_SHADOW_SIDE;
  let rows = weather.cloudShadowRows[map];
  let at = (vec2f(texel.xy % CLOUD_SHADOW_SIDE) + 0.5) * (2.0 / f32(CLOUD_SHADOW_SIDE)) - 1.0;
  var startM = vec3f(0.0);
  for (var axis = 0; axis < 3; axis++) {
    startM += rows[axis].xyz * ((vec3f(at, 0.0)[axis] - rows[axis].w) / dot(rows[axis].xyz, rows[axis].xyz));
  }
  // With the light low, only the clouds nearby fit, which also lets it in under the deck's edge.
  let reachM = 1.5 * inverseSqrt(dot(rows[0].xyz, rows[0].xyz)) + 3.0 * weather.cloudDepthM;
  let top = underHeightM(startM, -weather.toKey, weather.cloudBaseM + weather.cloudDepthM);
  let base = underHeightM(startM, -weather.toKey, weather.cloudBaseM);
  let firstM = max(top.x, -reachM);
  let stepM = max(min(min(top.y, select(base.x, 1e9, base.y < -reachM)), reachM) - firstM, 0.0) / STEPS;
  var sums = vec3f(0.0);
  var weight = 0.0;
  for (var step = 0.5; step < STEPS && stepM > 0.0; step += 1.0) {
    let pointM = startM - weather.toKey * (firstM + step * stepM);
    let share = cloudShare(pointM);
    var field = banksAt(pointM, share);
    if field > -BILLOWS_REACH {
      let perM = cloudPerM(withBillows(field, pointM, share), share);
      let stopped = exp(-sums.z) * (1.0 - exp(-perM * stepM));
      sums += vec3f(stopped * step, perM * perM * stepM, perM * stepM);
      weight += stopped;
    }
  }
  let front = select(0.5 * STEPS, sums.x / weight, weight > 1e-6);
  textureStore(made, texel.xy, vec4f(1e-3 * (firstM + front * stepM), 1e3 * sums.y / max(sums.z, 1e-6), min(sums.z, 300.0), exp(-sums.z)));
}
