// What the CPU says of a body's geology, and what it asks of it. The build also makes these into C++.

// A place is a point of the ellipsoid in whole units, of which this many make its longest radius.
const PLACE_RADIUS: f32 = 1073741824.0;
const MAX_PLATES: u32 = 20u;
// How far winding may move a river, in the width of its valley.
const MEANDER_REACH: f32 = 1.0;
// The least size of landform that a grid holds, in its cells. It holds those of twice that size in full.
const LEAST_CELLS: f32 = 2.0;
// The roughness whose octaves add up to slopes at the angle of repose.
const STEEPEST: f32 = 0.34;
// The roughness that fills its byte of a cover, where its square root is kept.
const ROUGHEST: f32 = 0.6;

// What `hasSea` may be, besides zero.
const FLOWING: u32 = 1u;
const MOLTEN: u32 = 2u;

// Shares are from 0 to 1, and zero leaves a landform out.
struct Recipe {
  // Their centres, and how each drifts.
  plates: array<vec4f, 20>,
  drifts: array<vec4f, 20>,
  // Turns a place into the way up.
  squeeze: vec3f,
  seed: u32,
  // Reflectances. `tint` is the ratio of one end of the crust's minerals to their middle.
  rock: vec3f,
  unitM: f32,
  tint: vec3f,
  // Set where there is no map, so the continents and all of the colours are invented too.
  isWhole: u32,
  sand: vec3f,
  isGiant: u32,
  dryPlants: vec3f,
  hasSea: u32,
  lushPlants: vec3f,
  plateCount: u32,
  // Of deep liquid, and what a metre of it takes from light.
  sea: vec3f,
  // The height of the largest landforms.
  reliefM: f32,
  seaExtinction: vec3f,
  // The value of the continents' noise at the shore, or at the edge of the plains of basalt.
  shore: f32,
  basalt: f32,
  // How much lower the poles lie.
  polarSeas: f32,
  // The sizes between which landforms are added.
  longestM: f32,
  shortestM: f32,
  // The slope of one octave of usual ground. Longer octaves than `kneeM` are gentler, and `grit` adds to the shortest.
  roughness: f32,
  kneeM: f32,
  grit: f32,
  erosion: f32,
  // The thickness of beds that weather into steps.
  terraceM: f32,
  // Of a surface that is saturated with craters. Air stops those under the least size.
  craters: f32,
  leastCraterM: f32,
  // Wider ones slump into flat floors and peaks.
  complexM: f32,
  cones: f32,
  iceRidges: f32,
  dunes: f32,
  rocks: f32,
  temperatureK: f32,
  frostK: f32,
  lapseKPerM: f32,
  rain: f32,
  life: f32,
  clouds: f32,
  // Half the width of a river's valley.
  valleyM: f32,
}

// Where geology is wanted.
struct Stake {
  x: i32,
  y: i32,
  z: i32,
  // Data holds what is larger than this, so only what is smaller is added.
  heldM: f32,
  roughness: f32,
}

const CRATER: u32 = 0u;
const SHIELD: u32 = 1u;
const MASSIF: u32 = 2u;
const PLAIN: u32 = 3u;
const RIVER: u32 = 4u;
const LAKE: u32 = 5u;
// Below the sea's level, but cut off from it.
const DRY_BASIN: u32 = 6u;

// A landform that the CPU places: from the catalogue, the seed or the drainage.
struct Landmark {
  centre: vec3i,
  kind: u32,
  // Where a river flows to.
  end: vec3i,
  // Nothing further than this from `centre` is changed.
  reachM: f32,
  // For a river these are at each end, and the radius is half its width.
  radiiM: vec2f,
  // The top of a mountain, or the level of water.
  heightsM: vec2f,
  // How far a river may raise hollows to hold itself, at each end.
  banks: vec2f,
  // Of a crater, from 0 to 1.
  age: f32,
  rays: f32,
}

// Stakes on one grid, and the landmarks near them.
struct SculptJob {
  firstStake: u32,
  stakeCount: u32,
  firstLandmark: u32,
  landmarkCount: u32,
  cellM: f32,
  wantsLook: u32,
}

// The answer at one stake. Heights are what to add to the data's.
struct Sculpted {
  surfaceM: f32,
  waterDepthM: f32,
  // As cover.wgsl packs it. For a look: sRGB reflectance with the share of cloud, and nothing.
  cover: vec2u,
}
