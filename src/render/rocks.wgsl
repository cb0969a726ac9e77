// Seats rocks on the triangles that are drawn: a thread for each slot of each patch. A rock belongs to one level of the
// ground, whose cells are about its size. Finer patches take over their ancestors' rocks, so none moves or pops.
#include "formats/packed_layout.wgsl"
#include "render/ground_cover.wgsl"
#include "render/made_cells.wgsl"

// The patches that have rocks.
@group(0) @binding(11) var<storage> stony: array<u32>;

// An empty slot is left far under the ground.
const NO_ROCK = mat3x4f(vec4f(), vec4f(), vec4f(0.0, 0.0, 0.0, -1e9));

fn rockChance(soil: Soil, radiusM: f32) -> f32 {
  let clear = (1.0 - sandOf(soil)) * (1.0 - smoothstep(0.2, 0.5, soil[0].w)) * (1.0 - 0.9 * lifeOf(soil));
  let usual = recipe.rocks * (0.15 + 1.5 * roughnessOf(soil)) * min(0.16 / radiusM, 1.0);
  return clear * (usual + 0.8 * soil[0].x * soil[0].x * min(0.8 / radiusM, 1.0));
}

fn turnOf(dice: vec3f) -> mat3x3f {
  let z = 2.0 * dice.x - 1.0;
  let axis = vec3f(sqrt(1.0 - z * z) * vec2f(cos(TURN * dice.y), sin(TURN * dice.y)), z);
  let first = normalize(cross(axis, vec3f(cos(TURN * dice.z), sin(TURN * dice.z), 0.37)));
  return mat3x3f(first, cross(axis, first), axis);
}

@compute @workgroup_size(ROCK_SLOTS / 2u)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let it = patches[stony[thread.y]];
  // Each generation has a quarter of the last one's slots, down to one.
  var generation = 0u;
  var slot = thread.x;
  var side = PATCH_CELLS / ROCK_CELLS;
  for (; slot >= side * side; generation++) {
    slot -= side * side;
    side = max(side / 2u, 1u);
  }
  let slotCells = ROCK_CELLS << generation;
  let first = it.number * PATCH_CELLS + vec2u(slot % side, slot / side) * slotCells;
  let number = first / slotCells;
  let seed = scramble(vec4u(number.x * 0x8da6b343u + number.y * 0xd8163841u + (it.name - generation) * 0xcb1ab31fu + recipe.seed)).x;
  let dice = diceOf(seed);
  let at = dice.xy * f32(slotCells) - vec2f(first % slotCells) + vec2f(first % PATCH_CELLS);
  let radiusM = it.rockCellM * f32(1u << generation) * 0.7 * inverseSqrt(4.0 - 3.0 * dice.z);

  var rows = NO_ROCK;
  var mesh = 0u;
  let isBoulder = thread.x >= SMALL_ROCK_SLOTS;
  let cover = select(it.covers[generation % 4u], it.olderCovers[generation % 4u], generation >= 4u);
  if ((it.rocky >> generation) & 1u) != 0u && all(at >= vec2f(0.0)) && all(at < vec2f(f32(PATCH_CELLS))) &&
     dice.w < rockChance(soilIn(cover, inAncestor(it, at, generation)), radiusM) {
    let onCube = it.corner + vec3i(round(vec3f(it.alongX) * at.x + vec3f(it.alongY) * at.y));
    let cell = vec2i(at);
    let distanceM = length(fromEyeM(onCube, sampleAt(it.firstSample, cell).x));
    // The cell's two triangles share its first and last corners.
    let part = at - vec2f(cell);
    let between = cell + select(vec2i(0, 1), vec2i(1, 0), part.x > part.y);
    let heightsM = mat3x2f(morphedSample(it, cell, distanceM), morphedSample(it, between, distanceM), morphedSample(it, cell + 1, distanceM)) *
                   vec3f(1.0 - max(part.x, part.y), abs(part.x - part.y), min(part.x, part.y));
    // The smallest grow as the patch does from its parent.
    let sizeM = radiusM * select(1.0, 1.0 - morphAt(it.morphM, distanceM), generation == 0u);
    if heightsM.y < 0.0 && sizeM > 0.01 * radiusM {
      let more = diceOf(seed + 1u);
      let up = normalize(vec3f(onCube));
      let turn = turnOf(more.xyz);
      // From a block to a slab, which lies flat and is partly buried.
      let squash = 0.5 * more.w;
      let axes = (turn - mat3x3f(up * dot(turn[0], up), up * dot(turn[1], up), up * dot(turn[2], up)) * squash) * (1.25 * sizeM);
      let centreM = fromEyeM(onCube, heightsM.x + 0.3 * sizeM * (1.0 - squash) * fract(17.0 * more.w));
      rows = transpose(mat4x3f(inLevel(axes[0] * 1.2), inLevel(axes[1]), inLevel(axes[2] * 0.85), inLevel(centreM)));
      let radiusPx = sizeM * ground.focalPx / distanceM;
      mesh = seed % ROCK_SHAPES * ROCK_CLUSTERS + select(u32(radiusPx > 3.0) + u32(radiusPx > 9.0), 3u, isBoulder);
    }
  }
  let address = ground.firstRock + (thread.y * ROCK_SLOTS + thread.x) * INSTANCE_CELLS;
  for (var row = 0u; row < 3u; row++) {
    storeCell(address + row, bitcast<vec4u>(rows[row]));
  }
  storeCell(address + 3u, vec4u(stony[thread.y], mesh * CLUSTER_CELLS, pack2x16unorm(at / f32(PATCH_CELLS)), seed));
}
