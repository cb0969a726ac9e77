// Lists the seen clusters in the order of their ids, so that the depth test breaks ties alike in every run.
#include "formats/packed_layout.wgsl"
#include "render/camera.wgsl"

@group(0) @binding(10) var<storage> seen: array<u32>;
// A cluster's id, then one bit that is set for its second copy.
@group(0) @binding(11) var<storage, read_write> copies: array<u32>;
@group(0) @binding(12) var<storage, read_write> drawArguments: vec4u;

const LANES = 256u;

var<workgroup> totals: array<u32, LANES>;

@compute @workgroup_size(LANES)
fn main(@builtin(local_invocation_index) lane: u32) {
  let share = camera.clusterEnd / LANES + 1u;
  let first = 1u + lane * share;
  let end = min(first + share, camera.clusterEnd);
  var total = 0u;
  for (var id = first; id < end; id++) {
    total += seen[id];
  }
  totals[lane] = total;
  workgroupBarrier();
  var slot = 0u;
  for (var before = 0u; before < lane; before++) {
    slot += totals[before];
  }
  for (var id = first; id < end; id++) {
    for (var copy = 0u; copy < seen[id]; copy++) {
      copies[slot] = id * 2u + copy;
      slot++;
    }
  }
  if lane == LANES - 1u {
    drawArguments = vec4u(3u * CLUSTER_SIZE, slot, 0u, 0u);
  }
}
