// Radiance to the finished sRGB picture.
#include "render/camera.wgsl"
#include "render/mark_colors.wgsl"
#include "render/radiance.wgsl"

@group(0) @binding(10) var radiance: texture_2d<u32>;
@group(0) @binding(11) var<storage> exposure: f32;
@group(0) @binding(12) var<storage> overflowed: u32;
// Goes in the lower left corner.
@group(0) @binding(13) var caption: texture_2d<f32>;
@group(0) @binding(14) var picture: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(15) var<uniform> grade: Grade;
@group(0) @binding(16) var<storage> marks: array<u32>;

// Highlights roll off from here.
const SHOULDER = 0.7;

// Scales all channels alike and then mixes in white, so a hue never shifts as it brightens.
fn toneCurve(exposed: vec3f) -> vec3f {
  let color = exposed * pow(max(dot(exposed, LUMINANCE) / 0.3, 1e-6), grade.contrast - 1.0);
  let peak = max(color.r, max(color.g, color.b));
  if peak <= SHOULDER {
    return color;
  }
  let excess = (peak - SHOULDER) / (1.0 - SHOULDER);
  let shown = SHOULDER + (1.0 - SHOULDER) * excess / (1.0 + excess);
  return mix(vec3f(shown), color * (shown / peak), 1.0 / (1.0 + 0.4 * (peak - shown)));
}

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = thread.xy;
  // A frame that ran out of queue has holes, so the one before it stays up.
  if any(pixel >= camera.sizePx) || overflowed != 0u {
    return;
  }
  let linear = toneCurve(min(unpackRadiance(textureLoad(radiance, pixel, 0)).rgb * exposure, vec3f(1e6)) * grade.whiteBalance);
  var color = select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, linear <= vec3f(0.0031308));
  // Breaks up the bands in a sky, and is too small to change a colour that eight bits already hold.
  color += (dither(pixel) - 0.5) * (0.8 / 255.0);
  if grade.hasMarks != 0u {
    let mark = unpackMark(marks[pixelIndex(pixel)]);
    color = mix(color, mark.rgb, mark.a);
  }
  let captionPx = textureDimensions(caption);
  if pixel.x < captionPx.x && pixel.y + captionPx.y >= camera.sizePx.y {
    let ink = textureLoad(caption, vec2u(pixel.x, pixel.y + captionPx.y - camera.sizePx.y), 0);
    color = mix(color, ink.rgb, ink.a);
  }
  textureStore(picture, pixel, vec4f(color, 1.0));
}
