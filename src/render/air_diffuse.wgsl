// The multiple-scattering and skylight table: a group for each height and angle of the Sun, gathering from all round.
// The first order sums the later ones as a geometric series (Hillaire 2020). Each one after it gathers the table of the
// one before, which carries light down through thick haze and round into twilight.
#include "render/air_march.wgsl"

@group(0) @binding(10) var<uniform> job: AirJob;
@group(0) @binding(11) var made: texture_storage_2d<rgba16float, write>;

const LANES = 32u;
const STEPS = 12.0;

// In the order of the table's blocks, and then what returns.
var<workgroup> sums: array<array<vec4f, 5>, LANES>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) texel: vec3u, @builtin(local_invocation_index) lane: u32) {
  let body = job.body;
  let at = vec2f(texel.xy) / vec2f(vec2u(DIFFUSE_WIDTH, DIFFUSE_ROWS) - 1u);
  let heightM = clamp(at.y * at.y * bodies[body].air.topM, 1.0, 0.999 * bodies[body].air.topM);
  let cosZenith = (2.0 * at.x - 1.0) * abs(2.0 * at.x - 1.0);
  let toLight = vec2f(sqrt(1.0 - cosZenith * cosZenith), cosZenith);
  let horizon = horizonCos(body, heightM);
  var own: array<vec4f, 5>;
  for (var i = lane; i < job.directions; i += LANES) {
    // A golden spiral over half of the sphere, crowded towards the horizon.
    let side = 2.0 * (f32(i) + 0.5) / f32(job.directions) - 1.0;
    let reach = select(1.0 + horizon, 1.0 - horizon, side > 0.0);
    let rise = horizon + reach * side * abs(side);
    let weight = 2.0 * reach * abs(side) / f32(job.directions);
    let azimuthRad = PI * fract(0.5 + 0.618034 * f32(i));
    let ray = vec3f(sqrt(1.0 - rise * rise), 0.0, rise);
    var march = startMarch(body, chordAlong(body, heightM, rise), ray, vec3f(toLight.x * vec2f(cos(azimuthRad), sin(azimuthRad)), toLight.y));
    for (var step = 0.0; step < STEPS; step += 1.0) {
      marchOn(body, &march, vec2f(step, step + 1.0) / STEPS, job.order > 0u);
    }
    var radiance = march.molecules + march.aerosol * lobe(bodies[body].air.asymmetry, march.cosLight) + march.many;
    if side < 0.0 {
      let cosGround = march.lowTowardsLightM / bodies[body].air.radiusM;
      let bounce = exp(-march.opticalDepth) * bodies[body].air.groundAlbedo;
      radiance += bounce / PI * (directAt(body, 0.0, cosGround) * saturate(cosGround) +
                                 select(vec3f(0.0), skylightAt(body, 0.0, cosGround), job.order > 0u));
      march.returned += 0.3 * bounce;
    }
    let sunward = ray.x * cos(azimuthRad);
    let gathered = weight * radiance.rgbg;
    own[0] += gathered * vec4f(vec3f(1.0), rise * sunward);
    own[1] += gathered * 4.0 * PI * saturate(rise);
    own[2] += gathered * vec4f(vec3f(rise), rise * rise);
    own[3] += gathered * vec4f(vec3f(sunward), sunward * sunward);
    own[4] += weight * march.returned.rgbg;
  }
  sums[lane] = own;
  workgroupBarrier();
  if lane >= DIFFUSE_BLOCKS {
    return;
  }
  var mean = vec3f(1e-16);
  var sum = vec4f(0.0);
  var returned = vec3f(0.0);
  for (var i = 0u; i < LANES; i++) {
    mean += sums[i][0].rgb;
    sum += sums[i][lane];
    returned += sums[i][4].rgb;
  }
  let series = select(vec3f(1.0), 1.0 / (1.0 - min(returned, vec3f(0.9))), job.order == 0u);
  let value = select(sum.rgb / (mean * series), log((sum.rgb + 1e-16) * series / DIFFUSE_UNIT), lane < 2u);
  textureStore(made, texel.xy + vec2u(lane * DIFFUSE_WIDTH, bodies[body].air.slot * DIFFUSE_ROWS), vec4f(value, sum.a / mean.g));
}
