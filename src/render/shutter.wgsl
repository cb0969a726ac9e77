// Smears each pixel along the way that it moves while the shutter is open.
#include "render/motion.wgsl"

@group(0) @binding(11) var radiance: texture_2d<u32>;
@group(0) @binding(14) var made: texture_storage_2d<rg32uint, write>;

const MOST_TAPS = 24.0;

// At most a twentieth of the picture's height.
fn smearAt(pixel: vec2f) -> vec2f {
  let smear = flowAt(pixel, depthOfPixelM(nearestInFrame(inFrame(pixel)))) * film.shutter;
  return smear / max(length(smear) * 20.0 / f32(film.sizePx.y), 1.0);
}

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  if any(thread.xy >= film.sizePx) {
    return;
  }
  let pixel = vec2f(thread.xy);
  let smear = smearAt(pixel);
  let taps = clamp(ceil(length(smear)), 1.0, MOST_TAPS);
  var sum = vec4f(shownRadiance(textureLoad(radiance, thread.xy, 0)), 1.0) * 1e-3;
  for (var tap = dither(thread.xy); tap < taps; tap += 1.0) {
    let offset = smear * (tap / taps - 0.5);
    // What moves too slowly to get here is left out, so a still thing stays sharp against a moving one.
    let weight = saturate(0.5 * length(smearAt(pixel + offset)) - length(offset) + 1.0);
    sum += weight * vec4f(shownRadiance(textureLoad(radiance, nearestOnFilm(pixel + offset), 0)), 1.0);
  }
  textureStore(made, thread.xy, packRadiance(vec4f(sum.rgb / sum.a, 0.0)));
}
