// Each pixel gathers from those whose circles of confusion reach it. A circle spreads its pixel's light evenly.
#include "render/blur_size.wgsl"

@group(0) @binding(11) var radiance: texture_2d<u32>;
@group(0) @binding(12) var widestBlurs: texture_2d<u32>;
@group(0) @binding(14) var made: texture_storage_2d<rg32uint, write>;

const MOST_TAPS = 400.0;

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  if any(thread.xy >= film.sizePx) {
    return;
  }
  var reachPx = 0.0;
  for (var i = 0; i < 25; i++) {
    let step = vec2i(i % 5, i / 5) - 2;
    let tile = clamp(vec2i(thread.xy / BLUR_TILE_PX) + step, vec2i(0), vec2i(textureDimensions(widestBlurs)) - 1);
    let blurPx = bitcast<f32>(textureLoad(widestBlurs, tile, 0).x);
    reachPx = max(reachPx, blurPx * f32(blurPx > f32(max(abs(step.x), abs(step.y)) - 1) * f32(BLUR_TILE_PX)));
  }
  let pixel = vec2f(thread.xy);
  let focus = focusDioptres();
  let ownPx = blurPxAt(pixel, focus);
  // A square of taps, which are every pixel while the blur is small.
  let stepPx = max(ceil((2.0 * reachPx + 1.0) / sqrt(MOST_TAPS) * 0.88), 1.0);
  let last = ceil(reachPx / stepPx);
  var sum = vec4f(0.0);
  for (var y = -last; y <= last; y += 1.0) {
    for (var x = -last; x <= last; x += 1.0) {
      let offset = vec2f(x, y) * stepPx + select(round((fract(dither(thread.xy) * vec2f(1.0, 61.0)) - 0.5) * (stepPx - 1.0)), vec2f(0.0), x == 0.0 && y == 0.0);
      let itsPx = blurPxAt(pixel + offset, focus);
      // What lies behind spreads as this pixel does: not over it if it is sharp, and into the gap that it leaves if not.
      let radiusPx = max(abs(max(itsPx, ownPx)), 0.5 * stepPx);
      let weight = saturate(radiusPx - length(offset) + 0.5) / (radiusPx * radiusPx);
      if weight > 0.0 {
        sum += weight * vec4f(shownRadiance(textureLoad(radiance, nearestOnFilm(pixel + offset), 0)), 1.0);
      }
    }
  }
  textureStore(made, thread.xy, packRadiance(vec4f(sum.rgb / sum.a, 0.0)));
}
