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
  // How much of each deposit the body has, from 0 to 1.
  basalt: f32,
  fines: f32,
  evaporite: f32,
  life: f32,
  volatiles: f32,
  reliefM: f32,
}
