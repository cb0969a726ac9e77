// From a cluster's id to its owner and its box, for the passes that make lists of clusters.
#include "gpu/grid.wgsl"
#include "render/clusters.wgsl"

struct List {
  count: atomic<u32>,
  clusters: array<u32>,
}

@group(0) @binding(11) var<storage, read_write> owners: array<Owner>;
@group(0) @binding(12) var<storage, read_write> list: List;

struct Box {
  centre: vec3f,
  axes: mat3x3f,
  // More than the rounding of any vertex inside.
  slackM: f32,
}

fn drawOf(id: u32) -> u32 {
  var low = 0u;
  for (var high = camera.drawCount; high - low > 1u;) {
    let middle = (low + high) / 2u;
    if draws[middle].firstCluster <= id {
      low = middle;
    } else {
      high = middle;
    }
  }
  return low;
}

fn boxInView(owner: Owner) -> Box {
  let rows = viewFromMesh(owner);
  let centre = floatCell(owner.cluster + 1u).xyz;
  let half = floatCell(owner.cluster + 2u).xyz;
  let axes = transpose(rows);
  let largest = mat4x3f(abs(axes[0]), abs(axes[1]), abs(axes[2]), abs(axes[3])) * vec4f(abs(centre) + half, 1.0);
  return Box(toView(rows, centre), mat3x3f(axes[0] * half.x, axes[1] * half.y, axes[2] * half.z),
             1e-6 * max(largest.x, max(largest.y, largest.z)));
}

// The greatest dot product of `direction` with a point of the box.
fn reach(box: Box, direction: vec3f) -> f32 {
  return dot(box.centre, direction) + dot(abs(direction * box.axes) + abs(direction) * box.slackM, vec3f(1.0));
}

fn ownerOf(id: u32) -> Owner {
  let index = drawOf(id);
  let draw = draws[index];
  let within = id - draw.firstCluster;
  let instance = draw.model + draw.instanceAddress + within / draw.clusterCount * INSTANCE_CELLS;
  var cluster = draw.model + draw.clusterAddress + within % draw.clusterCount * CLUSTER_CELLS;
  if draw.instanceAddress != 0u && id < camera.groundEnd {
    // A rock picks its own mesh.
    cluster += cell(instance + 3u).y;
  }
  return Owner(index, cluster, select(instance, 0u, draw.instanceAddress == 0u), draw.model);
}
