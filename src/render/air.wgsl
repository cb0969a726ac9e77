// Sunlight through a body's air, and the layout of the table that holds the air's light for one frame.
//
// Each body has a grid of blocks in the table. Columns go round from the Sun. Rows run away from the horizon: up in
// the upper two blocks, down in the lower two. The left blocks hold the radiance that a ray would tend to if the air
// went on, and the right ones its optical depth. One more row holds the sunlight and the skylight on the ground, by
// the Sun's height.
#include "render/sightlines.wgsl"

// The table's light is for this many lux of sunlight, which suits half floats from noon to the end of twilight.
const TABLE_LUX = 16384.0;
// The eye is taken to be no lower than this, where floats can no longer tell it from the ground.
const LOWEST_EYE_M = 50.0;
const LOWEST_SUN_COS = -0.3;

fn extinctionOf(body: u32, amounts: vec3f) -> vec3f {
  return (bodies[body].air.extinctionPerM * amounts).xyz;
}

// Angles from straight down to the horizon and to the top of the air.
fn skyLimitsRad(body: u32, heightM: f32) -> vec2f {
  let levelsM = vec2f(0.0, bodies[body].air.topM);
  let aboveM = heightM - levelsM;
  let radiiM = bodies[body].radiusM + levelsM;
  let limits = atan2(radiiM, sqrt(max(aboveM, vec2f(1e-3))) * sqrt(2.0 * radiiM + aboveM));
  return vec2f(limits.x, select(limits.y, PI, aboveM.y <= 0.0));
}

// Metres of each layer, at its density on the ground, from a point to space: Schüler's 2012 Chapman function.
// A ray through the planet meets so much that the night side needs no test of its own.
fn columnsM(body: u32, heightM: f32, cosZenith: f32) -> vec3f {
  let scaleHeightsM = bodies[body].air.scaleHeightsM;
  let ground = bodies[body].radiusM / scaleHeightsM;
  let height = heightM / scaleHeightsM;
  let level = sqrt(0.5 * PI * (ground + height));
  let upward = level / ((level - 1.0) * abs(cosZenith) + 1.0) * exp(-height);
  let lowest = (ground + height) * sqrt(max(1.0 - cosZenith * cosZenith, 0.0));
  // Thin air would let the Sun through the ground, were it not made far thicker there.
  let sunk = ground - lowest;
  let across = 2.0 * level * exp(min(max(sunk, 8.0 * sunk), vec3f(30.0)));
  return scaleHeightsM * select(across - upward, upward, cosZenith >= 0.0);
}

fn sunlitThroughAir(body: u32, heightM: f32, cosZenith: f32) -> vec3f {
  return exp(-extinctionOf(body, columnsM(body, heightM, cosZenith)));
}

// At the eye.
fn upInSphere(body: u32) -> vec3f {
  return normalize(bodies[body].eyeInSphere / (1.0 + bodies[body].eyeHeightM / bodies[body].radiusM));
}

fn sunInSphere(body: u32) -> vec3f {
  return normalize(bodies[body].toSun / bodies[body].axes);
}
