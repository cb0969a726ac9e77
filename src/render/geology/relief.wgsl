// Hills of every size, and the gullies that weather cuts down their slopes.
#include "render/geology/lattice.wgsl"

// For each cell.
const GULLIES = 0.9;
// Of the size of the noise, which valleys are made of.
const MEAN_SIZE = 0.162;

// The slope of one octave. ground/roughness.cpp inverts its fall with length.
fn octaveSlope(roughness: f32, cellM: f32) -> f32 {
  return 1.45 * roughness * pow(1.0 + cellM / recipe.kneeM, -0.65) * pow(cellM / (cellM + recipe.kneeM), 0.42) +
         recipe.grit * (saturate(20.0 * roughness + 0.5) + 6.0 * roughness * recipe.erosion) / (1.0 + 0.6 * cellM);
}

// Waves that run down the slope, with a phase of their own round each corner. This is the cosine and sine of their sum.
fn gullyPhase(lattice: Lattice, across: vec3f) -> vec2f {
  let wave = toLattice(lattice, across) * GULLIES;
  var sum = vec2f(0.0);
  for (var floor = 0u; floor < 2u; floor++) {
    let hashes = scramble(lattice.square + select(lattice.floors.y, lattice.floors.x, floor == 0u));
    let phases = TURN * (dot(lattice.part, wave) - wave.x * CORNERS_X - wave.y * CORNERS_Y - wave.z * f32(floor) + byteOf(hashes, 3u));
    let weights = cornerWeightsOf(lattice, floor)[3];
    sum += (weights * weights) * mat2x4f(cos(phases), sin(phases));
  }
  return sum * inverseSqrt(dot(sum, sum) + 0.002);
}

fn withOctave(before: Land, band: Band, shift: u32) -> Land {
  let cellM = cellSizeM(shift);
  let erosion = recipe.erosion * smoothstep(3.0, 30.0, cellM);
  // The longest octaves are valleys, along the lines where their noise is zero. That halves their size.
  let valleys = smoothstep(1.2, 2.8, cellM / recipe.kneeM);
  let share = shareOf(band, cellM * (1.0 - 0.45 * valleys * erosion)) * saturate(log2(cellM / recipe.shortestM) + 1.0);
  if share == 0.0 || cellM > 10.0 * recipe.kneeM {
    return before;
  }
  var land = before;
  let lattice = latticeAt(land.place, shift, 0u);
  let slope = octaveSlope(land.roughness, cellM);
  let noise = noiseIn(lattice);
  // Its slope, and then its height in cells.
  var shape = vec4f(noise.xyz - land.up * dot(noise.xyz, land.up), noise.w);
  land.tone += noise.w * share * pow(cellM / (cellM + 3e4), 0.15);

  if erosion > 0.0 {
    // No crease is sharper than the grid can hold.
    let blur = band.shortestM * band.shortestM / (cellM * cellM);
    let size = sqrt(noise.w * noise.w + 4e-4 + 0.03 * blur);
    let valley = vec4f(shape.xyz * (noise.w / size), size - MEAN_SIZE) * 2.4;
    // Each octave follows the slopes that the last has left, so gullies branch. Where those have no direction, the
    // ridge or the floor that is there goes on instead.
    let fall = land.slope + shape.xyz * (0.15 * slope);
    let steepness = length(fall) + 1e-9;
    let across = cross(land.up, fall) / steepness;
    let phase = gullyPhase(lattice, across);
    let cutting = land.open * smoothstep(0.0, 0.9 * slope + 1e-6, steepness);
    let flank = phase.y * inverseSqrt(phase.y * phase.y + 0.05 + 6.0 * blur);
    let crest = mix(0.85 * land.crest, phase.x * (1.0 - 0.42 * abs(phase.y)), cutting);
    let gully = vec4f(across * (-flank * cutting), 0.22 * crest) + 0.3 * shape;
    shape = mix(shape, mix(gully, valley, valleys) * mix(1.0, max(land.open, 0.35), valleys), erosion);
    land.crest = mix(land.crest, mix(crest, clamp(0.5 * land.crest + 2.0 * valley.w, -1.0, 1.0), valleys), share);
    let openInGully = (0.5 + 0.5 * land.open) * mix(land.open, flank * flank, cutting);
    land.open = mix(land.open, mix(openInGully, min(land.open + 0.3, 1.0) * smoothstep(0.0, 0.1, size), valleys), share);
  }
  land.heightM += shape.w * share * slope * cellM;
  land.slope += shape.xyz * (share * slope);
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
