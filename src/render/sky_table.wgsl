// The sky-view table. Columns go round from the light. Rows run away from the horizon: up in the upper blocks, and down
// in the lower. Slices run along each ray, so the same table is the aerial perspective, and haze ends as the sky.
//
// It holds means over the way so far, which change slowly. From the left: the radiance that the ray would tend to, apart
// from the aerosol's first scattering, with the share of it that is direct; that scattering; and log extinction.
#include "render/air_march.wgsl"

@group(0) @binding(10) var<storage> jobs: array<SkyJob>;
@group(0) @binding(11) var made: texture_storage_3d<rgba16float, write>;

@compute @workgroup_size(8, 4)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let job = jobs[thread.y / (2u * SKY_BLOCK)];
  let body = job.body;
  let texel = vec2u(thread.x, thread.y % (2u * SKY_BLOCK));
  let at = vec2f(texel % SKY_BLOCK) / f32(SKY_BLOCK - 1u);
  let radiusM = bodies[body].air.radiusM;
  // The inverse of skyRow.
  let rise = 0.9999 * at.y * at.y * skyRise(body, job.eyeHeightM);
  let isDown = texel.y >= SKY_BLOCK;
  let missM = select(rise * (2.0 * sqrt(job.eyeHeightM) - rise), -radiusM * at.y * at.y - 1e-3, isDown);
  let rises = !isDown && rise > sqrt(job.eyeHeightM);
  let ray = vec3f(radiusM + missM, 0.0, select(-1.0, 1.0, rises) * halfChordM(body, missM, job.eyeHeightM)) / (radiusM + job.eyeHeightM);
  let round = vec2f(1.0 - 2.0 * at.x * at.x, 2.0 * at.x * sqrt(saturate(1.0 - at.x * at.x)));
  var march = startMarch(body, chordOf(body, job.eyeHeightM, missM, rises), ray,
                         vec3f(round * sqrt(saturate(1.0 - job.cosZenith * job.cosZenith)), job.cosZenith));

  let keepsSlices = job.firstSlice < 2u * SKY_SLICES;
  var lengthM = 0.0;
  for (var slice = 0u; slice < SKY_SLICES; slice++) {
    let shares = saturate(vec2f(f32(slice) - 1.0, f32(slice)) / f32(SKY_SLICES - 1u));
    marchOn(body, &march, shares, true);
    lengthM += max(placeOnChordM(march.chord, shares.y) - placeOnChordM(march.chord, shares.x), 1e-3);
    if keepsSlices || slice == SKY_SLICES - 1u {
      let scale = TABLE_LUX / lostTo(march.opticalDepth);
      let rest = march.molecules + march.many;
      let place = vec3u(texel, job.firstSlice + select(0u, slice, keepsSlices));
      textureStore(made, place, vec4f(min(rest * scale, vec3f(6e4)), march.molecules.g / max(rest.g, 1e-36)));
      textureStore(made, place + vec3u(SKY_BLOCK, 0u, 0u), vec4f(min(march.aerosol * scale, vec3f(6e4)), 0.0));
      textureStore(made, place + vec3u(2u * SKY_BLOCK, 0u, 0u), vec4f(log(march.opticalDepth * (bodies[body].air.topM / lengthM)), 0.0));
    }
  }
}
