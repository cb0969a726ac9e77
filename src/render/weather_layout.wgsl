// What the CPU says of the active body's weather and key light. The build also makes these into C++.

const CLOUD_NOISE_SIDE: u32 = 64u;
const CLOUD_SHADOW_SIDE: u32 = 384u;
const CLOUD_SHADOW_MAPS: u32 = 2u;
// Shafts are found on a grid of the picture's squares, at distances that grow by a ratio.
const SHAFT_PX: u32 = 16u;
const SHAFT_SLICES: u32 = 32u;

// Points are in metres from the eye, in the view's axes. Heights are above the ellipsoid.
struct Weather {
  // Rows, into the lattices of the clouds' banks, billows and wisps.
  cloudLattices: array<mat3x4f, 3>,
  // Rows, into each of the clouds' shadow maps from -1 to 1, and along the light in kilometres.
  cloudShadowRows: array<mat3x4f, 2>,
  // Rows, into metres east, north and up from a place nearby that stays put.
  townRows: mat3x4f,
  // Rows, into a view's pixels of the frame before, times their depth.
  beforeRows: mat3x4f,
  up: vec3f,
  eyeHeightM: f32,
  // The key light is the Sun, or by night the other light. It casts the shadows.
  toKey: vec3f,
  keyIsSun: u32,
  keyRadiusRad: f32,
  // Of a town's lamps, on the ground round the eye.
  townLux: vec3f,
  // About as much as there is, to bring light into the range of half floats.
  unitLux: f32,
  // The clouds part round the ray of light to this point, by so many standard deviations.
  clearingM: vec3f,
  clearing: f32,
  magneticPole: vec3f,
  aurora: f32,
  // One over the square of the clearing's radius.
  perClearingM2: f32,
  perDiameterM: f32,
  // The low ground of the region, and the ground under the eye.
  groundM: f32,
  footM: f32,
  cloudBaseM: f32,
  cloudDepthM: f32,
  // How many standard deviations a bank's noise must reach.
  cloudThreshold: f32,
  cloudExtinctionPerM: f32,
  // 1 for heaps, and 0 for a sheet.
  cloudPuffiness: f32,
  // Zero without clouds. It falls as they hand over to the map.
  cloudOpacity: f32,
  // The share of the sky that they fill from below, and of the light on them that comes through.
  overcast: f32,
  overcastTransmission: f32,
  // At groundM.
  fogPerM: f32,
  fogDepthM: f32,
  shaftNearM: f32,
  // In powers of 2 for each slice. Zero without shafts.
  shaftGrowth: f32,
  // How far shadows and occlusion have faded in. The second is zero where nothing casts shadows.
  shadowStrength: f32,
  castStrength: f32,
  windowsLit: f32,
  clockS: f32,
  // How fast a neighbour's weight falls in smoothing the clouds. Samples that are averaged need little of it.
  cloudSharpness: f32,
  // Zero in a complete frame, which has no history.
  historyWeight: f32,
  // Whether clouds or an aurora were drawn.
  hasVeil: u32,
  // 2 if the other light shows in the sky.
  skyLights: u32,
}
