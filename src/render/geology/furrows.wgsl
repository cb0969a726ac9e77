// Landforms that run in rows: dunes, and the ridges of an icy crust.
#include "render/geology/lattice.wgsl"

struct Row {
  // From 0 to 1 across it, and how that changes with each metre.
  part: f32,
  perM: vec3f,
  number: u32,
}

// Parallel planes through the body, bent by `bend` rows. `normal` is about 8 long.
fn rowAt(land: Land, normal: vec3i, shift: u32, bend: vec4f) -> Row {
  let phase = bitcast<u32>(dot(land.place, normal) + i32(bend.w * f32(1u << shift)));
  let perM = vec3f(normal) / (3.0 * cellSizeM(shift)) + bend.xyz;
  return Row(f32(phase & ((1u << shift) - 1u)) / f32(1u << shift), perM - land.up * dot(perM, land.up), phase >> shift);
}

fn rowWidthM(shift: u32) -> f32 {
  return cellSizeM(shift) * 3.0 / 8.0;
}

// Great dunes with smaller ones across them, and ripples on those. Each has a long back and a slip face.
fn withDunes(before: Land, band: Band) -> Land {
  var land = before;
  for (var rank = 0u; rank < 3u && before.sand > 0.0; rank++) {
    let shift = shiftUnder(3000.0) - 3u * rank - rank / 2u;
    let share = shareOf(band, 0.5 * rowWidthM(shift)) * smoothstep(0.3, 0.9, before.sand);
    if share == 0.0 {
      continue;
    }
    let bend = noiseIn(latticeAt(land.place, shift - 1u, 5u));
    let normal = select(vec3i(2, 1, 8), vec3i(-4, 4, 6), rank == 1u);
    let row = rowAt(land, normal, shift, 1.1 * vec4f(bend.xyz / cellSizeM(shift - 1u), bend.w));
    let sides = vec2f(row.part / 0.72, (1.0 - row.part) / 0.28);
    let rise = min(sides.x, sides.y);
    let heightM = share * rowWidthM(shift) * 0.11 * saturate(0.7 + 0.5 * dot(bend.xyz, vec3f(0.6))) / f32(1u + rank);
    land.heightM += heightM * (rise * rise * (2.0 - rise) - 0.42);
    land.slope += row.perM * (heightM * rise * (4.0 - 3.0 * rise) * select(-1.0 / 0.28, 1.0 / 0.72, sides.x < sides.y));
  }
  return land;
}

// Double ridges, stained by what has welled up between them, in families that cross.
fn withIceRidges(before: Land, band: Band, shift: u32) -> Land {
  var land = before;
  let widthM = rowWidthM(shift) / 6.0;
  let share = shareOf(band, widthM) * smoothstep(30.0, 120.0, widthM) * recipe.iceRidges;
  for (var family = 0u; family < 3u && share > 0.0 && shift < 30u; family++) {
    let normal = vec3i(round(8.0 * normalize(diceOf(recipe.seed + 3u * shift + family).xyz - 0.5)));
    let bend = noiseIn(latticeAt(land.place, shift + 1u, 6u + family));
    let row = rowAt(land, normal, shift, 1.6 * vec4f(bend.xyz / cellSizeM(shift + 1u), bend.w));
    let dice = diceOf(row.number + recipe.seed + 977u * shift);
    let across = (row.part - 0.3 - 0.4 * dice.x) / mix(0.04, 0.16, dice.y * dice.y);
    // A row comes and goes along its length, and is left out where the planes lie flat on the ground.
    let presence = share * smoothstep(0.0, 0.5, dot(bend.xyz, dice.yzw - 0.5) + 0.8 * dice.z) *
                   smoothstep(0.3, 0.7, length(row.perM) * rowWidthM(shift));
    let rest = max(1.0 - 0.3 * across * across, 0.0);
    let heightM = presence * min(0.13 * widthM, 300.0) * (0.4 + dice.y);
    land.heightM += heightM * rest * rest * (2.3 * across * across - 1.1) * 0.8;
    land.slope += row.perM * (heightM * 0.8 * rest * across * (4.6 * rest - 1.2 * (2.3 * across * across - 1.1)) /
                              mix(0.04, 0.16, dice.y * dice.y));
    land.dark = max(land.dark, presence * rest * dice.w * f32(recipe.isWhole));
  }
  return land;
}
