// Hills of every size, and the gullies that weather cuts down their slopes.
#include "render/geology/lattice.wgsl"

// For each cell.
const GULLIES = 0.75;

// The slope of one octave. ground/roughness.cpp inverts its fall with length.
fn octaveSlope(roughness: f32, cellM: f32) -> f32 {
  return roughness * pow(1.0 + cellM / recipe.kneeM, -0.65) * pow(cellM / (cellM + 150.0), 0.3) +
         recipe.grit * saturate(20.0 * roughness + 0.4) / (1.0 + 0.3 * cellM);
}

// Waves that run down the slope, with a phase of their own round each corner. This is the cosine and sine of their sum.
fn gullyPhase(lattice: Lattice, across: vec3f) -> vec2f {
  let wave = toLattice(lattice, across) * GULLIES;
  var sum = vec2f(0.0);
  for (var floor = 0u; floor < 2u; floor++) {
    let hashes = scramble(lattice.square + select(lattice.floors.y, lattice.floors.x, floor == 0u));
    let phases = TURN * (dot(lattice.part, wave) - wave.x * CORNERS_X - wave.y * CORNERS_Y - wave.z * f32(floor) + byteOf(hashes, 3u));
    let weights = cornerWeightsOf(lattice, floor)[3];
    sum += (weights * weights) * mat2x4f(cos(phases), sin(phases)) / 0.5;
  }
  return sum * inverseSqrt(dot(sum, sum) + 0.004);
}

fn withOctave(before: Land, band: Band, shift: u32) -> Land {
  let cellM = cellSizeM(shift);
  let share = shareOf(band, cellM) * saturate(log2(cellM / recipe.shortestM) + 1.0);
  if share == 0.0 || cellM > 24.0 * recipe.kneeM {
    return before;
  }
  var land = before;
  let lattice = latticeAt(land.place, shift, 0u);
  let slope = octaveSlope(land.roughness, cellM);
  let noise = noiseIn(lattice);
  var shape = vec4f(noise.xyz - land.up * dot(noise.xyz, land.up), noise.w) * 1.3;
  land.tone += noise.w * share * pow(cellM / (cellM + 3e4), 0.12);

  let erosion = recipe.erosion * smoothstep(4.0, 40.0, cellM);
  if erosion > 0.0 {
    // Each octave follows the slopes that the last has left, so gullies branch. They fade where that has no direction.
    let fall = land.slope + shape.xyz * (0.3 * slope);
    let steepness = length(fall) + 1e-9;
    let across = cross(land.up, fall) / steepness;
    let phase = gullyPhase(lattice, across);
    let cutting = land.open * smoothstep(0.0, 0.8 * slope + 1e-6, steepness);
    // Flanks are straight, and ridges are sharper than the valleys' floors.
    let flank = phase.y * inverseSqrt(phase.y * phase.y + mix(0.08, 0.01, 0.5 + 0.5 * phase.x));
    let gully = phase.x * (1.0 - 0.42 * abs(phase.y));
    land.crest = mix(0.8 * land.crest, gully, cutting * share);
    land.open = mix(land.open, (0.45 + 0.55 * land.open) * (0.2 + 0.8 * flank * flank), share * cutting);
    shape = mix(shape, 0.45 * shape + vec4f(across * (-flank * cutting * 1.05), 0.35 * land.crest), erosion);
  }
  // What is already steep slides, and so stays smoother.
  let scale = share * slope / (1.0 + 1.2 * dot(land.slope, land.slope));
  land.heightM += shape.w * scale * cellM;
  land.slope += shape.xyz * scale;
  return land;
}

// Beds that weather into benches and cliffs.
fn terraced(before: Land) -> Land {
  var land = before;
  if recipe.terraceM > 0.0 {
    let beds = land.heightM / recipe.terraceM + 0.3 * sin(land.heightM * 1.7 / recipe.terraceM);
    let strength = 0.85 * smoothstep(0.35, 0.6, land.mineral) * smoothstep(0.0, 0.5, abs(beds));
    let angle = TURN * fract(beds);
    land.heightM -= strength * recipe.terraceM / TURN * (1.3 * sin(angle) - 0.17 * sin(2.0 * angle));
    land.slope *= 1.0 - strength * cos(angle);
    land.roughness *= 1.0 - 0.75 * strength * cos(angle);
  }
  return land;
}
