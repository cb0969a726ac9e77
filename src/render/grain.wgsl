// Noise that is fixed to the active body, from kilometres down to 1 cm. The CPU places the eye in each octave's lattice,
// so floats only ever hold a distance from the eye.
#include "render/scramble.wgsl"
#include "render/sightlines.wgsl"

fn hashCorners(corners: vec4u) -> vec4f {
  return vec4f(scramble(corners) >> vec4u(8u)) / 8388608.0 - 1.0;
}

// Value noise that repeats every GRAIN_PERIOD: its gradient, then its value, which is from -1 to 1.
fn latticeNoise(point: vec3f) -> vec4f {
  let whole = floor(point);
  let part = point - whole;
  let low = (vec3u(vec3i(whole)) % GRAIN_PERIOD) * vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
  let high = (vec3u(vec3i(whole) + 1) % GRAIN_PERIOD) * vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
  let square = vec4u(low.x, high.x, low.x, high.x) + vec4u(low.y, low.y, high.y, high.y);
  let under = hashCorners(square + low.z);
  let rises = hashCorners(square + high.z) - under;
  let eased = part * part * (3.0 - 2.0 * part);
  let corners = under + rises * eased.z;
  let sides = mix(corners.xy, corners.zw, eased.y);
  let sideRises = mix(rises.xy, rises.zw, eased.y);
  let gradient = vec3f(sides.y - sides.x, mix(corners.z - corners.x, corners.w - corners.y, eased.x),
                       mix(sideRises.x, sideRises.y, eased.x));
  return vec4f(gradient * 6.0 * part * (1.0 - part), mix(sides.x, sides.y, eased.x));
}

// Sums over the octaves that a pixel can hold. Each has a mean of zero.
struct Grain {
  // Slope, then tone: of cells over 100 m, of those over 5 m, and of the rest.
  broad: vec4f,
  middle: vec4f,
  fine: vec4f,
  // The slope of those under half a metre.
  finest: vec3f,
  // The tone of them all, with the finer ones counting for less.
  patches: f32,
  // The tone of the finest octave alone, but of none under 5 m.
  spots: f32,
  octaves: f32,
}

// `fromEyeM` is in the body's axes. Octaves start at `first`, and each slides by `drift` times its own pace.
fn grainAt(fromEyeM: vec3f, pixelM: f32, first: u32, drift: vec3f) -> Grain {
  var grain: Grain;
  var broadness = 1.0;
  for (var octave = first; octave < GRAIN_OCTAVES; octave++) {
    let lattice = heavens.grain[octave];
    let cellM = inverseSqrt(dot(lattice[0].xyz, lattice[0].xyz));
    let weight = saturate(0.7 * cellM / pixelM - 0.6);
    if weight == 0.0 {
      break;
    }
    var noise = weight * latticeNoise(vec4f(fromEyeM + drift * (f32(octave) * cellM), 1.0) * lattice);
    noise = vec4f((lattice * noise.xyz).xyz * cellM, noise.w);
    grain.broad += noise * f32(cellM > 100.0);
    grain.middle += noise * f32(cellM <= 100.0 && cellM > 5.0);
    grain.fine += noise * f32(cellM <= 5.0);
    grain.finest += noise.xyz * f32(cellM < 0.5);
    grain.patches += broadness * noise.w;
    grain.spots = select(grain.spots, grain.spots * (1.0 - weight) + noise.w, cellM > 5.0);
    grain.octaves += weight;
    broadness *= 0.72;
  }
  return grain;
}

// The width of a pixel on a surface, as a mean of its two sides that leans to the longer.
fn pixelOnSurfaceM(depthM: f32, cosEye: f32) -> f32 {
  return depthM / camera.focalPx * pow(max(cosEye, 0.02), -0.6);
}

fn tilted(normal: vec3f, slope: vec3f) -> vec3f {
  return normalize(normal - slope + normal * dot(slope, normal));
}
