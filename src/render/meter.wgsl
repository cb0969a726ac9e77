// Sets the exposure from a grid of samples over the picture, and a finer one over the body that it is of.
#include "render/radiance.wgsl"
#include "render/sensor_layout.wgsl"

@group(0) @binding(10) var<uniform> metering: Metering;
@group(0) @binding(11) var radiance: texture_2d<u32>;
@group(0) @binding(12) var<storage, read_write> exposure: f32;

const SAMPLES = vec2u(64u, 48u);
const BINS = 256u;
const BINS_PER_STOP = 5.0;
const LOWEST_STOP = -16.0;
// What is this much darker than the brightest part of the scene is the space around it.
const SPACE_BINS = 50u;
// Only the Sun is brighter, in cd/m².
const BRIGHTEST = 3e6;

// What the mean and the brightest of the kept samples would each like to be shown as. Heeding both keeps the shading of
// pale buildings on dark ground.
const KEY = 0.28;
const HIGHLIGHT = 1.35;
// In cd/m². Under the first, a scene is shown darker, as it would look; under the second, the exposure stays put.
const DIM_KEY = 20.0;
const DARKEST_KEY = 4e-4;

// The picture's in the low half of each word, and the subject's in the high half.
var<workgroup> counts: array<atomic<u32>, BINS>;
var<workgroup> countsUpTo: array<u32, BINS>;
// The scene's top bin and the subject's; then the kept samples' weight, moment and top bin.
var<workgroup> sums: array<atomic<u32>, 5>;

fn luminanceAt(share: vec2f) -> f32 {
  let size = textureDimensions(radiance);
  return dot(unpackRadiance(textureLoad(radiance, min(vec2u(share * vec2f(size)), size - 1u), 0)).rgb, LUMINANCE);
}

fn binOf(luminance: f32) -> u32 {
  return u32(clamp((log2(max(luminance, 1e-20)) - LOWEST_STOP) * BINS_PER_STOP, 0.0, f32(BINS - 1u)));
}

fn levelOf(bin: f32) -> f32 {
  return exp2((bin + 0.5) / BINS_PER_STOP + LOWEST_STOP);
}

fn exposureFor(litShare: f32) -> f32 {
  let mean = levelOf(f32(atomicLoad(&sums[3])) / max(f32(atomicLoad(&sums[2])), 1.0));
  let balanced = mean * pow(levelOf(f32(atomicLoad(&sums[4]))) * KEY / (HIGHLIGHT * mean), metering.highlightHeed);
  var key = max(clamp(balanced, 0.75 * mean, exp2(12.0 * metering.highlightHeed - 6.4) * mean), DARKEST_KEY);
  key = max(key, min(metering.sunlitKey, key * clamp(key / 200.0, 1.0, 4.0)));
  let scene = KEY / max(key, DIM_KEY * pow(key / DIM_KEY, 0.8));
  // A subject may darken any picture, but may brighten only one that is mostly space.
  let subject = min(metering.subjectHighlight / levelOf(f32(atomicLoad(&sums[1]))), scene * mix(2.0, 1.0, smoothstep(0.7, 0.95, litShare)));
  return scene * pow(subject / scene, metering.subjectWeight);
}

@compute @workgroup_size(BINS)
fn main(@builtin(local_invocation_index) bin: u32) {
  // wgpu-native does not clear workgroup memory, as the standard says it should.
  atomicStore(&counts[bin], 0u);
  atomicStore(&sums[bin % 5u], 0u);
  workgroupBarrier();
  for (var i = bin; i < SAMPLES.x * SAMPLES.y; i += BINS) {
    let luminance = luminanceAt((vec2f(vec2u(i % SAMPLES.x, i / SAMPLES.x)) + 0.5) / vec2f(SAMPLES));
    atomicAdd(&counts[binOf(luminance)], u32(luminance < BRIGHTEST));
  }
  let onSubject = (vec2f(vec2u(bin % 16u, bin / 16u)) + 0.5) / 16.0;
  atomicAdd(&counts[binOf(luminanceAt(mix(metering.subject.xy, metering.subject.zw, onSubject)))], 1u << 16u);
  workgroupBarrier();

  let own = atomicLoad(&counts[bin]);
  var upTo = own;
  for (var step = 1u; step < BINS; step *= 2u) {
    countsUpTo[bin] = upTo;
    workgroupBarrier();
    upTo += select(0u, countsUpTo[max(bin, step) - step], bin >= step);
    workgroupBarrier();
  }
  countsUpTo[bin] = upTo;
  workgroupBarrier();
  // The few very brightest samples may be stars and glints.
  let fromHere = countsUpTo[BINS - 1u] - upTo + own;
  if own != 0u {
    atomicMax(&sums[0], select(0u, bin, (fromHere & 0xffffu) >= 24u));
    atomicMax(&sums[1], select(0u, bin, (fromHere >> 16u) >= 4u));
  }
  workgroupBarrier();

  let top = atomicLoad(&sums[0]);
  let space = f32(select(0u, countsUpTo[max(top, SPACE_BINS) - SPACE_BINS], top >= SPACE_BINS) & 0xffffu);
  let lit = f32(countsUpTo[BINS - 1u] & 0xffffu) - space;
  let kept = clamp(vec2f(vec2u(upTo - own, upTo) & vec2u(0xffffu)) - space, vec2f(0.4 * lit), vec2f(0.98 * lit));
  // Whole numbers, since a sum of floats would depend on the order of the threads.
  let weight = u32((kept.y - kept.x) * 256.0);
  if weight > 0u {
    atomicAdd(&sums[2], weight);
    atomicAdd(&sums[3], weight * bin);
    atomicMax(&sums[4], bin);
  }
  workgroupBarrier();
  if bin == 0u {
    let metered = exposureFor(lit / f32(SAMPLES.x * SAMPLES.y));
    let wanted = metering.gain * select(metered, metering.fixedExposure, metering.fixedExposure > 0.0);
    exposure = select(wanted, exposure * pow(wanted / exposure, metering.adaptation), metering.adaptation < 1.0);
  }
}
