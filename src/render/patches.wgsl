// Makes the chosen patches into clusters, as a model's: a group a cluster and a thread a vertex. A position depends on
// the vertex's whole coordinates and its height, and not on its patch, so neighbours agree on it to the last bit.
#include "formats/packed_layout.wgsl"
#include "render/made_cells.wgsl"
#include "render/patch_grid.wgsl"

var<workgroup> positionsM: array<vec3f, BLOCK_VERTICES>;
var<workgroup> rowBoundsM: array<mat2x3f, BLOCK_CELLS + 1u>;

// From one vertex to the next, along the ellipsoid and then up.
fn tangentM(point: vec3f, step: vec3f, heightM: f32, riseM: f32) -> vec3f {
  let squeezed = ground.squeeze * point;
  let size = inverseSqrt(vec2f(dot(point, squeezed), dot(point, point)));
  return ground.stretch * (step - point * (dot(squeezed, step) * size.x * size.x)) * size.x +
         (step - point * (dot(point, step) * size.y * size.y)) * (heightM * size.y) + point * (riseM * size.y);
}

// By central differences. `cells` is 2 for the parent's grid.
fn normalAt(it: GroundPatch, first: u32, at: vec2i, onCube: vec3i, cells: f32, heightM: f32) -> vec3f {
  let point = vec3f(onCube) * PER_CUBE_HALF;
  let scale = 2.0 * cells * PER_CUBE_HALF;
  let risesM = vec2f(sampleAt(first, at + vec2i(1, 0)).x - sampleAt(first, at - vec2i(1, 0)).x,
                     sampleAt(first, at + vec2i(0, 1)).x - sampleAt(first, at - vec2i(0, 1)).x);
  return normalize(cross(tangentM(point, vec3f(it.alongX) * scale, heightM, risesM.x),
                         tangentM(point, vec3f(it.alongY) * scale, heightM, risesM.y)));
}

fn packNormal(normal: vec3f) -> u32 {
  let flat = normal.xy / dot(abs(normal), vec3f(1.0));
  let folded = (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat >= vec2f(0.0));
  return pack2x16snorm(select(flat, folded, normal.z < 0.0));
}

@compute @workgroup_size(BLOCK_VERTICES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) vertex: u32) {
  let it = patches[group.y];
  let at = gridVertex(it.seams, group.x, vertex);
  let parents = parentVertices(at);
  // Its own version, and then the two of its parent that it morphs between.
  var own: mat2x3f;
  var before: mat2x3f;
  var after: mat2x3f;
  var morph = 0.0;
  for (var version = 0u; version < ground.versions; version++) {
    let cells = select(2, 1, version == 0u);
    let first = select(it.parentSample, it.firstSample, version == 0u);
    let place = select(select(parents.zw, parents.xy, version == 1u), at, version == 0u);
    let onCube = it.corner + (it.alongX * place.x + it.alongY * place.y) * cells;
    let heightM = sampleAt(first, place).x;
    after = mat2x3f(inLevel(fromEyeM(onCube, heightM)),
                    normalAt(it, first, place, onCube, f32(cells), heightM));
    if version == 0u {
      own = after;
      morph = vertexMorph(it, at, length(own[0]));
      if morph == 0.0 {
        break;
      }
    } else if version == 1u {
      before = after;
    }
  }
  let parentM = 0.5 * (before[0] + after[0]);
  let positionM = select(select(mix(own[0], parentM, morph), parentM, morph == 1.0), own[0], morph == 0.0);
  let normal = mix(own[1], 0.5 * (before[1] + after[1]), morph);

  let first = ground.firstCell + group.y * PATCH_HEAP_CELLS;
  let vertices = first + PATCH_CLUSTERS * CLUSTER_CELLS + group.x * BLOCK_VERTICES;
  storeCell(vertices + vertex, vec4u(bitcast<vec3u>(positionM), packNormal(inLevel(normal))));

  positionsM[vertex] = positionM;
  workgroupBarrier();
  if vertex <= BLOCK_CELLS {
    var boundsM = mat2x3f(positionM, positionM);
    for (var i = vertex; i < BLOCK_VERTICES; i += BLOCK_CELLS + 1u) {
      boundsM = mat2x3f(min(boundsM[0], positionsM[i]), max(boundsM[1], positionsM[i]));
    }
    rowBoundsM[vertex] = boundsM;
  }
  workgroupBarrier();
  if vertex == 0u {
    var boundsM = rowBoundsM[0];
    for (var i = 1u; i <= BLOCK_CELLS; i++) {
      boundsM = mat2x3f(min(boundsM[0], rowBoundsM[i][0]), max(boundsM[1], rowBoundsM[i][1]));
    }
    let cluster = first + group.x * CLUSTER_CELLS;
    storeCell(cluster, vec4u(vertices, ground.indexAddress, 0u, CLUSTER_SIZE | (BLOCK_VERTICES << VERTEX_COUNT_SHIFT)));
    storeCell(cluster + 1u, bitcast<vec4u>(vec4f(0.5 * (boundsM[0] + boundsM[1]), 0.0)));
    storeCell(cluster + 2u, bitcast<vec4u>(vec4f(0.5 * (boundsM[1] - boundsM[0]), 0.0)));
  }
}
