// What the CPU says of the bodies, stars and satellites. The build also makes these into C++.
#include "render/air_layout.wgsl"

// Sets of bodies are masks of 32 bits.
const MAX_BODIES: u32 = 32u;
// For an address in the heap of cells.
const NO_SHEET: u32 = 0xffffffffu;
const RING_BINS: u32 = 4096u;
const TRAIL_POINTS: u32 = 129u;

// A small body's light is measured on a square grid, and then spread from a coarser one of points.
const MEASURED_SIDE: u32 = 32u;
const BODY_POINTS_SIDE: u32 = 8u;
const BODY_POINTS: u32 = BODY_POINTS_SIDE * BODY_POINTS_SIDE;
// Points of light are listed by squares of the picture.
const POINT_TILE_PX: u32 = 16u;

// See grain.wgsl.
const GRAIN_OCTAVES: u32 = 12u;
const GRAIN_PERIOD: u32 = 256u;

const IS_SUN: u32 = 1u;
const IS_POINT: u32 = 2u;
// The eye is so many radii away that rays are taken up beside the body, and not at the eye.
const IS_FAR: u32 = 4u;

// Rays meet a body as a sphere of radius 1, into which it has been squeezed along its own axes. Light is worked out in
// those axes with no squeeze, in units of radiusM.
struct Body {
  bodyFromView: mat3x4f,
  air: Air,
  // Centres and radii.
  shadows: array<vec4f, 4>,
  // What flattens each shadow, and how much sunlight its air bends into it.
  shadowShapes: array<vec4f, 4>,
  // Colour, relief, clouds and lights.
  maps: vec4u,
  // In the view's axes. This and perRadii are compressed, and trueScale undoes that.
  centre: vec3f,
  trueScale: f32,
  perRadii: vec3f,
  reach: f32,
  axes: vec3f,
  radiusM: f32,
  eyeInSphere: vec3f,
  // The eye's squared distance from the centre, less 1. Floats could not work it out near the ground.
  eyePower: f32,
  toSun: vec3f,
  sunLux: vec3f,
  // What its sea gives off, if that is molten.
  seaGlow: vec3f,
  toShine: vec3f,
  sunRadiusRad: f32,
  shineLux: vec3f,
  perSunDistance: f32,
  albedo: vec3f,
  lunarWeight: f32,
  // Turns the colour map into albedo.
  mapScale: vec3f,
  // Maps and figures fade in as a body grows from a point.
  mapWeight: f32,
  // Turns a point of the sphere into a direction that has the map's latitude.
  mapAxes: vec3f,
  reliefScale: f32,
  // The ellipsoid that a figure grows out of, inside its sphere.
  perPlainRadii: vec3f,
  eyeHeightM: f32,
  lightsScale: vec3f,
  cloudWeight: f32,
  // How the lunar weight, and then the light, fall with the phase angle.
  fadesPerRad: vec2f,
  ringRadii: vec2f,
  figureSize: vec2u,
  figure: u32,
  rings: u32,
  // The height that the sky table was made for.
  skyHeightM: f32,
  // From 0 for the map of clouds as it is, to 1 for no gap.
  moreCloud: f32,
  shadowCount: u32,
  flags: u32,
}

struct Heavens {
  icrfFromView: mat3x4f,
  galacticFromView: mat3x4f,
  // For each octave, the rows that take metres from the eye into its lattice.
  grain: array<mat3x4f, 12>,
  eyePc: vec3f,
  years: f32,
  milkyWayScale: vec3f,
  milkyWay: u32,
  // Sets of bodies. There are none in a bare frame; else the first is the active one.
  all: u32,
  // All but one that is drawn as patches.
  analytic: u32,
  // Those that may cover a pixel's centre.
  solids: u32,
  // Points and billboards.
  small: u32,
  airs: u32,
  // Those with air, rings or a corona.
  veils: u32,
  // How far under the active body a model may lie and still be drawn, in the same measure as eyePower.
  burialPower: f32,
  starCount: u32,
  // Under the eye, above the ellipsoid. Zero where there is no sea.
  seaLevelM: f32,
  waveDrift: f32,
  hasSea: u32,
  // How far the active body's ellipsoid has sunk to stay under the eye.
  sinkM: f32,
}

// As SatellitePoint.
struct Satellite {
  positionM: vec3f,
  reflectingAreaM2: f32,
  velocityMPerS: vec3f,
  staleness: f32,
}

struct Fleet {
  earthFromTeme: mat3x4f,
  // It counts as the last of them.
  station: Satellite,
  count: u32,
  trailSegments: u32,
  earth: u32,
  elapsedS: f32,
}

// A star, a satellite or part of a small body.
struct Point {
  // The next in each of the lists that it is in.
  next: vec4u,
  // What one pixel would have, if it took all of the light.
  radiance: vec3f,
  depthM: f32,
  atPx: vec2f,
  // The share of the light that goes into the wide part of its image.
  halo: f32,
}
