// Earth's air as three exponential layers (molecules, aerosol, ozone), and the layout of the table that holds its
// light for one frame. Coefficients are those of Hillaire 2020, table 1, with a lowland's share of aerosol.
#include "render/camera.wgsl"

@group(0) @binding(7) var<uniform> light: Light;

const PI = 3.14159265;
const SCALE_HEIGHTS_M = vec3f(8000.0, 1200.0, 15000.0);
const AIR_TOP_M = 100000.0;
const RAYLEIGH_PER_M = vec3f(5.802e-6, 13.558e-6, 33.1e-6);
const MIE_PER_M = vec3f(2.0e-5, 2.3e-5, 2.7e-5);
const EXTINCTION_PER_M = mat3x3f(RAYLEIGH_PER_M, MIE_PER_M * 1.1, vec3f(0.65e-6, 1.881e-6, 0.085e-6));

// The table is a grid of blocks. Columns go round from the Sun. Rows run away from the horizon: up in the upper two
// blocks, down in the lower two. The left blocks hold the radiance that a ray would tend to if the air went on, and the
// right ones its optical depth. One more row holds the sunlight and the skylight on the ground, by the Sun's height.

// The eye is taken to be no lower than this, where floats can no longer tell it from the ground.
const LOWEST_EYE_M = 50.0;
const LOWEST_SUN_COS = -0.3;

// Angles from straight down to the horizon and to the top of the air.
fn skyLimitsRad(heightM: f32) -> vec2f {
  let aboveM = heightM - vec2f(0.0, AIR_TOP_M);
  let radiiM = light.radiusM + vec2f(0.0, AIR_TOP_M);
  let limits = atan2(radiiM, sqrt(max(aboveM, vec2f(1e-3))) * sqrt(2.0 * radiiM + aboveM));
  return vec2f(limits.x, select(limits.y, PI, aboveM.y <= 0.0));
}
