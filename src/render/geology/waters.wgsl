// Seas, and the rivers and lakes of the drainage. Land gives way to their levels, so a river runs as its graph does.
#include "render/geology/landmarks.wgsl"

// Depth for each metre from a river's bank.
const CHANNEL_SLOPE = 0.04;
// A lake holds where its nodes' weights come to this. Towards there, any lower land rises to keep it in.
const LAKE_EDGE = 0.3;
const DAM_M = 500.0;

struct Waters {
  land: Land,
  // Of the sea, or of the lake that is here. Far under the ground in a dry basin.
  stillM: f32,
  // To the nearest river's bank, negative in it, and its level there.
  bankM: f32,
  riverM: f32,
}

// Swirls have no divergence, so a river bends but does not cross itself.
fn meandered(land: Land) -> vec3i {
  var place = land.place;
  let first = shiftUnder(3.0 * recipe.valleyM);
  for (var shift = first; shift + 6u > first; shift--) {
    let swirl = cross(land.up, noiseIn(latticeAt(place, shift, 3u)).xyz);
    place += vec3i(swirl * inverseSqrt(1.0 + dot(swirl, swirl)) * (MEANDER_REACH * cellSizeM(shift) / (6.0 * recipe.unitM)));
  }
  return place;
}

fn watered(before: Land, band: Band, first: u32, end: u32) -> Waters {
  var it = Waters(before, 0.0, 1e9, 0.0);
  let share = saturate(log2(4.0 * recipe.valleyM / band.shortestM + 1e-9));
  if share == 0.0 || first == end {
    return it;
  }
  let place = meandered(before);
  // Levels and banks, then their weights. The nearest counts for nearly all.
  var rivers = vec3f(0.0);
  var ponds = vec3f(0.0);
  var pondWeight = 0.0;
  var valley = 0.0;
  for (var index = first; index < end; index++) {
    let mark = landmarks[index];
    var offsetM = fromLandmarkM(place, mark.centre);
    if mark.kind == RIVER {
      let courseM = fromLandmarkM(mark.end, mark.centre);
      let along = saturate(dot(offsetM, courseM) / dot(courseM, courseM));
      offsetM -= courseM * along;
      let distanceM = length(offsetM - before.up * dot(offsetM, before.up));
      let halfM = mix(mark.radiiM.x, mark.radiiM.y, along);
      let grown = saturate(0.5 + 0.5 * halfM / abs(mark.radiiM.x));
      let nearness = saturate(1.0 - max(distanceM - max(halfM, 0.0), 0.0) / (recipe.valleyM * saturate(0.35 + 30.0 * halfM / recipe.valleyM))) * grown;
      if nearness > 0.0 && length(offsetM) < 1.5 * recipe.valleyM {
        let weight = nearness / pow((distanceM + 0.1 * abs(halfM) + 1.0) / recipe.valleyM, 4.0);
        rivers += weight * vec3f(mix(mark.heightsM.x, mark.heightsM.y, along), mix(mark.banks.x, mark.banks.y, along), 1.0);
        valley = max(valley, nearness);
        it.bankM = min(it.bankM, distanceM - halfM);
      }
    } else {
      let nearness = max(1.0 - dot(offsetM, offsetM) / (mark.radiiM.x * mark.radiiM.x), 0.0);
      ponds += pow(nearness + 1e-9, 4.0) * f32(nearness > 0.0) * vec3f(mark.heightsM.x, f32(mark.kind == DRY_BASIN), 1.0);
      pondWeight += nearness * nearness;
    }
  }

  var heightM = before.heightM;
  if pondWeight > 0.0 {
    let pond = ponds.xy / max(ponds.z, 1e-30);
    let damM = pond.x + (LAKE_EDGE - pondWeight) * DAM_M;
    heightM = mix(heightM, max(heightM, damM), smoothstep(0.0, 0.7 * LAKE_EDGE, pondWeight));
    it.stillM = select(0.0, select(pond.x, -1e5, pond.y > 0.5), pondWeight > 0.8 * LAKE_EDGE);
    it.land.bright = max(it.land.bright, pond.y * smoothstep(0.0, 150.0, -heightM));
  }
  if valley > 0.0 {
    let river = rivers.xy / rivers.z;
    let kept = 1.0 - share * valley * valley * (3.0 - 2.0 * valley);
    let riseM = heightM - river.x;
    heightM = river.x + riseM * select(mix(1.0, kept * kept * kept, smoothstep(0.0, 0.3, river.y)), pow(kept + 1e-9, 0.8), riseM > 0.0);
    it.riverM = river.x;
    it.land.slope *= kept;
    it.land.roughness *= mix(0.03, 1.0, kept);
    it.land.wet = max(it.land.wet, mix(it.land.wet, 1.0, share * pow(valley, 5.0)));
  }
  it.land.heightM = heightM;
  return it;
}

// The surface's height, and the water's depth.
fn surfaceOf(it: Waters, heightM: f32) -> vec2f {
  if recipe.hasSea == 0u {
    return vec2f(heightM, -1.0);
  }
  // A bank rises from the river's own level to the land's.
  let bankM = mix(min(it.riverM, it.land.heightM), heightM, smoothstep(0.0, 120.0, it.bankM)) + 2.0 * saturate(min(it.bankM, 120.0 - it.bankM) / 30.0);
  let groundM = select(heightM, bankM, it.bankM < 120.0);
  return vec2f(max(groundM, it.stillM), max(max(it.stillM - groundM, min(-it.bankM * CHANNEL_SLOPE, 12.0)), -200.0));
}
