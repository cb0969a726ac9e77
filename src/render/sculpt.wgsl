// The geology: a thread for each stake. An answer depends on the recipe, the stake and the size of a cell alone, so
// neighbouring patches agree to the last bit.
#include "gpu/grid.wgsl"
#include "render/geology/cloudscape.wgsl"
#include "render/geology/cover.wgsl"
#include "render/geology/furrows.wgsl"
#include "render/geology/relief.wgsl"
#include "render/geology/tectonics.wgsl"
#include "render/geology/waters.wgsl"

// One for each group.
@group(0) @binding(10) var<storage> jobs: array<SculptJob>;
@group(0) @binding(11) var<storage> stakes: array<Stake>;
@group(0) @binding(13) var<storage, read_write> sculpted: array<Sculpted>;

// Lava floods over larger landforms than the first, and valleys are cut through those larger than the second.
const FLOOD_M = 25e3;
const VALLEY_M = 250.0;

// From how much sand the region has, to how much of it stays on this ground.
fn sandAt(land: Land) -> f32 {
  let supply = select(land.tone, land.sand + 0.3 * land.tone, recipe.isWhole != 0u);
  return smoothstep(-0.1, 0.5, supply - 0.3 * land.roughness / recipe.roughness - 2.0 * length(land.slope)) * f32(recipe.dunes > 0.0);
}

fn climateAt(land: Land, heightM: f32, longestM: f32) -> Soil {
  let polar = land.up.z * land.up.z;
  let warmthK = recipe.temperatureK * (1.045 - 0.08 * polar - 0.1 * polar * polar + 0.012 * land.tone) - recipe.lapseKPerM * max(heightM, 0.0);
  let ice = saturate(0.5 + (recipe.frostK - warmthK) / (0.04 * recipe.temperatureK));
  let mildness = smoothstep(0.0, 16.0, warmthK - recipe.frostK) * (1.0 - smoothstep(320.0, 355.0, warmthK));
  let life = saturate(1.5 * recipe.life) * mildness * smoothstep(0.1, 0.45, land.wet + 0.2 * recipe.life - 0.1);
  return soilOf(land, ice, life, longestM);
}

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
  let job = jobs[groupIndex(group, groups.x)];
  if lane >= job.stakeCount {
    return;
  }
  let stake = stakes[job.firstStake + lane];
  var land = Land(vec3i(stake.x, stake.y, stake.z), vec3f(), 0.0, vec3f(), stake.roughness, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.5, 0.0, 0.0);
  land.up = normalize(vec3f(land.place) * recipe.squeeze);
  if recipe.isGiant != 0u {
    sculpted[job.firstStake + lane] = Sculpted(0.0, -1.0, vec2u(pack4x8unorm(vec4f(srgbFrom(bandsAt(land.place, land.up)), 0.0)), 0u));
    return;
  }

  let band = Band(min(0.7 * stake.heldM, recipe.longestM), LEAST_CELLS * job.cellM, 1e30, 0.0);
  if recipe.isWhole != 0u {
    land = withCones(withContinents(land, band), band);
  }
  // The waters come last in the list.
  var index = job.firstLandmark;
  let end = job.firstLandmark + job.landmarkCount;
  for (; index < end && landmarks[index].kind < RIVER; index++) {
    land = withLandmark(land, band, stake.heldM, landmarks[index]);
  }

  var waters: Waters;
  let valleyShift = shiftUnder(VALLEY_M);
  let lastShift = min(shiftUnder(0.999 * band.shortestM), valleyShift);
  for (var shift = 30u; shift >= lastShift; shift--) {
    if shift == shiftUnder(FLOOD_M) {
      land = flooded(land);
    }
    if shift == shiftUnder(min(recipe.kneeM, FLOOD_M)) {
      land.sand = sandAt(land);
      land.roughness *= 1.0 - 0.8 * land.sand;
      land.swept = max(land.swept, land.sand);
    }
    if shift == valleyShift {
      waters = watered(terraced(land), band, index, end);
      land = waters.land;
      land.sand *= 1.0 - smoothstep(0.3, 0.6, land.wet);
      land = withDunes(land, band);
    }
    land = withOctave(withIceRidges(withCraters(land, band, shift), band, shift), band, shift);
  }
  land.mineral = saturate(land.mineral + 0.16 * land.tone * f32(recipe.isWhole));
  land.wet = saturate(land.wet + (0.16 * land.tone - 0.22 * land.crest) * saturate(4.0 * recipe.rain));

  let surfaceM = surfaceOf(waters, land.heightM);
  let soil = climateAt(land, surfaceM.x, band.longestM);
  var cover = vec2u(pack4x8unorm(soil[0]), pack4x8unorm(soil[1]));
  var depthM = surfaceM.y;
  if job.wantsLook != 0u {
    // A map has no room for a shore, so the depth becomes a share of the texel.
    depthM = saturate(0.5 + depthM / (1e-3 * job.cellM)) * f32(recipe.hasSea != 0u) * (1.0 - smoothstep(0.4, 0.6, soil[0].w));
    let sinSlope = length(land.slope) * inverseSqrt(1.0 + dot(land.slope, land.slope));
    let color = mix(dressed(recipe.rock, soil, sinSlope, 0.0, 0.0), seaColor(surfaceM.y, land.tone), depthM);
    cover.x = pack4x8unorm(vec4f(srgbFrom(color), 0.0));
    if recipe.clouds > 0.0 {
      cover.x |= pack4x8unorm(vec4f(vec3f(0.0), cloudAt(land.place, land.up)));
    }
  }
  // Heights run along the radius, which on a long body is far from upright.
  sculpted[job.firstStake + lane] = Sculpted(surfaceM.x / dot(land.up, normalize(vec3f(land.place))), depthM, cover);
}
