// What the CPU hands to the passes. The build also makes these into C++.

// Screen positions are whole numbers of this fraction of a pixel.
const SUBPIXELS: i32 = 256;
// The groups of passes that take a thread a pixel.
const PIXEL_GROUP_WIDTH: u32 = 8u;
const PIXEL_GROUP_HEIGHT: u32 = 16u;
// In cd/m²: what a lamp of 1 shines with, and what the camera's own lamp makes of white. It is about that of white
// paper in open shade, so that what glows shows by day as its author saw it.
const WHITE_RADIANCE: f32 = 8192.0;

// The shadow clipmap's levels are nested boxes along the light, each twice as wide as the one before.
const MAX_SHADOW_LEVELS: u32 = 14u;
// A level's number goes in the top bits of a listed cluster, and of a record's place.
const LEVEL_SHIFT: u32 = 28u;
// A level's depth, in its widths.
const SHADOW_DEPTH: f32 = 256.0;
// Only the squares that a frame reads are drawn. Each row of them is a mask of bits, with one mask of each kind.
const SHADOW_PAGE: u32 = 64u;
const SHADOW_ROWS: u32 = 24u;
const SHADOW_MASK_WORDS: u32 = MAX_SHADOW_LEVELS * SHADOW_ROWS;
const SHADOW_MASKS: u32 = 3u;
// The furthest that a lookup strays, in texels.
const SHADOW_REACH: f32 = 12.0;

struct Camera {
  // Into axes with z along the key light.
  lightFromView: mat3x4f,
  // In those axes: the middle of the face that is towards the light, then texels for each metre.
  shadowLevels: array<vec4f, 14>,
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
  groundEnd: u32,
  shadowLevelCount: u32,
  shadowSide: u32,
  // Set while the rasteriser draws the shadow levels, which then lie one after another in its buffer.
  drawsShadows: u32,
  // Moves the patterns of noise on from one sample or frame to the next.
  noiseStep: u32,
  // The share of a pixel's width that its textures are not filtered over, since later samples fill it in.
  unfilteredShare: f32,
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

struct Layer {
  isBlended: u32,
  isFirst: u32,
}

struct Probe {
  // The bits of the least depth in sight, inverted.
  nearest: u32,
  // Of the pixel that was asked about. The draw counts from 1, and is zero where there is no model.
  draw: u32,
  feature: u32,
  depthM: f32,
}
