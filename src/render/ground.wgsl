// Shades each pixel that shows a patch, with the same maps and light as the body's far sphere.
#include "render/body_surface.wgsl"
#include "render/deposits.wgsl"
#include "render/ground_spot.wgsl"
#include "render/layers.wgsl"
#include "render/shade_reading.wgsl"

@group(0) @binding(11) var<storage> ids: array<u32>;
@group(0) @binding(12) var<storage> depths: array<f32>;

// Of coastal water: what it takes from light in a metre, and what it gives back when deep.
const WATER_EXTINCTION = vec3f(0.42, 0.12, 0.1);
const DEEP_WATER = vec3f(0.003, 0.013, 0.026);
// For land that the body's map is too coarse to tell from the sea.
const COASTAL_LAND = vec3f(0.06, 0.07, 0.035);

// A rock takes all but its normal from the ground that it sits on.
fn spotOnRock(hit: Hit, it: GroundPatch, at: vec2f) -> Spot {
  let normal = mat3x3f(unpackNormal(hit.packedNormals.x), unpackNormal(hit.packedNormals.y), unpackNormal(hit.packedNormals.z)) *
               cornerWeights(hit);
  let inView = mat3x3f(cross(hit.rows[1].xyz, hit.rows[2].xyz), cross(hit.rows[2].xyz, hit.rows[0].xyz),
                       cross(hit.rows[0].xyz, hit.rows[1].xyz));
  return Spot(Footprint(at, vec2f(1.0, 0.0), vec2f(0.0, 1.0)), normalize(toBody(ACTIVE, normal * inView)),
              vec2f(sampleAt(it.firstSample, vec2i(at)).x, -100.0));
}

// Imagery, then overlays, with their alpha multiplied in. They hand over to the parent's as the shape does.
fn picturesAt(it: GroundPatch, place: Footprint, distanceM: f32) -> mat2x4f {
  let morph = select(morphAt(it.morphM, distanceM), 0.0, all(it.pictures.xy == it.pictures.zw));
  var looks = dot(vec4u(it.pictures != vec4u(NO_SHEET)), vec4u(1u, 2u, 4u, 8u));
  looks &= select(0u, 3u, morph < 1.0) | select(0u, 12u, morph > 0.0);
  var sums: mat2x4f;
  for (; looks != 0u; looks &= looks - 1u) {
    let look = firstTrailingBit(looks);
    let isOwn = look < 2u;
    let step = select(it.pictureSteps.y, it.pictureSteps.x, isOwn);
    let uv = Footprint(select(it.pictureOrigins.zw, it.pictureOrigins.xy, isOwn) + place.at * step, place.alongX * step,
                       place.alongY * step);
    let color = sampleMap(it.pictures[look], it.pictures[look], uv, true) * select(morph, 1.0 - morph, isOwn);
    sums += mat2x4f(color * f32(look % 2u == 0u), color * f32(look % 2u == 1u));
  }
  return sums;
}

// The bed shows through along the refracted ray, down and back up.
fn underWater(bed: vec3f, deep: vec3f, depthM: f32, cosEye: f32, grain: Grain) -> vec3f {
  let cosRefracted = sqrt(1.0 - (1.0 - cosEye * cosEye) / (1.333 * 1.333));
  let focused = max(1.0 + 0.15 * grain.fine.w * saturate(depthM), 0.0);
  return mix(deep, 0.55 * focused * bed, exp(-select(WATER_EXTINCTION, recipe.seaExtinction, recipe.isWhole != 0u) * depthM * (1.15 + 1.0 / cosRefracted)));
}

// From close by, a town's even glow breaks up into lit districts and pools of lamplight, with about the same mean.
fn lampsOf(glow: vec3f, grain: Grain, closeness: f32) -> vec3f {
  let districts = 2.0 * smoothstep(-0.7, 0.7, grain.patches);
  let pool = saturate(2.0 * grain.spots - 1.0);
  return glow * mix(1.0, districts * (0.4 * exp2(1.5 * grain.spots) + 40.0 * pool * pool * pool), closeness * saturate(grain.octaves));
}

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = thread.xy;
  if any(pixel >= camera.sizePx) || !isGround(ids[pixelIndex(pixel)]) {
    return;
  }
  let id = ids[pixelIndex(pixel)];
  let ray = rayThrough(pixel);
  let depthM = camera.nearM / depths[pixelIndex(pixel)];
  let fromEyeM = toBody(ACTIVE, ray * depthM);
  let distanceM = length(fromEyeM);
  let cluster = (id >> CLUSTER_SHIFT) - 1u;
  let hit = hitAt(id, pixel);
  let isRock = hit.owner.instance != 0u;
  // As rocks.wgsl writes it.
  let rock = cell(hit.owner.instance + 3u);
  let it = patches[select(cluster / PATCH_CLUSTERS, rock.x, isRock)];
  var spot: Spot;
  if isRock {
    spot = spotOnRock(hit, it, unpack2x16unorm(rock.z) * f32(PATCH_CELLS));
  } else {
    spot = spotOf(hit, it, cluster % PATCH_CLUSTERS, distanceM);
  }
  let pictures = picturesAt(it, spot.place, distanceM);

  let line = lineThrough(ACTIVE, ray);
  let t = (depthM - line.startDepthM) / line.depthPerT;
  let up = upAt(ACTIVE, pointAt(line, t));
  var cover = coverAt(ACTIVE, line, t);
  let cosEye = saturate(-dot(spot.normal, fromEyeM) / distanceM);
  let pixelM = pixelOnSurfaceM(depthM, cosEye);
  // The ground's own detail comes in only as the map's texels grow to many pixels, so the far sphere looks the same.
  let closeness = 1.0 - smoothstep(0.02, 0.25, pixelM / ground.colorTexelM);

  let morph = morphAt(it.morphM, distanceM);
  let soil = soilAt(it, spot.place.at, morph);
  let waterDepthM = spot.heightsM.y;
  let isWet = waterDepthM > 0.0 && soil[0].w < 0.5;
  // A river's banks are too narrow to show from afar.
  let shoreShows = select(1.0, saturate(3.0 / pixelM - 0.2), recipe.isWhole != 0u);
  // Grain stands in for landforms only where the geology has none.
  let invented = saturate(16.0 * soil[1].w) * saturate(40.0 * soil[1].z);
  var unmeshed: Land;
  if invented > 0.0 && waterDepthM <= 0.0 && !isRock {
    unmeshed = unmeshedLand(it, spot.place.at, soil, up, up - spot.normal / max(dot(spot.normal, up), 0.3), morph, pixelM);
    spot.normal = normalize(spot.normal / max(dot(spot.normal, up), 0.3) - unmeshed.slope);
  }
  let grain = grainAt(fromEyeM, pixelM, select(0u, FIRST_WAVE, isWet), up * (heavens.waveDrift * f32(isWet)));
  // Steep ground is rugged. Rain and ploughs have smoothed the Earth's plains, and a picture has its own grain.
  let steepness = smoothstep(0.0, REPOSE + 0.1, length(cross(spot.normal, up)));
  let townness = smoothstep(0.1, 0.35, cover.town);
  let roughness = closeness * (1.0 - 0.5 * pictures[0].a) * (1.0 - 0.7 * townness * (1.0 - steepness)) * f32(!isWet);
  let landforms = roughness * (1.0 - invented) * mix(0.06 - 0.055 * ground.life, 0.16, steepness) * (0.7 * grain.broad.xyz + grain.middle.xyz);
  let site = Site(up.z, spot.heightsM.x - heavens.seaLevelM, length(cross(tilted(spot.normal, landforms), up)), cover.town,
                  waterDepthM);
  let coastal = mix(COASTAL_LAND, TOWN_GROUND, townness);
  var land = mix(cover.albedo, coastal, saturate(mix(1.6, 8.0, cover.town) * cover.water) * closeness);
  var albedo = land;
  if closeness > 0.0 {
    if ground.hasGeology != 0u && ground.life == 0.0 {
      var here = soil;
      here[0].x = max(here[0].x, unmeshed.bright);
      // Beaches, and the beds of shallows.
      here[1].y = mix(here[1].y, 0.1, smoothstep(-0.9, -0.3, waterDepthM + 0.2 * grain.middle.w) * f32(recipe.hasSea == FLOWING) * shoreShows);
      land = dressed(select(land, recipe.rock, recipe.isWhole != 0u), here, max(site.sinSlope, 0.7 * f32(isRock)),
                     0.5 * (grain.broad.w + grain.middle.w + 0.5 * grain.fine.w), smoothstep(0.0, 3.5, grain.octaves));
    }
    albedo = mix(land, withDeposits(land, site, grain), closeness);
  }
  albedo = albedo * (1.0 - pictures[0].a) + pictures[0].rgb * ground.imageryGain;

  let meshShare = select(1.0 - smoothstep(0.05, 0.3, pixelM / ground.reliefTexelM), 1.0, ground.reliefTexelM == 0.0) * ground.slopeWeight;
  let mapShare = select(1.0 - meshShare, 1.0, ground.reliefTexelM == 0.0);
  var normal = normalize(up + (cover.normal - up) * mapShare + (spot.normal - up) * meshShare);
  var water = 0.0;
  if isWet {
    let mapped = select(mix(DEEP_WATER, cover.albedo, cover.water * cover.water), seaColor(waterDepthM, 0.5 * (grain.broad.w + grain.middle.w + 0.5 * grain.fine.w)), recipe.isWhole != 0u);
    let deep = mix(mapped, albedo, pictures[0].a);
    let foam = smoothstep(0.0, 0.25, 0.1 * (grain.middle.w + grain.fine.w) + 0.1 - waterDepthM) * saturate(grain.octaves) * shoreShows;
    albedo = mix(underWater(albedo, deep, waterDepthM * (1.0 + waterDepthM), cosEye, grain), vec3f(0.6), foam);
    water = 1.0 - foam;
    ownReactivity = 0.5;
    cover.waves = wavesOf(grain, up);
    normal = up;
  } else {
    let loose = saturate(1.2 - 1.2 * albedo.g);
    normal = tilted(normal, landforms + roughness * mix(0.04, 0.12, loose) * mix(grain.fine.xyz, 1.25 * grain.finest, invented));
    albedo *= exp2(roughness * loose * (mix(0.06, 0.2, steepness) * (grain.broad.w + grain.middle.w) + mix(0.17, 0.11, invented) * grain.fine.w));
  }
  // From afar, the map's coast is the finer one.
  let trust = max(closeness, pictures[0].a);
  cover.albedo = mix(cover.albedo, albedo, trust) * (1.0 - pictures[1].a) + pictures[1].rgb * ground.imageryGain;
  cover.water = mix(cover.water, water, trust) * (1.0 - pictures[1].a);
  cover.cloud *= 1.0 - pictures[1].a;
  cover.cloudShadow *= 1.0 - pictures[1].a;
  cover.normal = normal;
  cover.heightM = signedHeightM(ACTIVE, line, t) * max(closeness, ground.slopeWeight);
  cover.shade = shadeAt(pixel);
  cover.relief = weather.castStrength * meshShare;
  cover.lights = lampsOf(cover.lights, grain, closeness) * mix(1.0, f32(!isWet), closeness);
  let lit = coverRadiance(ACTIVE, line, t, cover);
  let haze = hazeTo(vec2f(pixel), ray * depthM, line, t, sunlitAt(ACTIVE, line, t));
  storePixel(pixel, vec4f(haze.radiance + haze.transmittance * lit, 1.0), depthM);
}
