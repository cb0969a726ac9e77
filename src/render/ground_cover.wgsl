// The cover of patches, and the landforms that are too small for their meshes.
#include "render/bilinear.wgsl"
#include "render/geology/cover.wgsl"
#include "render/geology/craters.wgsl"
#include "render/geology/relief.wgsl"
#include "render/patch_grid.wgsl"

@group(0) @binding(15) var covers: texture_2d<f32>;

// The least landform that is shaded, in pixels.
const LEAST_PIXELS = 1.8;

// `at` is in the cells of the patch that has the slot.
fn soilIn(slot: u32, at: vec2f) -> Soil {
  if slot == NO_COVER {
    return PLAIN_SOIL;
  }
  // Filters weigh in 256ths. Any finer part would round by the slot's place, which follows the order of arrival.
  let texel = vec2f(vec2u(slot % COVERS_IN_ROW * 2u, slot / COVERS_IN_ROW) * COVER_SIDE) + round(at * 256.0) / 256.0 + 0.5;
  let perTexel = 1.0 / vec2f(textureDimensions(covers));
  return Soil(textureSampleLevel(covers, bilinear, texel * perTexel, 0.0),
              textureSampleLevel(covers, bilinear, (texel + vec2f(f32(COVER_SIDE), 0.0)) * perTexel, 0.0));
}

// A point of a patch, in the cells of its ancestor of that generation.
fn inAncestor(it: GroundPatch, at: vec2f, generation: u32) -> vec2f {
  return (vec2f((it.number & vec2u((1u << generation) - 1u)) * PATCH_CELLS) + at) / f32(1u << generation);
}

fn soilAt(it: GroundPatch, at: vec2f, morph: f32) -> Soil {
  var soil = soilIn(it.covers.x, at);
  if morph > 0.0 {
    soil += (soilIn(it.covers.y, inAncestor(it, at, 1u)) - soil) * morph;
  }
  return soil;
}

// The same craters and hills as finer patches will have, for their slopes alone.
fn unmeshedLand(it: GroundPatch, at: vec2f, soil: Soil, up: vec3f, meshSlope: vec3f, morph: f32, pixelM: f32) -> Land {
  let step = (vec3f(it.corner - ground.foot) + vec3f(it.alongX) * at.x + vec3f(it.alongY) * at.y) * PER_CUBE_HALF;
  let place = ground.footPlace + vec3i(round(ground.stretch * shift(step, ground.squeeze) / recipe.unitM));
  var land = Land(place, up, 0.0, meshSlope, roughnessOf(soil), 0.0, 0.7, 0.0, soil[1].x, 0.0, 0.0, 0.5, 0.0, 0.0);
  let band = Band(longestOf(soil), max(LEAST_PIXELS * pixelM, 0.5 * recipe.shortestM), it.cellM, morph * f32(it.holdsMore));
  let largestM = min(2.0 * LEAST_CELLS * it.cellM * (1.0 + band.morph), 2.0 * band.longestM);
  // A crater's lattice is several times its width.
  for (var rung = shiftUnder(largestM) + 1u; cellSizeM(rung) > band.shortestM; rung--) {
    land = withOctave(withCraters(land, band, rung + 1u), band, rung);
  }
  land.slope -= meshSlope;
  return land;
}
