// What the CPU says of the ground. The build also makes these into C++.

const PATCH_CELLS: u32 = 64u;
// Of its samples, which have a border.
const PATCH_SIDE: u32 = 67u;
const PATCH_TEXELS: u32 = 256u;
// A cluster is a square of cells, with vertices of its own.
const BLOCK_CELLS: u32 = 8u;
const BLOCK_VERTICES: u32 = 81u;
const PATCH_CLUSTERS: u32 = 64u;
// In the heap of cells: its clusters, then their vertices.
const PATCH_HEAP_CELLS: u32 = PATCH_CLUSTERS * (3u + BLOCK_VERTICES);

// A patch's cover is two squares of a texture, side by side.
const COVER_SIDE: u32 = 65u;
const COVERS_IN_ROW: u32 = 63u;
const NO_COVER: u32 = 0xffffffffu;

// A rock has a square of this many cells of its own level. A patch has slots for its own and for its ancestors'.
const ROCK_CELLS: u32 = 4u;
const ROCK_LEVELS: u32 = 6u;
const ROCK_SLOTS: u32 = 342u;
// These take one cluster. The rest are boulders.
const SMALL_ROCK_SLOTS: u32 = 320u;
const BOULDER_CLUSTERS: u32 = 8u;
const ROCK_SHAPES: u32 = 12u;
// Of one shape: three small meshes, and a boulder.
const ROCK_CLUSTERS: u32 = 3u + BOULDER_CLUSTERS;

struct GroundPatch {
  // On the cube: its first vertex, and the step to the next in each direction.
  corner: vec3i,
  // The places of that vertex among the samples, for itself and for its parent.
  firstSample: u32,
  alongX: vec3i,
  parentSample: u32,
  alongY: vec3i,
  // As ChosenPatch's: `coarser`, then `finer` from bit 16.
  seams: u32,
  // Imagery and overlay, then its parent's.
  pictures: vec4u,
  // Where it starts in its pictures and in its parent's.
  pictureOrigins: vec4f,
  // How far across them one cell is.
  pictureSteps: vec2f,
  morphM: vec2f,
  // The slots of its cover, and then of its ancestors'.
  covers: vec4u,
  olderCovers: vec4u,
  // Along and across its face, and then its face and level as one number.
  number: vec2u,
  name: u32,
  // A bit for each generation that has rocks.
  rocky: u32,
  rockCellM: f32,
  // The size of cell that its landforms suit, and whether its parent's is larger.
  cellM: f32,
  holdsMore: u32,
}

// A point c of the cube is at stretch * c / sqrt(dot(c, squeeze * c)) on the ellipsoid. Vertices are made relative to
// the eye, in axes that are level there.
struct Ground {
  levelFromBody: mat3x4f,
  // The point of the cube under the eye.
  foot: vec3i,
  eyeHeightM: f32,
  stretch: vec3f,
  // The address of the first patch's clusters.
  firstCell: u32,
  squeeze: vec3f,
  // Of the triangles that all clusters share.
  indexAddress: u32,
  // From the eye to where `foot` and `eyeHeightM` put it, after their rounding.
  roundingM: vec3f,
  // Always 3. A loop that no compiler can unroll works each vertex out with the same instructions.
  versions: u32,
  // How much the mesh's slopes count. They fade in from afar.
  slopeWeight: f32,
  // Pixels this wide take their slopes from the relief map instead. Zero to add the two.
  reliefTexelM: f32,
  colorTexelM: f32,
  // Turns imagery, which is made to be shown, into albedo.
  imageryGain: f32,
  // 1 on a body with wind, and on the Earth.
  fines: f32,
  life: f32,
  // The address of the first rock's instance.
  firstRock: u32,
  focalPx: f32,
  // `foot` as the geology has it.
  footPlace: vec3i,
  hasGeology: u32,
}
