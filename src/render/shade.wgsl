// Shades each pixel of one layer that shows a model, once.
#include "render/layers.wgsl"
#include "render/surface.wgsl"
#include "render/water.wgsl"

// Off where no material has more than a base colour map.
override HAS_DETAIL_MAPS: bool = false;

@group(0) @binding(11) var<storage> ids: array<u32>;
@group(0) @binding(12) var<storage> depths: array<f32>;

// Of the ground round a city, and of a whole planet under an orbit.
const GROUND_ALBEDO = 0.18;

fn modelSurface(id: u32, pixel: vec2u, toEye: vec3f) -> Surface {
  let hit = hitAt(id, pixel);
  var surface = plainSurface(hit, toEye);
  let present = (hit.cluster.flags >> HAS_MAP_SHIFT) & select(1u, 31u, HAS_DETAIL_MAPS);
  for (var maps = present; maps != 0u; maps &= maps - 1u) {
    let slot = select(BASE_COLOR_MAP, firstTrailingBit(maps), HAS_DETAIL_MAPS);
    let map = mapAddress(hit, slot);
    applyMap(&surface, hit, toEye, slot, sampleMap(hit.owner.model, map, mapFootprint(hit, map), slot <= EMISSIVE_MAP));
    if !HAS_DETAIL_MAPS {
      break;
    }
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
  return WHITE_RADIANCE * (0.75 * PI * reflectDirect(dulled, toEye, toEye) +
                           reflectAmbient(surface, toEye, vec3f(0.0, -1.0, 0.0), vec3f(0.35), vec3f(0.15)));
}

fn litByDay(surface: Surface, toEye: vec3f, up: vec3f, heightM: f32, sunlit: vec3f) -> vec3f {
  let toSun = fromBody(ACTIVE, bodies[ACTIVE].toSun);
  let cosZenith = dot(up, toSun);
  var day = daylight(ACTIVE, cosZenith, sunlit);
  // The light of a moon or a planet is taken to come from the whole sky.
  day.sky += bodies[ACTIVE].shineLux * saturate(dot(up, fromBody(ACTIVE, bodies[ACTIVE].toShine)));
  let level = (day.sun * saturate(cosZenith) + day.sky) / PI;
  // A photograph already holds its own shading, so it only takes the strength and colour of the day.
  if surface.isUnlit {
    return surface.baseColor.rgb * level;
  }
  day = daylightAloft(ACTIVE, day, heightM, cosZenith, sunlit);
  return reflectDirect(surface, toEye, toSun) * day.sun +
         reflectAmbient(surface, toEye, up, day.sky / PI, GROUND_ALBEDO * level);
}

// Photogrammetry has no mask for the sea, which is whatever is at sea level, flat, and dark blue or green.
fn seaLikeness(surface: Surface, up: vec3f, heightM: f32) -> f32 {
  let color = surface.baseColor.rgb;
  return (1.0 - smoothstep(1.5, 3.0, abs(heightM - heavens.sinkM - heavens.seaLevelM))) * smoothstep(0.99, 0.998, dot(surface.normal, up)) *
         smoothstep(1.1, 1.35, max(color.g, color.b) / (color.r + 1e-3)) * smoothstep(0.5, 0.7, color.b / (color.g + 1e-3)) *
         (1.0 - smoothstep(0.2, 0.35, color.g));
}

// As it reaches the eye, through the active body's air.
fn onBody(surface: Surface, ray: vec3f, line: Line, depthM: f32) -> vec3f {
  let t = (depthM - line.startDepthM) / line.depthPerT;
  let point = pointAt(line, t);
  let heightM = heightAtM(ACTIVE, line, t);
  let sunlit = sunlitPastBodies(ACTIVE, point * bodies[ACTIVE].axes, OTHERS_SHADOWS);
  let up = fromBody(ACTIVE, normalize(point / bodies[ACTIVE].axes));
  var own = surface.emissive * WHITE_RADIANCE + litByDay(surface, -normalize(ray), up, heightM, sunlit);
  let sea = select(0.0, seaLikeness(surface, up, signedHeightM(ACTIVE, line, t)), surface.isUnlit && heavens.hasSea != 0u);
  if sea > 0.0 {
    let fromEyeM = toBody(ACTIVE, ray * depthM);
    let level = toBody(ACTIVE, up);
    let toEye = -normalize(fromEyeM);
    let pixelM = pixelOnSurfaceM(depthM, dot(level, toEye));
    let waves = wavesOf(grainAt(fromEyeM, pixelM, FIRST_WAVE, level * heavens.waveDrift), level);
    own += sea * waterSheen(ACTIVE, waves, level, toEye, daylight(ACTIVE, dot(level, bodies[ACTIVE].toSun), sunlit), sunlit);
  }
  return throughAir(own, line, t, depthM * length(ray), sunlit);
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
  let surface = modelSurface(id, pixel, -normalize(ray));
  var color = surface.baseColor;
  if isBare {
    color = vec4f(surface.emissive * WHITE_RADIANCE + litByCamera(surface, -normalize(ray)), color.a);
  } else {
    let line = lineThrough(ACTIVE, ray);
    color = vec4f(onBody(surface, ray, line, depthM), color.a * f32(layer.isBlended == 0u || !holds(heavens.analytic, ACTIVE) || !buries(line, depthM)));
  }
  storePixel(pixel, color, depthM);
}
