// The grid of a patch, as both making and shading it need it.
#include "render/ground_layout.wgsl"

@group(0) @binding(16) var<uniform> ground: Ground;
@group(0) @binding(17) var<storage> patches: array<GroundPatch>;
// The surface's height and the water's depth.
@group(0) @binding(18) var<storage> samples: array<vec2f>;

const PER_CUBE_HALF = 1.0 / 536870912.0;

// How c / sqrt(dot(c, squeeze * c)) changes from the foot to `step` beyond it, with no two large numbers subtracted.
fn shift(step: vec3f, squeeze: vec3f) -> vec3f {
  let foot = vec3f(ground.foot) * PER_CUBE_HALF;
  let before = sqrt(dot(foot, squeeze * foot));
  let after = sqrt(dot(foot + step, squeeze * (foot + step)));
  return (step - foot * (dot(2.0 * foot + step, squeeze * step) / (before * (before + after)))) / after;
}

fn fromEyeM(onCube: vec3i, heightM: f32) -> vec3f {
  let step = vec3f(onCube - ground.foot) * PER_CUBE_HALF;
  return ground.stretch * shift(step, ground.squeeze) + heightM * shift(step, vec3f(1.0)) +
         (heightM - ground.eyeHeightM) * normalize(vec3f(ground.foot)) + ground.roundingM;
}

fn inLevel(inBody: vec3f) -> vec3f {
  return (ground.levelFromBody * inBody).xyz;
}

fn sampleAt(first: u32, at: vec2i) -> vec2f {
  return samples[i32(first) + at.y * i32(PATCH_SIDE) + at.x];
}

// The bits of the neighbours that a vertex touches: across, along and between.
fn touchedSeams(at: vec2i) -> vec3u {
  let way = vec2i(at == vec2i(i32(PATCH_CELLS))) - vec2i(at == vec2i(0));
  return vec3u(1u) << vec3u(vec3i(way.x, 3 * way.y, 3 * way.y + way.x) + 4);
}

// Against a coarser neighbour, each odd vertex joins the even one before it, so that no edge ends within another.
fn gridVertex(seams: u32, cluster: u32, vertex: u32) -> vec2i {
  let blocks = PATCH_CELLS / BLOCK_CELLS;
  let at = vec2i(vec2u(cluster % blocks, cluster / blocks) * BLOCK_CELLS +
                 vec2u(vertex % (BLOCK_CELLS + 1u), vertex / (BLOCK_CELLS + 1u)));
  return at & ~vec2i((touchedSeams(at).yx & vec2u(seams)) != vec2u(0u));
}

// The two vertices of the parent that one of the child lies midway between. They may be the same.
fn parentVertices(at: vec2i) -> vec4i {
  return vec4i(at, at + 1) >> vec4u(1u);
}

// 0 for the patch's own shape, and 1 for its parent's.
fn morphAt(morphM: vec2f, distanceM: f32) -> f32 {
  return saturate((distanceM - morphM.x) / (morphM.y - morphM.x));
}

fn vertexMorph(it: GroundPatch, at: vec2i, distanceM: f32) -> f32 {
  let touched = touchedSeams(at);
  let seams = (vec2u(it.seams, it.seams >> 16u) & vec2u(touched.x | touched.y | touched.z)) != vec2u(0u);
  return select(select(morphAt(it.morphM, distanceM), 0.0, seams.y), 1.0, seams.x);
}

fn morphedSample(it: GroundPatch, at: vec2i, distanceM: f32) -> vec2f {
  let parents = parentVertices(at);
  let parentM = 0.5 * (sampleAt(it.parentSample, parents.xy) + sampleAt(it.parentSample, parents.zw));
  return mix(sampleAt(it.firstSample, at), parentM, vertexMorph(it, at, distanceM));
}
