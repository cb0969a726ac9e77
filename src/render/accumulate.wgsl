// A running mean of frames that sample different parts of each pixel. A frame of another size is filtered to the film's.
#include "render/film.wgsl"

@group(0) @binding(11) var radiance: texture_2d<u32>;
@group(0) @binding(12) var history: texture_2d<u32>;
@group(0) @binding(14) var made: texture_storage_2d<rg32uint, write>;

fn frameAt(at: vec2f) -> vec3f {
  return limited(shownRadiance(textureLoad(radiance, nearestInFrame(at), 0)));
}

// Cubic, but kept between the four nearest texels so that edges do not ring.
fn enlarged(at: vec2f) -> vec3f {
  let first = floor(at) - 1.0;
  let across = cubicWeights(fract(at.x));
  let down = cubicWeights(fract(at.y));
  var sum = vec3f(0.0);
  var range = mat2x3f(vec3f(3e38), vec3f(0.0));
  for (var i = 0u; i < 16u; i++) {
    let step = vec2u(i % 4u, i / 4u);
    let color = frameAt(first + vec2f(step));
    sum += color * (across[step.x] * down[step.y]);
    if all(step - 1u < vec2u(2u)) {
      range = mat2x3f(min(range[0], color), max(range[1], color));
    }
  }
  return clamp(sum, range[0], range[1]);
}

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = thread.xy;
  if any(pixel >= film.sizePx) {
    return;
  }
  var color: vec3f;
  if all(camera.sizePx == film.sizePx) {
    color = frameAt(vec2f(pixel));
  } else if camera.focalPx > film.focalPx {
    let first = vec2f(2u * pixel);
    color = 0.25 * (frameAt(first) + frameAt(first + vec2f(1.0, 0.0)) + frameAt(first + vec2f(0.0, 1.0)) + frameAt(first + 1.0));
  } else {
    color = enlarged(inFrame(vec2f(pixel)));
  }
  if film.weight < 1.0 {
    color = mix(unpackRadiance(textureLoad(history, pixel, 0)).rgb, color, film.weight);
  }
  textureStore(made, pixel, packRadiance(vec4f(color, 0.0)));
}
