// The clouds' noise, which repeats. Each channel has a mean of 0 and a standard deviation near 1: fine Perlin, Perlin
// and Worley together, Worley's billows, and broad Perlin.
#include "render/scramble.wgsl"
#include "render/weather_layout.wgsl"

@group(0) @binding(11) var made: texture_storage_3d<rgba16float, write>;

// Three numbers from 0 to 1 for a cell of a lattice that repeats.
fn randomAt(cell: vec3f, period: f32) -> vec3f {
  let wrapped = vec3u(cell + period) % u32(period);
  let bits = scramble(vec4u(dot(vec4u(wrapped, u32(period)), vec4u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu, 0x165667b1u)))).x;
  return vec3f((vec3u(bits ^ (bits >> 15u)) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 1023.0;
}

fn perlin(at: vec3f, period: f32) -> f32 {
  let whole = floor(at * period);
  let part = at * period - whole;
  let eased = part * part * part * (part * (6.0 * part - 15.0) + 10.0);
  var sum = 0.0;
  for (var i = 0u; i < 8u; i++) {
    let corner = vec3f(vec3u(i, i >> 1u, i >> 2u) & vec3u(1u));
    let weights = mix(1.0 - eased, eased, corner);
    sum += weights.x * weights.y * weights.z * dot(2.0 * randomAt(whole + corner, period) - 1.0, part - corner);
  }
  return sum / 0.19;
}

// The squared distance makes domes, with creases between them.
fn worley(at: vec3f, period: f32) -> f32 {
  let whole = floor(at * period);
  var nearest = 3.0;
  for (var i = 0u; i < 27u; i++) {
    let cell = whole + vec3f(vec3u(i, i / 3u, i / 9u) % 3u) - 1.0;
    let offset = cell + randomAt(cell, period) - at * period;
    nearest = min(nearest, dot(offset, offset));
  }
  return (0.3 - nearest) / 0.19;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let texel = vec3u(thread.x, thread.y % CLOUD_NOISE_SIDE, thread.y / CLOUD_NOISE_SIDE);
  let at = (vec3f(texel) + 0.5) / f32(CLOUD_NOISE_SIDE);
  var smoothNoise: vec4f;
  var cells: vec4f;
  for (var octave = 0u; octave < 4u; octave++) {
    let period = f32(2u << octave);
    smoothNoise[octave] = perlin(fract(at + 0.137 * f32(octave)), period + f32(octave % 2u));
    cells[octave] = select(0.0, worley(at, period), octave > 0u);
  }
  textureStore(made, texel, vec4f(dot(smoothNoise, vec4f(0.0, 0.62, 0.6, 0.5)),
                                  dot(cells, vec4f(0.0, 0.0, 0.66, 0.48)) + dot(smoothNoise, vec4f(0.0, 0.0, 0.45, 0.36)),
                                  dot(cells, vec4f(0.0, 0.8, 0.52, 0.3)), dot(smoothNoise, vec4f(0.75, 0.66, 0.0, 0.0))));
}
