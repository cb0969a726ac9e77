// From a pixel of the ground to its point of a patch.
#include "render/hit.wgsl"
#include "render/patch_grid.wgsl"

struct Spot {
  // In cells.
  place: Footprint,
  normal: vec3f,
  // The surface's height and the water's depth.
  heightsM: vec2f,
}

fn spotOf(hit: Hit, it: GroundPatch, cluster: u32, distanceM: f32) -> Spot {
  let corners = hit.corners - hit.cluster.vertices;
  let weights = cornerWeights(hit);
  var places: mat3x2f;
  var spot: Spot;
  for (var i = 0; i < 3; i++) {
    let at = gridVertex(it.seams, cluster, corners[i]);
    spot.heightsM += weights[i] * morphedSample(it, at, distanceM);
    spot.normal += weights[i] * unpackNormal(hit.packedNormals[i]);
    places[i] = vec2f(at);
  }
  let sides = mat2x2f(places[1] - places[0], places[2] - places[0]);
  spot.place = Footprint(places * weights, sides * hit.weights.alongX, sides * hit.weights.alongY);
  spot.normal = normalize(vec4f(spot.normal, 0.0) * ground.levelFromBody);
  return spot;
}
