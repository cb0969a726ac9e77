// What the CPU hands to the passes. The build also makes these into C++.

// Screen positions are whole numbers of this fraction of a pixel.
const SUBPIXELS: i32 = 256;
// The groups of passes that take a thread a pixel.
const PIXEL_GROUP_WIDTH: u32 = 8u;
const PIXEL_GROUP_HEIGHT: u32 = 16u;
// The side of a block of the sky's table. See air.wgsl.
const SKY_BLOCK: u32 = 48u;

struct Camera {
  sizePx: vec2u,
  // Where the view axis meets the picture. Pixel centres are whole numbers.
  centrePx: vec2f,
  focalPx: f32,
  nearM: f32,
  // From one row of the visibility buffer to the next.
  stridePx: u32,
  drawCount: u32,
  // The body hides what is inside a cone around this axis and further along it than horizonM.
  downInView: vec3f,
  horizonM: f32,
  horizonSinCos: vec2f,
  // Ids run from 1 to below this.
  clusterEnd: u32,
}

// One part of one model. Each cluster of each of its instances gets an id, counting from firstCluster.
struct Draw {
  viewFromPartX: vec4f,
  viewFromPartY: vec4f,
  viewFromPartZ: vec4f,
  firstCluster: u32,
  clusterCount: u32,
  // Its firstCluster in the frame before, or zero if it is new.
  previousCluster: u32,
  model: u32,
  clusterAddress: u32,
  instanceAddress: u32,
  ditherFrom: f32,
  ditherTo: f32,
  pointSpacingM: f32,
  pointLimitPx: f32,
}

const CULL_SEEN_BEFORE: u32 = 0u;
const CULL_NEWLY_SEEN: u32 = 1u;
const CULL_ALL: u32 = 2u;
const CULL_BLENDED: u32 = 3u;

const WRITE_DEPTHS: u32 = 0u;
// Also takes back the id of any pixel that it brings nearer.
const OVERWRITE_DEPTHS: u32 = 1u;
const WRITE_IDS: u32 = 2u;

// A batch's counters. The word before the first batch's is set if any queue overflowed.
const SMALL_QUEUE: u32 = 0u;
const PIECE_QUEUE: u32 = 1u;
const LARGE_QUEUE: u32 = 2u;
const QUEUE_COUNT: u32 = 3u;

// One trip of triangles through the queues.
struct Batch {
  capacities: vec4u,
  firstCounter: u32,
  round: u32,
  rounds: u32,
  writes: u32,
  // Zero for solid surfaces, then the blended ones from the nearest.
  layer: u32,
}

// The globe is worked on as a sphere of radius 1, into which the ellipsoid has been squeezed.
struct Light {
  sphereFromView: mat3x4f,
  eyeInSphere: vec3f,
  // The eye's squared distance from the centre, less 1. Floats could not work it out near the ground.
  eyePower: f32,
  sunInSphere: vec3f,
  eyeHeightM: f32,
  sunInView: vec3f,
  // Illuminances and radiances have all been multiplied by this, to fit half floats.
  preExposure: f32,
  // How far under the globe a model may lie and still be drawn, in the same measure as eyePower.
  burialPower: f32,
  sunIlluminance: f32,
  sunRadiusRad: f32,
  radiusM: f32,
  // What a lamp of 1 shines with, and what the camera's own lamp makes of white.
  whiteRadiance: f32,
  hasGlobe: u32,
  hasGlobeMap: u32,
  globeMap: u32,
}

struct Layer {
  isBlended: u32,
  isFirst: u32,
}

struct Metering {
  // Zero to meter the scene.
  fixedExposure: f32,
  gain: f32,
  darkestKey: f32,
  // How far to move from the last frame's exposure, from 0 to 1.
  adaptation: f32,
}

struct Grade {
  whiteBalance: vec3f,
  // The slope of the tone curve through middle grey, in logarithms.
  contrast: f32,
}

struct Probe {
  // The bits of the least depth in sight, inverted.
  nearest: u32,
  // Of the pixel that was asked about. The draw counts from 1, and is zero where there is no model.
  draw: u32,
  feature: u32,
  depthM: f32,
}
