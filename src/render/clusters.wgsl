// Reads packed models. A visibility id is a cluster's id, then seven bits for one of its triangles or points.
#include "formats/packed_layout.wgsl"
#include "render/camera.wgsl"
#include "render/cell_place.wgsl"

@group(0) @binding(1) var cells: texture_2d_array<u32>;
@group(0) @binding(2) var<storage> draws: array<Draw>;

fn cell(address: u32) -> vec4u {
  return textureLoad(cells, cellPlace(address).xy, cellPlace(address).z, 0);
}

fn floatCell(address: u32) -> vec4f {
  return bitcast<vec4f>(cell(address));
}

// The ground's clusters come first.
fn isGround(id: u32) -> bool {
  return id != 0u && (id >> CLUSTER_SHIFT) < camera.groundEnd;
}

// What a cluster id stands for in this frame. Its addresses are absolute.
struct Owner {
  draw: u32,
  cluster: u32,
  // Zero if it is not instanced.
  instance: u32,
  model: u32,
}

struct Cluster {
  vertices: u32,
  indices: u32,
  material: u32,
  flags: u32,
}

fn clusterOf(owner: Owner) -> Cluster {
  let words = cell(owner.cluster);
  return Cluster(owner.model + words.x, owner.model + words.y, owner.model + words.z, words.w);
}

fn has(cluster: Cluster, flag: u32) -> bool {
  return (cluster.flags & flag) != 0u;
}

fn elementCount(cluster: Cluster) -> u32 {
  return cluster.flags & 255u;
}

fn vertexCount(cluster: Cluster) -> u32 {
  return (cluster.flags >> VERTEX_COUNT_SHIFT) & 511u;
}

// The addresses of a triangle's vertices, or of a point's three times.
fn cornersOf(cluster: Cluster, element: u32) -> vec3u {
  if has(cluster, IS_POINTS) {
    return vec3u(cluster.vertices + element);
  }
  let indices = cell(cluster.indices + element / 4u)[element % 4u];
  return cluster.vertices + ((vec3u(indices) >> vec3u(0u, 10u, 20u)) & vec3u(1023u));
}

// The rows of the transform, so it multiplies from the right.
fn viewFromMesh(owner: Owner) -> mat3x4f {
  let rows = mat3x4f(draws[owner.draw].viewFromPartX, draws[owner.draw].viewFromPartY, draws[owner.draw].viewFromPartZ);
  if owner.instance == 0u {
    return rows;
  }
  return mat4x4f(floatCell(owner.instance), floatCell(owner.instance + 1u), floatCell(owner.instance + 2u),
                 vec4f(0.0, 0.0, 0.0, 1.0)) * rows;
}

// Spelt out, so that a vertex rounds alike in every triangle that shares it.
fn toView(rows: mat3x4f, position: vec3f) -> vec3f {
  let axes = transpose(rows);
  return fma(axes[0], position.xxx, fma(axes[1], position.yyy, fma(axes[2], position.zzz, axes[3])));
}

fn isMirrored(rows: mat3x4f) -> bool {
  return dot(cross(rows[0].xyz, rows[1].xyz), rows[2].xyz) < 0.0;
}

fn pointSidePx(draw: u32, depthM: f32) -> f32 {
  return round(clamp(draws[draw].pointSpacingM * camera.focalPx / depthM, 1.0, draws[draw].pointLimitPx));
}

// Whether each pixel has to be asked about. See coverage.wgsl.
fn needsCoverage(owner: Owner, cluster: Cluster) -> bool {
  return has(cluster, IS_MASKED | IS_BLENDED) || draws[owner.draw].ditherFrom > 0.0 || draws[owner.draw].ditherTo < 1.0;
}
