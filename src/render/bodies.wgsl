// Shades each pixel that shows no model: a body or the sky, through any air and rings, with the points of light on top.
// The same pipeline first measures the bodies that are too small for pixels, so that their light is the very same.
#include "render/body_surface.wgsl"
#include "render/layers.wgsl"
#include "render/point_lists.wgsl"

@group(0) @binding(10) var<uniform> isMeasuring: u32;
// Cleared where a body hides a model.
@group(0) @binding(11) var<storage, read_write> ids: array<u32>;
@group(0) @binding(12) var<storage> depths: array<f32>;
// Illuminances at the eye, in lux.
@group(0) @binding(13) var<storage, read_write> measured: array<vec4f>;
@group(0) @binding(14) var<storage> heads: array<u32>;
@group(0) @binding(15) var<storage> points: array<Point>;

fn milkyWay(ray: vec3f) -> vec3f {
  let direction = (heavens.galacticFromView * ray).xyz;
  let gradient = mapGradient(direction) * (1.0 / camera.focalPx);
  let uv = Footprint(mapPlace(direction), gradient * heavens.galacticFromView[0].xyz,
                     gradient * heavens.galacticFromView[1].xyz);
  return sampleMap(heavens.milkyWay, heavens.milkyWay, uv, true).rgb * heavens.milkyWayScale;
}

// Then how much of its green is like a star's. A body has less of a halo as it grows into a disc.
fn pointLight(point: u32, pixel: vec2u, depthM: f32) -> vec4f {
  let it = points[point];
  return vec4f(it.radiance, it.radiance.g * f32(it.halo >= STAR_HALO)) * (spread(it.atPx - vec2f(pixel), it.halo) * f32(it.depthM <= depthM));
}

// A list's order is chance, so the sum is of whole numbers, scaled to its greatest term.
fn pointsLight(pixel: vec2u, depthM: f32) -> vec4f {
  let tile = pixel / POINT_TILE_PX;
  let head = heads[listOf(tile)];
  var greatest = 0.0;
  for (var next = head; next != 0u; next = points[next - 1u].next[linkOf(tile)]) {
    let color = pointLight(next - 1u, pixel, depthM);
    greatest = max(greatest, max(color.r, max(color.g, color.b)));
  }
  if greatest < 1e-20 {
    return vec4f(0.0);
  }
  var sum = vec4u(0u);
  for (var next = head; next != 0u; next = points[next - 1u].next[linkOf(tile)]) {
    sum += vec4u(pointLight(next - 1u, pixel, depthM) * (65536.0 / greatest) + 0.5);
  }
  return vec4f(sum) * (greatest / 65536.0);
}

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = thread.xy;
  var ray = rayThrough(pixel);
  var solids = heavens.solids;
  var shown = ~heavens.small;
  if isMeasuring != 0u {
    let body = nthBody(heavens.small, pixel.y / MEASURED_SIDE);
    let centre = bodies[body].centre;
    let aside = acrossBody(body, vec2f(pixel % MEASURED_SIDE) + 0.5);
    measuring = vec4f(aside, 2.0 * bodies[body].reach / (f32(MEASURED_SIDE) * length(centre)));
    ray = centre / centre.z;
    solids = 1u << body;
    shown = solids;
  } else if any(pixel >= camera.sizePx) {
    return;
  }

  let isModel = isMeasuring == 0u && ids[pixelIndex(pixel)] != 0u;
  let solid = nearestSolid(ray, solids);
  if isModel {
    let modelM = camera.nearM / depths[pixelIndex(pixel)];
    if modelM <= solid.depthM || (solid.body == ACTIVE && !buries(lineThrough(ACTIVE, ray), modelM)) {
      return;
    }
    ids[pixelIndex(pixel)] = 0u;
  }

  if isMeasuring == 0u {
    findShaft(vec2f(pixel), min(solid.depthM, 1e9) * length(ray));
  }
  let veil = veilOver(ray, heavens.veils & shown, solid);
  var color = veil.radiance;
  if solid.body != NO_BODY {
    if holds(shown, solid.body) {
      color += veil.transmittance * surfaceRadiance(solid.body, lineThrough(solid.body, ray), solid.t);
    }
  } else if isMeasuring == 0u && heavens.milkyWay != NO_SHEET && color.g < 2000.0 * heavens.milkyWayScale.g {
    let glow = veil.transmittance * milkyWay(ray);
    color += glow;
    ownStarlight = glow.g;
  }

  if isMeasuring != 0u {
    measured[pixel.y * MEASURED_SIDE + pixel.x] = vec4f(color * measuring.w * measuring.w, 0.0);
    return;
  }
  let isSky = solid.body == NO_BODY || (bodies[solid.body % MAX_BODIES].flags & IS_SUN) != 0u;
  let light = pointsLight(pixel, solid.depthM);
  ownStarlight += light.a;
  storePixel(pixel, vec4f(color + light.rgb, 1.0), select(solid.depthM, 0.0, isSky));
}
