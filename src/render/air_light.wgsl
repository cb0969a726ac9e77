// The light at any point of a body's air, from the two tables that do not depend on the eye. It is for each lux in space.
#include "render/air.wgsl"
#include "render/bilinear.wgsl"

@group(0) @binding(24) var columnsTable: texture_2d<f32>;
@group(0) @binding(25) var diffuseTable: texture_2d<f32>;

// Logarithms: of the mean radiance over all directions, and of the skylight on level ground.
const MEAN_BLOCK = 0.0;
const SKYLIGHT_BLOCK = 1.0;
// The mean direction that the light comes from: upwards, and towards the Sun's side. Their alphas are the means of the
// squares of those, and the first block's is the mean of their product.
const UPWARD_BLOCK = 2.0;
const SUNWARD_BLOCK = 3.0;

fn transmittanceToSpace(body: u32, heightM: f32, cosZenith: f32) -> vec3f {
  let horizon = horizonCos(body, max(heightM, 0.0));
  let at = pow(clamp(vec2f((cosZenith - horizon) / (1.0 - horizon), heightM / bodies[body].air.topM), vec2f(1e-12), vec2f(1.0)),
               vec2f(1.0 / 3.0, 0.5));
  let texel = at * vec2f(vec2u(COLUMNS_WIDTH, COLUMNS_ROWS) - 1u) + vec2f(0.5, 0.5 + f32(bodies[body].air.slot * COLUMNS_ROWS));
  let amounts = textureSampleLevel(columnsTable, bilinear, texel / vec2f(vec2u(COLUMNS_WIDTH, COLUMNS_HEIGHT)), 0.0).xyz;
  return exp(-extinctionOf(body, amounts * columnUnitsM(body)));
}

// With the planet's own shadow, which is as soft as the Sun is wide from the Earth.
fn directAt(body: u32, heightM: f32, cosZenith: f32) -> vec3f {
  return transmittanceToSpace(body, heightM, cosZenith) * smoothstep(-0.0047, 0.0047, cosZenith - horizonCos(body, max(heightM, 0.0)));
}

fn diffuseAt(body: u32, heightM: f32, cosZenith: f32, block: f32) -> vec4f {
  let at = saturate(vec2f(0.5 + 0.5 * sign(cosZenith) * sqrt(abs(cosZenith)), sqrt(max(heightM, 0.0) / bodies[body].air.topM)));
  let texel = at * vec2f(vec2u(DIFFUSE_WIDTH, DIFFUSE_ROWS) - 1u) + 0.5 +
              vec2f(block * f32(DIFFUSE_WIDTH), f32(bodies[body].air.slot * DIFFUSE_ROWS));
  return textureSampleLevel(diffuseTable, bilinear, texel / vec2f(vec2u(DIFFUSE_BLOCKS * DIFFUSE_WIDTH, DIFFUSE_HEIGHT)), 0.0);
}

fn meanRadianceAt(body: u32, heightM: f32, cosZenith: f32) -> vec3f {
  return DIFFUSE_UNIT * exp(diffuseAt(body, heightM, cosZenith, MEAN_BLOCK).rgb);
}

fn skylightAt(body: u32, heightM: f32, cosZenith: f32) -> vec3f {
  return DIFFUSE_UNIT * exp(diffuseAt(body, heightM, cosZenith, SKYLIGHT_BLOCK).rgb);
}
