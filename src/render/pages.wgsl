// Samples the pool of texture pages. The hardware filters within a page; wrapping, mipmaps and anisotropy are here.
#include "render/bilinear.wgsl"
#include "render/clusters.wgsl"

@group(0) @binding(4) var srgbPages: texture_2d_array<f32>;
@group(0) @binding(5) var rawPages: texture_2d_array<f32>;

const MAX_TAPS = 8.0;

// Coordinates, and how they change from one pixel to the next.
struct Footprint {
  at: vec2f,
  alongX: vec2f,
  alongY: vec2f,
}

fn sampleLevel(model: u32, level: vec4u, uv: vec2f, repeats: vec2<bool>, isNearest: bool, isSrgb: bool) -> vec4f {
  let size = bitcast<vec2f>(level.zw);
  let margin = select(vec2f(0.5), vec2f(0.004), repeats);
  var texel = clamp(uv * size, margin, size - margin);
  if isNearest {
    texel = floor(texel) + 0.5;
  }
  // Filters weigh in 256ths. Any finer part would round by the page's place, which follows the order of arrival.
  texel = round(texel * 256.0) / 256.0;
  let grid = vec2u(texel) / PAGE_TEXELS;
  let page = cell(model + level.x + grid.y * level.y + grid.x);
  let inPool = (texel - vec2f(grid * PAGE_TEXELS) + vec2f(page.xy)) / vec2f(textureDimensions(srgbPages));
  if isSrgb {
    return textureSampleLevel(srgbPages, bilinear, inPool, page.z, 0.0);
  }
  return textureSampleLevel(rawPages, bilinear, inPool, page.z, 0.0);
}

fn transformFootprint(map: u32, uv: Footprint) -> Footprint {
  let axes = floatCell(map);
  let linear = mat2x2f(axes.xy, axes.zw);
  return Footprint(linear * uv.at + floatCell(map + 1u).xy, linear * uv.alongX, linear * uv.alongY);
}

// `uv` has already been through transformFootprint.
fn sampleMap(model: u32, map: u32, uv: Footprint, isSrgb: bool) -> vec4f {
  let size = floatCell(map + 1u).zw;
  let words = cell(map + 2u);
  let clamps = (vec2u(words.z) & vec2u(CLAMPS_U, CLAMPS_U << 1u)) != vec2u(0u);
  let mirrors = (vec2u(words.z) & vec2u(MIRRORS_U, MIRRORS_U << 1u)) != vec2u(0u);

  // The footprint's longer side, and its width across that side.
  let filtered = 1.0 - camera.unfilteredShare;
  let x = uv.alongX * size * filtered;
  let y = uv.alongY * size * filtered;
  let majorAxis = select(uv.alongY, uv.alongX, dot(x, x) > dot(y, y)) * filtered;
  let major = max(length(majorAxis * size), 1e-6);
  let minor = max(max(abs(x.x * y.y - x.y * y.x) / major, major / MAX_TAPS), 1.0);
  let taps = clamp(round(major / minor), 1.0, MAX_TAPS);
  let lod = clamp(log2(minor), 0.0, f32(words.y - 1u));
  let isNearest = (words.z & IS_NEAREST) != 0u && major <= 1.0;

  let blend = fract(lod);
  let finer = cell(model + words.x + u32(lod));
  let coarser = cell(model + words.x + u32(ceil(lod)));
  var sum = vec4f(0.0);
  for (var tap = 0.5; tap < taps; tap += 1.0) {
    let at = uv.at + majorAxis * (tap / taps - 0.5);
    let wrapped = select(select(fract(at), at, clamps), 1.0 - abs(1.0 - 2.0 * fract(at * 0.5)), mirrors);
    var color = sampleLevel(model, finer, wrapped, !(clamps | mirrors), isNearest, isSrgb);
    if blend > 0.0 {
      color = mix(color, sampleLevel(model, coarser, wrapped, !(clamps | mirrors), false, isSrgb), blend);
    }
    sum += color;
  }
  return sum / taps;
}
