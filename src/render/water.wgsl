// What the surface of water reflects.
#include "render/grain.wgsl"
#include "render/haze.wgsl"

// The sea's mean square slope in a wind of 6 m/s (Cox and Munk 1954).
const SEA_SLOPES = 0.034;
// The first octave of grain that is short enough for a wave.
const FIRST_WAVE = 4u;

struct Waves {
  normal: vec3f,
  // The mean square slope of those that are smaller than a pixel.
  slopes: f32,
}

fn wavesOf(grain: Grain, up: vec3f) -> Waves {
  let share = grain.octaves / f32(GRAIN_OCTAVES - FIRST_WAVE);
  return Waves(tilted(up, 0.028 * grain.middle.xyz + 0.06 * grain.fine.xyz), SEA_SLOPES * (1.0 - 0.92 * share));
}

fn waterReflectance(cosine: f32) -> f32 {
  return mix(0.02, 1.0, pow(max(1.0 - cosine, 1e-6), 5.0));
}

// Waves hide each other from a low eye or light, which the sum in the denominator stands for.
fn glint(waves: Waves, toEye: vec3f, toLight: vec3f) -> f32 {
  let half = normalize(toEye + toLight + waves.normal * 1e-6);
  let squared = max(dot(waves.normal, half) * dot(waves.normal, half), 1e-4);
  let facets = exp((1.0 - 1.0 / squared) / waves.slopes) / (PI * waves.slopes * squared * squared);
  return waterReflectance(saturate(dot(toEye, half))) * facets * saturate(10.0 * dot(waves.normal, toLight)) /
         (4.0 * (saturate(dot(waves.normal, toEye)) + 0.06));
}

// In the body's axes.
fn waterSheen(body: u32, waves: Waves, up: vec3f, toEye: vec3f, day: Daylight, sunlit: vec3f) -> vec3f {
  // Waves that lean towards the eye show more of themselves.
  let lean = 0.8 * sqrt(waves.slopes);
  let mirrored = reflect(-toEye, waves.normal);
  let sky = reflectedSky(body, normalize(mirrored + up * (max(-2.0 * dot(mirrored, up), 0.0) + lean)), day, sunlit);
  return day.sun * glint(waves, toEye, bodies[body].toSun) + day.shine * glint(waves, toEye, bodies[body].toShine) +
         sky * waterReflectance(saturate(saturate(dot(waves.normal, toEye)) + lean));
}
