// Shades each pixel of one layer once: a model, or else the globe or the sky. Layers go from front to back.
#include "render/globe.wgsl"
#include "render/surface.wgsl"

// Off where no material has more than a base colour map.
override HAS_DETAIL_MAPS: bool = false;

@group(0) @binding(10) var<uniform> layer: Layer;
@group(0) @binding(11) var<storage> ids: array<u32>;
@group(0) @binding(12) var<storage> depths: array<f32>;
// Radiance so far, and how much it lets through.
@group(0) @binding(13) var inFront: texture_2d<f32>;
@group(0) @binding(14) var radiance: texture_storage_2d<rgba16float, write>;
// The bits of floats, which standard WebGPU cannot bind as a filtered texture. Zero for the sky.
@group(0) @binding(15) var depthsM: texture_storage_2d<r32uint, write>;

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

fn groundSurface(ray: vec3f, depthM: f32, up: vec3f) -> Surface {
  var color = vec3f(GROUND_ALBEDO);
  if light.hasGlobeMap != 0u {
    color = sampleMap(light.globeMap, light.globeMap, globeFootprint(ray, depthM), true).rgb;
  }
  // The map shows water as blue, and water is what glints.
  let water = saturate(4.0 * (color.b - color.r) / (color.b + 0.002) - 1.0);
  // The map is stretched for display: real land is neither as dark nor as bright.
  color *= mix(0.7 + 0.05 / (dot(color, vec3f(0.2126, 0.7152, 0.0722)) + 0.01), 1.0, water);
  return Surface(vec4f(color, 1.0), vec3f(0.0), up, 0.0, mix(1.0, 0.45, water), 1.0, false);
}

fn litByCamera(surface: Surface, toEye: vec3f) -> vec3f {
  if surface.isUnlit {
    return surface.baseColor.rgb * light.whiteRadiance;
  }
  // A lamp at the eye would blaze back from every smooth face.
  var dulled = surface;
  dulled.roughness = max(surface.roughness, 0.5);
  return light.whiteRadiance * (0.75 * PI * reflectDirect(dulled, toEye, toEye) +
                                reflectAmbient(surface, toEye, vec3f(0.0, -1.0, 0.0), vec3f(0.35), vec3f(0.15)));
}

fn litByDay(surface: Surface, toEye: vec3f, up: vec3f) -> vec3f {
  let cosZenith = dot(up, light.sunInView);
  let day = daylight(cosZenith);
  let level = (day[0] * saturate(cosZenith) + day[1]) / PI;
  // A photograph already holds its own shading, so it only takes the strength and colour of the day.
  if surface.isUnlit {
    return surface.baseColor.rgb * level;
  }
  return reflectDirect(surface, toEye, light.sunInView) * day[0] +
         reflectAmbient(surface, toEye, up, day[1] / PI, GROUND_ALBEDO * level);
}

fn sunDisc(toEye: vec3f) -> vec3f {
  let isInside = length(cross(toEye, light.sunInView)) < light.sunRadiusRad && dot(toEye, light.sunInView) < 0.0;
  return vec3f(select(0.0, light.sunIlluminance / (PI * light.sunRadiusRad * light.sunRadiusRad), isInside));
}

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = thread.xy;
  if any(pixel >= camera.sizePx) {
    return;
  }
  let toEye = -normalize(rayThrough(pixel));
  let ray = toSphere(rayThrough(pixel));
  let id = ids[pixelIndex(pixel)];
  var isModel = id != 0u;
  var depthM = 0.0;
  if isModel {
    depthM = camera.nearM / depths[pixelIndex(pixel)];
  }
  var groundM = 0.0;
  if light.hasGlobe != 0u {
    groundM = sphereEntry(ray, 0.0);
    // The ellipsoid is not the true ground, so a model a little under it still shows.
    if groundM > 0.0 && depthM > groundM {
      let buriedM = sphereEntry(ray, light.burialPower);
      isModel = buriedM == 0.0 || depthM < buriedM;
    }
    depthM = select(groundM, depthM, isModel);
  }

  var color = vec4f(0.0);
  var surface: Surface;
  if isModel {
    surface = modelSurface(id, pixel, toEye);
    color = vec4f(surface.emissive * light.whiteRadiance, surface.baseColor.a);
  }
  if light.hasGlobe == 0u {
    if isModel {
      color += vec4f(litByCamera(surface, toEye), 0.0);
    }
  } else if isModel || layer.isBlended == 0u {
    var own = sunDisc(toEye);
    if depthM > 0.0 {
      let up = normalize(vec4f(light.eyeInSphere + ray * depthM, 0.0) * light.sphereFromView);
      if !isModel {
        surface = groundSurface(ray, depthM, up);
      }
      own = color.rgb + litByDay(surface, toEye, up);
    }
    let at = skyCoordinates(ray, groundM > 0.0);
    var opticalDepth: vec3f;
    if isModel {
      opticalDepth = opticalDepthTo(ray, depthM);
    } else {
      opticalDepth = readSkyTable(at, vec2f(1.0, f32(groundM > 0.0))) *
                     select(f32(at.y < 1.001), min(light.eyeHeightM / LOWEST_EYE_M, 1.0), groundM > 0.0);
    }
    color = vec4f(mix(readSkyTable(at, vec2f(0.0, f32(groundM > 0.0))), own, exp(-opticalDepth)), color.a);
  }

  var before = vec4f(0.0, 0.0, 0.0, 1.0);
  if layer.isFirst == 0u {
    before = textureLoad(inFront, pixel, 0);
  }
  let alpha = select(1.0, saturate(color.a), layer.isBlended != 0u);
  let sum = clamp(before.rgb + before.a * alpha * color.rgb, vec3f(0.0), vec3f(65000.0));
  textureStore(radiance, pixel, vec4f(sum, before.a * (1.0 - alpha)));
  if layer.isBlended == 0u {
    textureStore(depthsM, pixel, vec4u(bitcast<u32>(depthM)));
  }
}
