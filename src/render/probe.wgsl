// Answers the CPU's questions about a frame: how near the nearest thing is, and what one pixel shows.
#include "render/hit.wgsl"

@group(0) @binding(10) var<uniform> pixel: vec2u;
@group(0) @binding(11) var<storage> ids: array<u32>;
@group(0) @binding(13) var depthsM: texture_2d<u32>;
@group(0) @binding(14) var<storage, read_write> probe: Probe;

var<workgroup> nearest: atomic<u32>;

@compute @workgroup_size(16, 16)
fn main(@builtin(local_invocation_id) lane: vec3u) {
  atomicStore(&nearest, 0u);
  workgroupBarrier();
  let sampled = textureLoad(depthsM, (lane.xy * 2u + 1u) * camera.sizePx / 32u, 0).x;
  if sampled != 0u {
    atomicMax(&nearest, ~sampled);
  }
  workgroupBarrier();
  if all(lane == vec3u(0u)) {
    probe = Probe(atomicLoad(&nearest), 0u, NO_FEATURE, bitcast<f32>(textureLoad(depthsM, pixel, 0).x));
    let id = ids[pixelIndex(pixel)];
    if id != 0u {
      probe.draw = owners[id >> CLUSTER_SHIFT].draw + 1u;
      probe.feature = featureOf(id);
    }
  }
}
