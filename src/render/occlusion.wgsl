// Ground-truth ambient occlusion (Jimenez and others 2016), at half size. Each square of 4 by 4 shares out the directions.
#include "render/depth_reading.wgsl"
#include "render/half_grid.wgsl"

@group(0) @binding(11) var made: texture_storage_2d<r32uint, write>;

const HALF_PI = 1.5707963;
const SLICES = 2.0;
const STEPS = 4.0;
// As a share of the picture's height, so that it finds a street's walls from the pavement and from the air.
const REACH = 0.2;

// Within a hundredth of a radian.
fn quickAcos(x: f32) -> f32 {
  let angle = (HALF_PI - 0.156583 * abs(x)) * sqrt(saturate(1.0 - abs(x)));
  return select(2.0 * HALF_PI - angle, angle, x >= 0.0);
}

fn openness(square: vec2u, pixel: vec2u, depth: f32) -> f32 {
  // In units of this pixel's depth.
  let point = rayThrough(pixel);
  let toEye = -normalize(point);
  let normal = normalFromDepths(pixel, depth);
  let reachPx = max(REACH * f32(camera.sizePx.y), 8.0);
  let perReach = camera.focalPx / reachPx;
  let order = (square.x & 3u) * 4u + ((square.x + square.y) & 3u);
  let phases = fract(vec2f(f32(order), f32((order * 7u) & 15u)) / 16.0 + f32(camera.noiseStep % 64u) * vec2f(0.0386, 0.618034));
  var sum = vec2f(0.0);
  for (var slice = phases.x; slice < SLICES; slice += 1.0) {
    let way = vec2f(cos(slice * HALF_PI), sin(slice * HALF_PI));
    let aside = normalize(vec3f(way, 0.0) - toEye * dot(way, toEye.xy));
    let inSlice = vec2f(dot(normal, toEye), dot(normal, aside));
    let size = max(length(inSlice), 1e-6);
    let tilt = inSlice / size;
    let lowest = vec2f(-tilt.y, tilt.y);
    var horizons = lowest;
    for (var step = phases.y; step < STEPS; step += 1.0) {
      let share = step / STEPS;
      let offset = round(way * (2.0 + reachPx * share * share * sqrt(share)));
      for (var side = 0; side < 2; side++) {
        let at = clamp(vec2f(pixel) + offset * f32(1 - 2 * side), vec2f(0.0), vec2f(camera.sizePx - 1u));
        let toSample = rayThrough(vec2u(at)) * (depth / max(depths[pixelIndex(vec2u(at))], 1e-6 * depth)) - point;
        let perLength = inverseSqrt(dot(toSample, toSample) + 1e-20);
        // What is much nearer to the eye stands apart. What is in the plane, or on it by rounding, hides nothing.
        let weight = saturate(2.0 - 0.8 * perReach / perLength) * saturate(20.0 * dot(toSample, normal) * perLength - 0.5);
        horizons[side] = max(horizons[side], mix(lowest[side], dot(toSample, toEye) * perLength, weight));
      }
    }
    let tiltRad = sign(tilt.y) * quickAcos(tilt.x);
    let twice = 2.0 * vec2f(quickAcos(horizons.x), -quickAcos(horizons.y));
    sum += size * vec2f(0.25 * dot(tilt.x + twice * tilt.y - cos(twice - tiltRad), vec2f(1.0)), tilt.x + tiltRad * tilt.y);
  }
  return sum.x / max(sum.y, 1e-6);
}

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  if any(thread.xy >= halfSizePx()) {
    return;
  }
  let pixel = 2u * thread.xy;
  let depth = depths[pixelIndex(pixel)];
  var open = 1.0;
  if depth > 0.0 {
    open = openness(thread.xy, pixel, depth);
  }
  textureStore(made, thread.xy, vec4u(packWithDepth(open, depth)));
}
