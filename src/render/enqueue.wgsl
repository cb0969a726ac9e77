#include "render/queues.wgsl"

@group(0) @binding(9) var<storage, read_write> counters: array<atomic<u32>>;
@group(0) @binding(10) var<storage, read_write> pieces: array<Piece>;

// The first of `count` slots. Counters run on past a full queue, which tells the CPU how much room to make.
fn reserve(queue: u32, count: u32) -> u32 {
  let slot = atomicAdd(&counters[batch.firstCounter + queue], count);
  if slot + count > batch.capacities[queue] {
    atomicStore(&counters[0], 1u);
  }
  return slot;
}
