// Sets the exposure from a grid of samples. The darker ones are left out, so that a lit world in black space is exposed
// for its own light, and so are the very brightest, so that the Sun and its glints do not darken the rest.
#include "render/frame_layout.wgsl"

@group(0) @binding(10) var<uniform> metering: Metering;
@group(0) @binding(11) var radiance: texture_2d<f32>;
@group(0) @binding(12) var<storage, read_write> exposure: f32;

const SAMPLES = vec2u(64u, 48u);
const BINS = 256u;
const BINS_PER_STOP = 6.0;
const LOWEST_STOP = -24.0;
// What the mean and the brightest of the kept samples would each like to be shown as. Heeding both keeps the shading of
// pale buildings on dark ground.
const KEY = 0.28;
const HIGHLIGHT = 1.35;

var<workgroup> counts: array<atomic<u32>, BINS>;
var<workgroup> sums: array<atomic<u32>, 4>;

@compute @workgroup_size(BINS)
fn main(@builtin(local_invocation_index) bin: u32) {
  // wgpu-native does not clear workgroup memory, as the standard says it should.
  atomicStore(&counts[bin], 0u);
  atomicStore(&sums[bin % 4u], 0u);
  workgroupBarrier();
  for (var i = bin; i < SAMPLES.x * SAMPLES.y; i += BINS) {
    let at = (vec2u(i % SAMPLES.x, i / SAMPLES.x) * 2u + 1u) * textureDimensions(radiance) / (SAMPLES * 2u);
    let luminance = dot(textureLoad(radiance, at, 0).rgb, vec3f(0.2126, 0.7152, 0.0722));
    if luminance > 0.01 * metering.darkestKey {
      atomicAdd(&counts[min(u32((log2(luminance) - LOWEST_STOP) * BINS_PER_STOP), BINS - 1u)], 1u);
      atomicAdd(&sums[0], 1u);
    }
  }
  workgroupBarrier();
  let total = f32(atomicLoad(&sums[0]));
  let count = atomicLoad(&counts[bin]);
  if count > 0u {
    var below = 0u;
    for (var darker = 0u; darker < bin; darker++) {
      below += atomicLoad(&counts[darker]);
    }
    let kept = clamp(vec2f(vec2u(below, below + count)), vec2f(0.4 * total), vec2f(0.98 * total));
    // Whole numbers, since a sum of floats would depend on the order of the threads.
    let weight = u32((kept.y - kept.x) * 256.0);
    atomicAdd(&sums[1], weight);
    atomicAdd(&sums[2], weight * bin);
    atomicMax(&sums[3], select(0u, bin, weight > 0u));
  }
  workgroupBarrier();
  if bin == 0u {
    let meanBin = f32(atomicLoad(&sums[2])) / max(f32(atomicLoad(&sums[1])), 1.0);
    let levels = exp2((vec2f(meanBin, f32(atomicLoad(&sums[3]))) + 0.5) / BINS_PER_STOP + LOWEST_STOP);
    let balanced = pow(levels.x, 0.3) * pow(levels.y * KEY / HIGHLIGHT, 0.7);
    // With nothing lit to meter, whatever slipped between the samples is probably in sunlight.
    let key = select(0.2, clamp(balanced, 0.75 * levels.x, 4.0 * levels.x), total > 0.0);
    let metered = KEY / max(key, metering.darkestKey);
    let wanted = metering.gain * select(metered, metering.fixedExposure, metering.fixedExposure > 0.0);
    exposure = select(wanted, exposure * pow(wanted / exposure, metering.adaptation), metering.adaptation < 1.0);
  }
}
