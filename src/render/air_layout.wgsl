// What the CPU says of a body's air, and the shapes of its tables. The build also makes these into C++.

// Each air has a slot: a band of rows in these two tables, which change only when the air does.
const MAX_AIRS: u32 = 10u;
const COLUMNS_WIDTH: u32 = 128u;
const COLUMNS_ROWS: u32 = 48u;
const DIFFUSE_WIDTH: u32 = 48u;
const DIFFUSE_ROWS: u32 = 24u;
const DIFFUSE_BLOCKS: u32 = 4u;
// Keeps the day's logarithms near zero, where half floats are finest.
const DIFFUSE_UNIT: f32 = 0.03125;

// The sky table is three blocks wide and two high. Its slices are those of the active body by the Sun and by its other
// light, and then one for each slot.
const SKY_BLOCK: u32 = 48u;
const SKY_SLICES: u32 = 32u;

// Powers of two, so that a coordinate is exact and filtering takes nothing from what lies in the next slot.
const COLUMNS_HEIGHT: u32 = 512u;
const DIFFUSE_HEIGHT: u32 = 256u;
const SKY_DEPTH: u32 = 128u;

struct Air {
  // Its columns are molecules, aerosol and absorber, where each is densest.
  extinctionPerM: mat3x4f,
  aerosolAlbedo: vec3f,
  topM: f32,
  asymmetry: vec3f,
  radiusM: f32,
  aureole: vec3f,
  slot: u32,
  groundAlbedo: vec3f,
  // Of the molecules and the aerosol. Then the absorber's middle and half its depth.
  heightsM: vec4f,
  nightglow: vec3f,
}

// One round of a slot's two tables.
struct AirJob {
  body: u32,
  order: u32,
  directions: u32,
}

// One view of the sky.
struct SkyJob {
  body: u32,
  firstSlice: u32,
  eyeHeightM: f32,
  cosZenith: f32,
}
