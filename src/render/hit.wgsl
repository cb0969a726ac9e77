// Rebuilds the point of a model that a pixel sees from the pixel's id, with analytic derivatives.
#include "render/pages.wgsl"

@group(0) @binding(3) var<storage> owners: array<Owner>;

struct Hit {
  owner: Owner,
  cluster: Cluster,
  corners: vec3u,
  rows: mat3x4f,
  packedNormals: vec3u,
  // The triangle's sides from its first corner, in the view's frame.
  sides: mat2x3f,
  // The weights of the second and third corners.
  weights: Footprint,
}

fn hitAt(id: u32, pixel: vec2u) -> Hit {
  var hit: Hit;
  hit.owner = owners[id >> CLUSTER_SHIFT];
  hit.cluster = clusterOf(hit.owner);
  hit.corners = cornersOf(hit.cluster, id % CLUSTER_SIZE);
  hit.rows = viewFromMesh(hit.owner);
  let a = cell(hit.corners.x);
  let b = cell(hit.corners.y);
  let c = cell(hit.corners.z);
  hit.packedNormals = vec3u(a.w, b.w, c.w);
  let first = bitcast<vec3f>(a.xyz);
  hit.sides = mat2x3f(vec4f(bitcast<vec3f>(b.xyz) - first, 0.0) * hit.rows,
                      vec4f(bitcast<vec3f>(c.xyz) - first, 0.0) * hit.rows);

  // Each weight is a ratio of two linear functions of the ray, which holds behind the near plane too.
  let origin = toView(hit.rows, first);
  let ray = rayThrough(pixel);
  let normal = cross(hit.sides[0], hit.sides[1]);
  let facing = dot(ray, normal);
  if abs(facing) > 1e-30 {
    let numerators = mat2x3f(cross(hit.sides[1], origin), cross(origin, hit.sides[0])) * (1.0 / facing);
    let weights = ray * numerators;
    let slopes = transpose(numerators);
    // Snapping can put a pixel just outside its triangle.
    let inside = saturate(weights);
    hit.weights = Footprint(inside / max(inside.x + inside.y, 1.0),
                            (slopes[0] - weights * (normal.x / facing)) / camera.focalPx,
                            (slopes[1] - weights * (normal.y / facing)) / camera.focalPx);
  }
  return hit;
}

fn unpackNormal(word: u32) -> vec3f {
  let flat = unpack2x16snorm(word);
  let z = 1.0 - abs(flat.x) - abs(flat.y);
  return normalize(vec3f(flat + select(vec2f(1.0), vec2f(-1.0), flat > vec2f(0.0)) * saturate(-z), z));
}

fn cornerWeights(hit: Hit) -> vec3f {
  return vec3f(1.0 - hit.weights.at.x - hit.weights.at.y, hit.weights.at);
}

// Columns are how a map's coordinates change along the two sides, then their value at the first corner.
fn uvAxes(hit: Hit, map: u32) -> mat3x2f {
  let isSecond = (cell(map + 2u).z & USES_SECOND_UV) != 0u;
  if !has(hit.cluster, select(HAS_ATTRIBUTES, HAS_SECOND_UV, isSecond)) {
    return mat3x2f();
  }
  let at = hit.corners + vertexCount(hit.cluster) * select(1u, 2u, isSecond);
  let first = floatCell(at.x).xy;
  return mat3x2f(floatCell(at.y).xy - first, floatCell(at.z).xy - first, first);
}

fn hasMap(hit: Hit, slot: u32) -> bool {
  return has(hit.cluster, 1u << (HAS_MAP_SHIFT + slot));
}

fn mapAddress(hit: Hit, slot: u32) -> u32 {
  return hit.cluster.material + MATERIAL_CELLS + slot * MAP_CELLS;
}

fn mapFootprint(hit: Hit, map: u32) -> Footprint {
  let axes = uvAxes(hit, map);
  return transformFootprint(map, Footprint(axes * vec3f(hit.weights.at, 1.0), axes * vec3f(hit.weights.alongX, 0.0),
                                           axes * vec3f(hit.weights.alongY, 0.0)));
}

fn vertexColor(address: u32) -> vec4f {
  let code = unpack4x8unorm(cell(address).z);
  let linear = select(pow((code.rgb + 0.055) / 1.055, vec3f(2.4)), code.rgb / 12.92, code.rgb <= vec3f(0.04045));
  return vec4f(linear, code.a);
}

// The base colour without its map.
fn tintAt(hit: Hit) -> vec4f {
  let factor = floatCell(hit.cluster.material);
  if !has(hit.cluster, HAS_COLORS) {
    return factor;
  }
  let at = hit.corners + vertexCount(hit.cluster);
  return factor * (mat3x4f(vertexColor(at.x), vertexColor(at.y), vertexColor(at.z)) * cornerWeights(hit));
}

const NO_FEATURE = 0xffffffffu;

fn featureOf(id: u32) -> u32 {
  let owner = owners[id >> CLUSTER_SHIFT];
  let cluster = clusterOf(owner);
  if owner.instance != 0u && cell(owner.instance + 3u).x != NO_FEATURE {
    return cell(owner.instance + 3u).x;
  }
  if !has(cluster, HAS_ATTRIBUTES) {
    return NO_FEATURE;
  }
  return cell(cornersOf(cluster, id % CLUSTER_SIZE).x + vertexCount(cluster)).w;
}
