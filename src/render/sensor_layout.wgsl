// What the CPU says of the camera's sensor. The build also makes these into C++.

const MAX_GLARE_LEVELS: u32 = 7u;
// Defocus looks for the widest blur in squares of this side, out to its limit.
const BLUR_TILE_PX: u32 = 16u;
const WIDEST_BLUR_PX: f32 = 32.0;

struct Metering {
  // Zero to meter the scene.
  fixedExposure: f32,
  gain: f32,
  // What the sunlight alone would set, seen from orbit.
  sunlitKey: f32,
  // How far to move from the last frame's exposure, from 0 to 1.
  adaptation: f32,
  // The least and greatest corners of the body that the picture is of, as shares of its size.
  subject: vec4f,
  // How far that body sets the exposure, from 0 to 1.
  subjectWeight: f32,
  subjectHighlight: f32,
  // How far the highlights set the exposure rather than the mean, from 0 to 1.
  highlightHeed: f32,
}

// How things have moved since the frame before.
struct Motion {
  // The rows that take a point of each body from this view's axes into that frame's. The last turns the sky.
  beforeFromNow: array<mat3x4f, 33>,
  // That frame's lens, in the picture's pixels.
  centrePx: vec2f,
  focalPx: f32,
}

// The picture, which may have another size than the frame that is drawn for it.
struct Film {
  sizePx: vec2u,
  centrePx: vec2f,
  focalPx: f32,
  // The least exposure that starlight is shown at.
  starExposure: f32,
  // This frame's share of the running mean.
  weight: f32,
  hasHistory: u32,
  // The radius of a point's blur in pixels, for each dioptre that it is out of focus.
  blurPxM: f32,
  // Zero to focus on the middle of the picture.
  focusM: f32,
  // The share of a frame's time that the shutter is open.
  shutter: f32,
}

const NEUTRAL_LOOK: u32 = 0u;
const SOFT_LOOK: u32 = 1u;
const ACES_LOOK: u32 = 2u;
const LINEAR_LOOK: u32 = 3u;

struct Grade {
  whiteBalance: vec3f,
  // The slope of the tone curve through middle grey, in logarithms.
  contrast: f32,
  look: u32,
  hasMarks: u32,
  // The shares of the light that the lens scatters, and that it reflects into ghosts.
  glare: f32,
  flare: f32,
  glareLevels: u32,
  // In a white pixel. Zero for no noise.
  electrons: f32,
  noiseSeed: u32,
  sharpening: f32,
}

const PLAIN_EDGES: u32 = 0u;
const FAST_EDGES: u32 = 1u;
const TRACED_EDGES: u32 = 2u;

struct Finish {
  edges: u32,
  // Whether this pass makes the picture itself, and so adds the dither, marks and caption.
  isLast: u32,
}

// The classes of a pixel's label.
const SKY_CLASS: u32 = 0u;
const BODY_CLASS: u32 = 1u;
const GROUND_CLASS: u32 = 2u;
const WATER_CLASS: u32 = 3u;
const ROCK_CLASS: u32 = 4u;
const MODEL_CLASS: u32 = 5u;
const POINT_CLASS: u32 = 6u;
// Above a label's class is the number of its draw, or of its body.
const CLASS_BITS: u32 = 3u;
