// Temporal anti-aliasing and upscaling: each frame's jittered samples are added to the last picture, moved with the
// scene and clipped to the colours round them (after Karis 2014). A texel of history also holds how much it has seen.
#include "render/motion.wgsl"

@group(0) @binding(11) var radiance: texture_2d<u32>;
@group(0) @binding(12) var history: texture_2d<u32>;
@group(0) @binding(14) var made: texture_storage_2d<rg32uint, write>;

// In samples that fall on a pixel's centre: at rest, and in fast motion, where filtering the history blurs it.
const LONGEST_MEMORY = 12.0;
const MOVING_MEMORY = 4.0;

// Cubic, without the four corners, which weigh next to nothing.
fn historyAt(at: vec2f) -> vec4f {
  let first = floor(at) - 1.0;
  let across = cubicWeights(fract(at.x));
  let down = cubicWeights(fract(at.y));
  var sum = vec4f(0.0);
  var weights = 0.0;
  for (var rest = 0x6ff6u; rest != 0u; rest &= rest - 1u) {
    let step = vec2u(firstTrailingBit(rest) % 4u, firstTrailingBit(rest) / 4u);
    sum += unpackRadiance(textureLoad(history, nearestOnFilm(first + vec2f(step)), 0)) * (across[step.x] * down[step.y]);
    weights += across[step.x] * down[step.y];
  }
  return max(sum / weights, vec4f(0.0));
}

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  if any(thread.xy >= film.sizePx) {
    return;
  }
  let pixel = vec2f(thread.xy);
  let at = inFrame(pixel);
  let enlargement = film.focalPx / camera.focalPx;
  var sharp = vec4f(0.0);
  var soft = vec4f(0.0);
  var range = mat2x3f(vec3f(3e38), vec3f(0.0));
  var nearestM = 3e38;
  var reactivity = 0.0;
  for (var i = 0u; i < 9u; i++) {
    let texel = round(at) + vec2f(vec2u(i % 3u, i / 3u)) - 1.0;
    let words = textureLoad(radiance, nearestInFrame(texel), 0);
    let color = limited(shownRadiance(words));
    let squared = dot(texel - at, texel - at);
    sharp += vec4f(color, 1.0) * exp(-4.5 * squared * enlargement * enlargement);
    soft += vec4f(color, 1.0) * exp(-3.0 * squared);
    range = mat2x3f(min(range[0], color), max(range[1], color));
    // An edge moves with its nearer side.
    let depthM = depthOfPixelM(nearestInFrame(texel));
    nearestM = min(nearestM, select(depthM, 3e38, depthM == 0.0));
    reactivity += reactivityOf(unpackRadiance(words).a) / 9.0;
  }

  let flow = flowAt(pixel, select(nearestM, 0.0, nearestM == 3e38));
  var past = vec4f(0.0);
  if film.hasHistory != 0u && all(pixel - flow >= vec2f(-0.5)) && all(pixel - flow <= vec2f(film.sizePx) - 0.5) {
    past = historyAt(pixel - flow);
    let memory = mix(LONGEST_MEMORY, MOVING_MEMORY, saturate(length(flow) / 4.0)) * (1.0 - reactivity);
    past = vec4f(clamp(past.rgb, range[0], range[1]), 1.0) * min(past.a / PLAIN_ALPHA * LONGEST_MEMORY, memory);
  }
  // Until a pixel has samples of its own, it leans on its neighbours'.
  let sum = past + sharp + soft * (0.02 / soft.a);
  textureStore(made, thread.xy, packRadiance(vec4f(sum.rgb / sum.a, saturate(sum.a / LONGEST_MEMORY) * PLAIN_ALPHA)));
}
