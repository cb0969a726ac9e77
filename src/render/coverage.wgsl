#include "render/hit.wgsl"

// Blended surfaces this opaque count as solid, so that they hide things and have a depth.
const SOLID_ALPHA = 0.99;

// Whether a triangle is there at a pixel inside it, given its alpha and any cross-fade between levels.
fn covers(id: u32, pixel: vec2u, shadowLevel: u32, isBlendedLayer: bool) -> bool {
  let owner = owners[id >> CLUSTER_SHIFT];
  let threshold = dither(pixel);
  if threshold < draws[owner.draw].ditherFrom || threshold >= draws[owner.draw].ditherTo {
    return false;
  }
  if !has(clusterOf(owner), IS_MASKED | IS_BLENDED) {
    return true;
  }
  var hit = hitAt(id, pixel);
  if camera.drawsShadows != 0u {
    let first = inShadowLevel(shadowLevel, inLight(toView(hit.rows, floatCell(hit.corners.x).xyz)));
    let sides = mat2x2f(inLight(hit.sides[0]).xy, inLight(hit.sides[1]).xy) * camera.shadowLevels[shadowLevel].w;
    let inverse = mat2x2f(sides[1].y, -sides[0].y, -sides[1].x, sides[0].x) * (1.0 / determinant(sides));
    hit.weights = Footprint(saturate(inverse * (vec2f(pixel) - camera.centrePx - first.xy)), inverse[0], inverse[1]);
  }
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
