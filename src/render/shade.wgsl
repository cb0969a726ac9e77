// Shades each pixel of one layer that shows a model, once.
#include "render/layers.wgsl"
#include "render/shade_reading.wgsl"
#include "render/surface.wgsl"
#include "render/water.wgsl"
#include "render/windows.wgsl"

// Off where no material has more than a base colour map.
override HAS_DETAIL_MAPS: bool = false;

@group(0) @binding(11) var<storage> ids: array<u32>;
@group(0) @binding(12) var<storage> depths: array<f32>;

// Of the ground round a city, and of a whole planet under an orbit.
const GROUND_ALBEDO = vec3f(0.2, 0.185, 0.16);
// Street lamps light walls up to about this height, and buildings have windows up to about that one.
const LAMPLIT_M = 30.0;
const HIGHEST_WINDOW_M = 5e3;
// A smaller triangle is no wall of a building, in m².
const LEAST_WALL_M2 = 3.0;

// A facade's alpha says where its glass is, and each repeat of its map holds two bays and two storeys.
fn glaze(surface: ptr<function, Surface>, hit: Hit, uv: Footprint) {
  let glass = saturate(2.0 - 2.0 * surface.baseColor.a);
  if weather.windowsLit > 0.0 {
    let wall = hit.corners.x - hit.owner.model;
    surface.emissive = glass / WHITE_RADIANCE * roomRadiance(2.0 * uv.at, wall, 2.0 * max(length(uv.alongX), length(uv.alongY)));
  }
  surface.roughness = mix(surface.roughness, 0.12, glass);
  surface.metallic = 0.55 * glass;
}

fn modelSurface(id: u32, pixel: vec2u, toEye: vec3f, pointM: vec3f) -> Surface {
  let hit = hitAt(id, pixel);
  var surface = plainSurface(hit, toEye);
  let present = (hit.cluster.flags >> HAS_MAP_SHIFT) & select(1u, 31u, HAS_DETAIL_MAPS);
  for (var maps = present; maps != 0u; maps &= maps - 1u) {
    let slot = select(BASE_COLOR_MAP, firstTrailingBit(maps), HAS_DETAIL_MAPS);
    let map = mapAddress(hit, slot);
    let uv = mapFootprint(hit, map);
    applyMap(&surface, hit, toEye, slot, sampleMap(hit.owner.model, map, uv, slot <= EMISSIVE_MAP));
    if has(hit.cluster, IS_FACADE) {
      glaze(&surface, hit, uv);
    }
    if !HAS_DETAIL_MAPS {
      break;
    }
  }
  // A model with lamps or a skin of its own is taken as its author made it.
  if weather.windowsLit > 0.0 && !has(hit.cluster, IS_FACADE | IS_POINTS | IS_MASKED | IS_BLENDED) && hit.owner.instance == 0u &&
     all(surface.emissive == vec3f(0.0)) && weatherHeightM(pointM) < HIGHEST_WINDOW_M {
    let isWall = smoothstep(LEAST_WALL_M2, 2.0 * LEAST_WALL_M2, length(cross(hit.sides[0], hit.sides[1])));
    let flat = flatNormal(hit, toEye);
    surface.emissive = isWall / WHITE_RADIANCE * inventedWindows(pointM, flat, pixelOnSurfaceM(pointM.z, dot(flat, toEye)));
  }
  return surface;
}

fn litByCamera(surface: Surface, toEye: vec3f) -> vec3f {
  if surface.isUnlit {
    return surface.baseColor.rgb * WHITE_RADIANCE;
  }
  // A lamp at the eye would blaze back from every smooth face.
  var dulled = surface;
  dulled.roughness = max(surface.roughness, 0.5);
  let rises = -vec2f(surface.normal.y, reflect(-toEye, surface.normal).y / max(surface.roughness, 0.05));
  let around = mix(vec2f(0.15), vec2f(0.35), saturate(0.5 + 0.5 * rises));
  return WHITE_RADIANCE * (0.75 * PI * reflectDirect(dulled, toEye, toEye) + reflectAmbient(surface, toEye, vec3f(around.x), vec3f(around.y)));
}

// `mirrored` is the sky's radiance in the mirror direction.
fn litByDay(surface: Surface, toEye: vec3f, up: vec3f, day: Daylight, shade: Shade, mirrored: vec3f, lamps: vec3f) -> vec3f {
  let toSun = fromBody(ACTIVE, bodies[ACTIVE].toSun);
  // A photograph already holds its own shading, so it takes the strength and colour of the day, and shadows by half.
  if surface.isUnlit {
    return surface.baseColor.rgb * (mix(day.sky, day.level, 0.55 + 0.45 * shade.unblocked) + lamps) / PI;
  }
  let mean = (ambientLux(day, surface.normal, up, toSun, GROUND_ALBEDO, shade.open) + lamps) / PI;
  let isSun = weather.keyIsSun != 0u;
  return reflectDirect(surface, toEye, weather.toKey) * keyLux(day) +
         reflectAmbient(surface, toEye, mean, mix(mirrored, mean, max(smoothstep(0.1, 0.6, surface.roughness), 1.0 - shade.open))) +
         surface.baseColor.rgb * select(day.sun, day.shine, isSun) *
             (saturate(dot(surface.normal, select(toSun, fromBody(ACTIVE, bodies[ACTIVE].toShine), isSun))) / PI);
}

// Photogrammetry has no mask for the sea, which is whatever is at sea level, flat, and dark blue or green.
fn seaLikeness(surface: Surface, up: vec3f, heightM: f32) -> f32 {
  let color = surface.baseColor.rgb;
  return (1.0 - smoothstep(1.5, 3.0, abs(heightM - heavens.sinkM - heavens.seaLevelM))) * smoothstep(0.99, 0.998, dot(surface.normal, up)) *
         smoothstep(1.1, 1.35, max(color.g, color.b) / (color.r + 1e-3)) * smoothstep(0.5, 0.7, color.b / (color.g + 1e-3)) *
         (1.0 - smoothstep(0.2, 0.35, color.g));
}

// As it reaches the eye, through the active body's air.
fn onBody(surface: Surface, pixel: vec2u, pointM: vec3f, line: Line) -> vec3f {
  let t = (pointM.z - line.startDepthM) / line.depthPerT;
  let point = pointAt(line, t);
  let heightM = signedHeightM(ACTIVE, line, t);
  let sunlit = sunlitPastBodies(ACTIVE, point * bodies[ACTIVE].axes, OTHERS_SHADOWS);
  let level = normalize(point / bodies[ACTIVE].axes);
  let up = fromBody(ACTIVE, level);
  let toEye = -normalize(pointM);
  let shade = shadeAt(pixel);
  let day = underWeather(daylight(ACTIVE, level, heightM, sunlit), pointM, shade);

  let mirror = reflect(-toEye, surface.normal);
  var mirrored = day.sky / PI;
  if surface.roughness < 0.6 {
    mirrored = mix(GROUND_ALBEDO * day.level / PI, reflectedSky(ACTIVE, toBody(ACTIVE, mirror), day, sunlit),
                   saturate(0.5 + 0.5 * dot(mirror, up) / max(surface.roughness, 0.05)));
  }
  let lamps = weather.townLux * (0.04 + exp(-max(weatherHeightM(pointM) - weather.footM, 0.0) / LAMPLIT_M)) *
              (f32(heightM < HIGHEST_WINDOW_M) * (0.35 - 0.25 * abs(dot(surface.normal, up))));
  var own = surface.emissive * WHITE_RADIANCE + litByDay(surface, toEye, up, day, shade, mirrored, lamps);
  let sea = select(0.0, seaLikeness(surface, up, heightM), surface.isUnlit && heavens.hasSea != 0u);
  if sea > 0.0 {
    let pixelM = pixelOnSurfaceM(pointM.z, dot(up, toEye));
    let waves = wavesOf(grainAt(toBody(ACTIVE, pointM), pixelM, FIRST_WAVE, level * heavens.waveDrift), level);
    own += sea * waterSheen(ACTIVE, waves, level, toBody(ACTIVE, toEye), day, sunlit);
  }
  let haze = hazeTo(vec2f(pixel), pointM, line, t, sunlit);
  return haze.radiance + haze.transmittance * own;
}

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = thread.xy;
  if any(pixel >= camera.sizePx) {
    return;
  }
  let isBare = heavens.all == 0u;
  let id = ids[pixelIndex(pixel)];
  if id == 0u {
    // Otherwise bodies.wgsl has the pixel.
    if isBare || layer.isBlended != 0u {
      storePixel(pixel, vec4f(0.0), 0.0);
    }
    return;
  }
  if isGround(id) {
    return;
  }
  let ray = rayThrough(pixel);
  let depthM = camera.nearM / depths[pixelIndex(pixel)];
  let surface = modelSurface(id, pixel, -normalize(ray), ray * depthM);
  var color = surface.baseColor;
  if isBare {
    color = vec4f(surface.emissive * WHITE_RADIANCE + litByCamera(surface, -normalize(ray)), color.a);
  } else {
    let line = lineThrough(ACTIVE, ray);
    color = vec4f(onBody(surface, pixel, ray * depthM, line), color.a * f32(layer.isBlended == 0u || !holds(heavens.analytic, ACTIVE) || !buries(line, depthM)));
  }
  storePixel(pixel, color, depthM);
}
