// Cubic lattices through a body, found from a place in whole numbers, so that no size of body costs any digits.
#include "ground/geology_layout.wgsl"
#include "render/scramble.wgsl"

@group(0) @binding(19) var<uniform> recipe: Recipe;

const TURN = 6.2831853;
const CORNERS_X = vec4f(0.0, 1.0, 0.0, 1.0);
const CORNERS_Y = vec4f(0.0, 0.0, 1.0, 1.0);

// The cell that a place is in.
struct Lattice {
  // To hash the corners of its lower and upper faces from.
  square: vec4u,
  floors: vec2u,
  part: vec3f,
  flips: vec3f,
}

// A lattice is named by a shift: each is twice as wide as the one before.
fn cellSizeM(shift: u32) -> f32 {
  return f32(1u << shift) * recipe.unitM / 3.0;
}

// The widest whose cells are no larger than that.
fn shiftUnder(sizeM: f32) -> u32 {
  return u32(clamp(log2(3.0 * sizeM / recipe.unitM), 1.0, 30.0));
}

// Each is turned by 60° about a diagonal of the body's axes, which is a matrix of whole numbers over 3. Sums wrap round,
// and the lattice with them.
fn latticeAt(place: vec3i, shift: u32, salt: u32) -> Lattice {
  let salts = scramble((recipe.seed + salt * 32u + shift) * vec4u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du, 0x27d4eb2fu));
  let flips = 1 - 2 * vec3i(vec3u(shift + salt, (shift + salt) >> 1u, 0u) & vec3u(1u));
  let flipped = place * flips;
  let turned = bitcast<vec3u>(2 * (flipped.x + flipped.y + flipped.z) - 3 * flipped.yzx) + salts.xyz;
  let primes = vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
  let low = (turned >> vec3u(shift)) * primes;
  let high = ((turned + (1u << shift)) >> vec3u(shift)) * primes;
  return Lattice(vec4u(low.x, high.x, low.x, high.x) + vec4u(low.y, low.y, high.y, high.y), vec2u(low.z, high.z) + salts.w,
                 vec3f(turned & vec3u((1u << shift) - 1u)) / f32(1u << shift), vec3f(flips));
}

fn toLattice(lattice: Lattice, inBody: vec3f) -> vec3f {
  let flipped = inBody * lattice.flips;
  return dot(flipped, vec3f(2.0 / 3.0)) - flipped.yzx;
}

fn fromLattice(lattice: Lattice, inLattice: vec3f) -> vec3f {
  return (dot(inLattice, vec3f(2.0 / 3.0)) - inLattice.zxy) * lattice.flips;
}

// One byte of each word, from -0.5 to 0.5.
fn byteOf(words: vec4u, first: u32) -> vec4f {
  return vec4f(vec4i((words >> vec4u(first)) & vec4u(255u))) / 255.0 - 0.5;
}

// Four numbers from 0 to 1.
fn diceOf(word: u32) -> vec4f {
  return vec4f(vec4i(scramble(word * vec4u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du, 0x27d4eb2fu)) >> vec4u(8u))) / 16777216.0;
}

// The weights of a face's corners, and their rates of change along each axis.
fn cornerWeightsOf(lattice: Lattice, floor: u32) -> mat4x4f {
  let part = lattice.part;
  let eased = part * part * (3.0 - 2.0 * part);
  let rates = 6.0 * part * (1.0 - part);
  let x = mix(1.0 - CORNERS_X, CORNERS_X, eased.x);
  let y = mix(1.0 - CORNERS_Y, CORNERS_Y, eased.y);
  let z = select(eased.z, 1.0 - eased.z, floor == 0u);
  return mat4x4f((2.0 * CORNERS_X - 1.0) * y * (z * rates.x), (2.0 * CORNERS_Y - 1.0) * x * (z * rates.y),
                 x * y * select(rates.z, -rates.z, floor == 0u), x * y * z);
}

// Gradient noise: its rate of change for each cell in the body's axes, then its value, whose spread is about 0.2.
fn noiseIn(lattice: Lattice) -> vec4f {
  var sum = vec4f(0.0);
  for (var floor = 0u; floor < 2u; floor++) {
    let hashes = scramble(lattice.square + select(lattice.floors.y, lattice.floors.x, floor == 0u));
    let slopes = mat3x4f(byteOf(hashes, 24u), byteOf(hashes, 16u), byteOf(hashes, 8u));
    let values = slopes[0] * (lattice.part.x - CORNERS_X) + slopes[1] * (lattice.part.y - CORNERS_Y) +
                 slopes[2] * (lattice.part.z - f32(floor));
    let weights = cornerWeightsOf(lattice, floor);
    sum += values * weights + vec4f(weights[3] * slopes, 0.0);
  }
  return 2.2 * vec4f(fromLattice(lattice, sum.xyz), sum.w);
}

// For what spans the body. Cells are 4/3 of its radius wide, halved that many times.
fn wideNoise(place: vec3i, halvings: u32, salt: u32) -> vec4f {
  return noiseIn(latticeAt(place >> vec3u(3u), 29u - halvings, salt));
}

fn wideCellM(halvings: u32) -> f32 {
  return 8.0 * cellSizeM(29u - halvings);
}

// Things are sown one to a cell, and none reaches further than this share of a cell along the ground.
const SOWN_REACH = 0.4;
// How far over or under the ground one may be and still count.
const SOWN_DEPTH = 0.3;

// A bit for each corner whose thing may reach the place.
fn sownNear(lattice: Lattice) -> u32 {
  var near = 0u;
  for (var floor = 0u; floor < 2u; floor++) {
    let hashes = scramble(lattice.square + select(lattice.floors.y, lattice.floors.x, floor == 0u));
    let x = lattice.part.x - CORNERS_X - byteOf(hashes, 24u);
    let y = lattice.part.y - CORNERS_Y - byteOf(hashes, 16u);
    let z = lattice.part.z - f32(floor) - byteOf(hashes, 8u);
    near |= dot(vec4u(x * x + y * y + z * z < vec4f(0.25)), vec4u(1u, 2u, 4u, 8u)) << (4u * floor);
  }
  return near;
}

struct Sown {
  // Along the ground, in cells.
  fromCentre: vec3f,
  presence: f32,
  dice: vec4f,
}

fn sownAt(lattice: Lattice, corner: u32, up: vec3f) -> Sown {
  let pair = select(lattice.square.xy, lattice.square.zw, (corner & 2u) != 0u);
  let hash = scramble(vec4u(select(pair.x, pair.y, (corner & 1u) != 0u) + select(lattice.floors.x, lattice.floors.y, corner > 3u)));
  let jitter = byteOf(hash >> vec4u(24u, 16u, 8u, 0u), 0u).xyz;
  let offset = fromLattice(lattice, lattice.part - vec3f((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) - jitter);
  let depth = dot(offset, up);
  return Sown(offset - up * depth, 1.0 - smoothstep(0.8 * SOWN_DEPTH, SOWN_DEPTH, abs(depth)), diceOf(hash.x));
}

// The sizes of landform that are wanted.
struct Band {
  longestM: f32,
  shortestM: f32,
  // What a mesh with these cells holds is left out, as it morphs into one with cells twice as large.
  meshCellM: f32,
  morph: f32,
}

fn shareOf(band: Band, sizeM: f32) -> f32 {
  let meshM = LEAST_CELLS * band.meshCellM;
  let ramps = saturate(log2(vec4f(2.0 * band.longestM, sizeM, sizeM, sizeM) / vec4f(sizeM, band.shortestM, meshM, 2.0 * meshM) + 1e-9));
  return ramps.x * ramps.y * (1.0 - mix(ramps.z, ramps.w, band.morph));
}

// The ground at one place, as it is built up from large landforms to small.
struct Land {
  place: vec3i,
  up: vec3f,
  heightM: f32,
  slope: vec3f,
  roughness: f32,
  // From -1 in a gully to 1 on a ridge, and how freely finer gullies may cut there.
  crest: f32,
  open: f32,
  // Noise of all sizes so far, for colours.
  tone: f32,
  // How far a young crater has wiped out the older ones.
  swept: f32,
  // Shares of fresh ejecta, basalt, the crust's minerals, moisture and sand.
  bright: f32,
  dark: f32,
  mineral: f32,
  wet: f32,
  sand: f32,
}
