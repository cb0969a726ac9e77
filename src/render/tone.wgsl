// Radiance to sRGB: exposure, glare, the detector's noise, white balance and the response.
#include "render/glare_levels.wgsl"
#include "render/printing.wgsl"
#include "render/scramble.wgsl"

@group(0) @binding(10) var radiance: texture_2d<u32>;
@group(0) @binding(11) var glare: texture_2d<f32>;

// In electrons.
const READ_NOISE = 2.5;

// Scales all channels alike and then mixes in white, so a hue never shifts as it brightens. Highlights roll off from
// the shoulder.
fn huePreserving(color: vec3f, shoulder: f32) -> vec3f {
  let peak = max(color.r, max(color.g, color.b));
  if peak <= shoulder {
    return color;
  }
  let excess = (peak - shoulder) / (1.0 - shoulder);
  let shown = shoulder + (1.0 - shoulder) * excess / (1.0 + excess);
  return mix(vec3f(shown), color * (shown / peak), 1.0 / (1.0 + 0.4 * (peak - shown)));
}

fn responseTo(exposed: vec3f) -> vec3f {
  if grade.look == LINEAR_LOOK {
    return saturate(exposed);
  }
  if grade.look == ACES_LOOK {
    // Narkowicz's 2016 fit to the reference transform, which works on each channel and so shifts hues.
    let x = 0.7 * exposed;
    return saturate(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14));
  }
  let isSoft = grade.look == SOFT_LOOK;
  let contrast = grade.contrast * select(1.0, 0.85, isSoft);
  return huePreserving(exposed * pow(max(dot(exposed, LUMINANCE) / 0.3, 1e-6), contrast - 1.0), select(0.7, 0.35, isSoft));
}

// Photons arrive at random, and reading them out adds more. Four even bytes sum to nearly a normal deviate.
fn detected(exposed: vec3f, pixel: vec2u) -> vec3f {
  let words = scramble(scramble((pixel.y * film.sizePx.x + pixel.x) * 4u + vec4u(0u, 1u, 2u, 3u)) + grade.noiseSeed);
  let deviates = (vec4f(1.0) * mat3x4f(unpack4x8unorm(words.x), unpack4x8unorm(words.y), unpack4x8unorm(words.z)) - 2.0) * 1.725;
  return max(exposed + deviates * sqrt(exposed * grade.electrons + READ_NOISE * READ_NOISE) / grade.electrons, vec3f(0.0));
}

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = min(thread.xy, film.sizePx - 1u);
  var exposed = min(shownRadiance(textureLoad(radiance, pixel, 0)) * exposure, vec3f(1e6));
  if grade.glareLevels > 0u {
    let at = (vec2f(pixel) + 0.5) * vec2f(camera.sizePx) / vec2f(film.sizePx * GLARE_SQUARE);
    exposed = exposed * (1.0 - grade.glare) + smoothGlare(glare, at);
  }
  if grade.electrons > 0.0 {
    exposed = detected(exposed, pixel);
  }
  printPixel(thread.xy, srgbFrom(responseTo(exposed * grade.whiteBalance)));
}
