// For each place, the craters of the ladder that it lies in: each adds the inverse of its area, in its bin of sizes.
#include "render/geology/craters.wgsl"

// Each is half of a doubling, from 4 m.
const BINS = 20u;

@group(0) @binding(0) var<storage> stakes: array<Stake>;
@group(0) @binding(1) var<storage, read_write> perM2: array<array<f32, BINS>>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let place = vec3i(stakes[thread.x].x, stakes[thread.x].y, stakes[thread.x].z);
  for (var shift = shiftUnder(4.0); shift <= shiftUnder(3e4); shift++) {
    for (var layer = 0u; layer < CRATER_LATTICES; layer++) {
      let lattice = latticeAt(place, shift, 1u + layer);
      for (var near = sownNear(lattice); near != 0u; near &= near - 1u) {
        let crater = sownAt(lattice, firstTrailingBit(near), normalize(vec3f(place)));
        let radiusM = craterRadius(crater) * cellSizeM(shift);
        let bin = 2.0 * log2(radiusM / 2.0);
        if length(crater.fromCentre) < craterRadius(crater) && bin >= 0.0 && bin < f32(BINS) {
          perM2[thread.x][u32(bin)] += crater.presence / (0.5 * TURN * radiusM * radiusM);
        }
      }
    }
  }
}
