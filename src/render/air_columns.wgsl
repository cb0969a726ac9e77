// The transmittance table: how much of each layer lies between a height and space, by the ray's slope.
#include "render/air.wgsl"

@group(0) @binding(10) var<uniform> job: AirJob;
@group(0) @binding(11) var made: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  let body = job.body;
  let at = vec2f(texel.xy) / vec2f(vec2u(COLUMNS_WIDTH, COLUMNS_ROWS) - 1u);
  let heightM = at.y * at.y * bodies[body].air.topM;
  let cosZenith = mix(0.9999 * horizonCos(body, heightM), 1.0, at.x * at.x * at.x);
  let lengthsM = lengthsAlongM(body, chordAlong(body, heightM, cosZenith), COLUMN_STEPS);
  textureStore(made, texel.xy + vec2u(0u, bodies[body].air.slot * COLUMNS_ROWS), vec4f(lengthsM / columnUnitsM(body), 0.0));
}
