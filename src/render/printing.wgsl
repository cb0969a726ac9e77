// Writes a pixel in sRGB: for a later pass to work on, or as the picture itself.
#include "render/film.wgsl"
#include "render/mark_colors.wgsl"

@group(0) @binding(12) var<storage> overflowed: u32;
// Goes in the lower left corner.
@group(0) @binding(13) var caption: texture_2d<f32>;
@group(0) @binding(14) var picture: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(15) var<uniform> grade: Grade;
@group(0) @binding(16) var<storage> marks: array<u32>;
@group(0) @binding(17) var<uniform> finish: Finish;

fn printPixel(pixel: vec2u, shown: vec3f) {
  // A frame that ran out of queue has holes, so the one before it stays up.
  if any(pixel >= film.sizePx) || overflowed != 0u {
    return;
  }
  // Breaks up the bands in a sky, and is too small to change a colour that eight bits already hold.
  var color = shown + (dither(pixel) - 0.5) * (0.8 / 255.0);
  if grade.hasMarks != 0u && finish.isLast != 0u {
    let mark = unpackMark(marks[pixelIndex((2u * pixel + 1u) * camera.sizePx / (2u * film.sizePx))]);
    color = mix(color, mark.rgb, mark.a);
  }
  let captionPx = textureDimensions(caption);
  if pixel.x < captionPx.x && pixel.y + captionPx.y >= film.sizePx.y && finish.isLast != 0u {
    let ink = textureLoad(caption, vec2u(pixel.x, pixel.y + captionPx.y - film.sizePx.y), 0);
    color = mix(color, ink.rgb, ink.a);
  }
  textureStore(picture, pixel, vec4f(color, 1.0));
}
