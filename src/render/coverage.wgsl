#include "render/hit.wgsl"

// Blended surfaces this opaque count as solid, so that they hide things and have a depth.
const SOLID_ALPHA = 0.99;

// Whether a triangle is there at a pixel inside it, given its alpha and any cross-fade between levels.
fn covers(id: u32, pixel: vec2u, isBlendedLayer: bool) -> bool {
  let owner = owners[id >> CLUSTER_SHIFT];
  let threshold = dither(pixel);
  if threshold < draws[owner.draw].ditherFrom || threshold >= draws[owner.draw].ditherTo {
    return false;
  }
  if !has(clusterOf(owner), IS_MASKED | IS_BLENDED) {
    return true;
  }
  let hit = hitAt(id, pixel);
  var alpha = tintAt(hit).a;
  if hasMap(hit, BASE_COLOR_MAP) {
    let map = mapAddress(hit, BASE_COLOR_MAP);
    alpha *= sampleMap(owner.model, map, mapFootprint(hit, map), true).a;
  }
  if has(hit.cluster, IS_MASKED) {
    return alpha >= floatCell(hit.cluster.material + 1u).w;
  }
  return select(alpha >= SOLID_ALPHA, alpha > 0.004 && alpha < SOLID_ALPHA, isBlendedLayer);
}
