// A packed model is a list of 16-byte cells. Addresses count cells from its start.
//
// cluster   (vertices, indices, material, counts and flags) (centre) (half extent)
// indices   four triangles a cell, each three 10-bit numbers of the cluster's own vertices
// vertices  all of (position, octahedral normal), then all of (uv 0, sRGB colour, feature), then all of (uv 1)
// instance  three rows of partFromMesh, (feature)
// material  (base colour) (emissive, alpha cut-off) (metallic, roughness, normal scale, occlusion), then its maps
// map       (2x2 of textureFromUv) (its offset, size in texels) (first level, level count, flags)
// level     (first page, pages in a row, size in texels)
// page      (x, y, layer) of its first texel in the pool

const ROW_CELLS: u32 = 256u;
const CLUSTER_SHIFT: u32 = 7u;
const CLUSTER_SIZE: u32 = 128u;
const CLUSTER_CELLS: u32 = 3u;
const INSTANCE_CELLS: u32 = 4u;
const MATERIAL_CELLS: u32 = 3u;
const MAP_CELLS: u32 = 3u;

// A cluster's last word: eight bits of triangles or points, nine of vertices, then these.
const VERTEX_COUNT_SHIFT: u32 = 8u;
const IS_POINTS: u32 = 1u << 17u;
const IS_TWO_SIDED: u32 = 1u << 18u;
const IS_MASKED: u32 = 1u << 19u;
const IS_BLENDED: u32 = 1u << 20u;
const IS_UNLIT: u32 = 1u << 21u;
const HAS_ATTRIBUTES: u32 = 1u << 22u;
const HAS_SECOND_UV: u32 = 1u << 23u;
const HAS_COLORS: u32 = 1u << 24u;
// See glaze in shade.wgsl.
const IS_FACADE: u32 = 1u << 25u;
// One bit for each of the maps below.
const HAS_MAP_SHIFT: u32 = 27u;

const BASE_COLOR_MAP: u32 = 0u;
const EMISSIVE_MAP: u32 = 1u;
const METAL_ROUGHNESS_MAP: u32 = 2u;
const NORMAL_MAP: u32 = 3u;
const OCCLUSION_MAP: u32 = 4u;
const MAP_COUNT: u32 = 5u;

// A map's flags. Those for v are the ones for u, shifted by one.
const CLAMPS_U: u32 = 1u;
const MIRRORS_U: u32 = 4u;
const IS_NEAREST: u32 = 16u;
const USES_SECOND_UV: u32 = 32u;

// No octahedral normal packs to this, since -32768 is never written.
const NO_NORMAL: u32 = 0x80008000u;

const PAGE_TEXELS: u32 = 128u;
// With a border for bilinear filtering.
const PAGE_SIDE: u32 = 130u;
// Levels no larger than this share one page.
const TAIL_TEXELS: u32 = 64u;
