// Lists the points of light: first a group for each small body, then a thread for each star and each satellite.
#include "render/fleet.wgsl"
#include "render/point_lists.wgsl"
#include "render/veils.wgsl"

@group(0) @binding(10) var<storage> stars: array<f32>;
@group(0) @binding(13) var<storage> measured: array<vec4f>;
@group(0) @binding(14) var<storage, read_write> heads: array<atomic<u32>>;
@group(0) @binding(15) var<storage, read_write> points: array<Point>;

// Beyond any body.
const STAR_DEPTH_M = 1e30;

struct Source {
  // In the view's axes, at any scale.
  place: vec3f,
  depthM: f32,
  lux: vec3f,
  halo: f32,
  // Those that it is part of.
  bodies: u32,
}

var<workgroup> parts: array<vec3f, BODY_POINTS>;

fn starVector(star: u32, member: u32) -> vec3f {
  let at = 9u * star + 3u * member;
  return vec3f(stars[at], stars[at + 1u], stars[at + 2u]);
}

fn starSource(star: u32) -> Source {
  let firstPc = starVector(star, 0u);
  let offsetPc = firstPc + starVector(star, 1u) * heavens.years - heavens.eyePc;
  let lux = starVector(star, 2u) * (dot(firstPc, firstPc) / max(dot(offsetPc, offsetPc), 1e-12));
  return Source(vec4f(offsetPc, 0.0) * heavens.icrfFromView, STAR_DEPTH_M, lux, STAR_HALO, 0u);
}

// As a matte sphere.
fn satelliteSource(index: u32) -> Source {
  let it = satelliteNow(index);
  let inEarth = fromTeme(it.positionM);
  let placeM = inViewM(inEarth);
  let cosPhase = clamp(-dot(normalize(placeM), fromBody(fleet.earth, bodies[fleet.earth].toSun)), -1.0, 1.0);
  let phase = (sqrt(1.0 - cosPhase * cosPhase) + acos(-cosPhase) * cosPhase) * (2.0 / (3.0 * PI * PI));
  let sunLux = sunlitPastBodies(fleet.earth, inEarth, WITH_OWN_SHADOW) * bodies[fleet.earth].sunLux;
  return Source(placeM, placeM.z, sunLux * (it.reflectingAreaM2 * phase / dot(placeM, placeM)), STAR_HALO, 0u);
}

// One square of a small body's grid, at the centre of its light.
fn bodySource(slot: u32, square: u32) -> Source {
  const SIDE = MEASURED_SIDE / BODY_POINTS_SIDE;
  let body = nthBody(heavens.small, slot);
  let first = vec2u(square % BODY_POINTS_SIDE, square / BODY_POINTS_SIDE) * SIDE;
  var lux = vec3f(0.0);
  var moment = vec2f(0.0);
  for (var i = 0u; i < SIDE * SIDE; i++) {
    let at = first + vec2u(i % SIDE, i / SIDE);
    let part = measured[(slot * MEASURED_SIDE + at.y) * MEASURED_SIDE + at.x].rgb;
    lux += part;
    moment += (vec2f(at) + 0.5) * part.g;
  }
  let centre = bodies[body].centre;
  let isPoint = (bodies[body].flags & IS_POINT) != 0u;
  let aside = acrossBody(body, moment / max(lux.g, 1e-30)) * f32(!isPoint);
  // A disc has no halo, so a point loses its own as it grows into one.
  let halo = STAR_HALO * saturate(1.3 - bodies[body].reach / centre.z * camera.focalPx);
  let depthM = (centre.z - 2.0 * bodies[body].reach) * bodies[body].trueScale * 0.999999;
  return Source(centre + aside, depthM, lux, halo, 1u << body);
}

fn list(source: Source, index: u32) {
  let ray = source.place / source.place.z;
  let atPx = ray.xy * camera.focalPx + camera.centrePx;
  let reachPx = select(CORE_REACH_PX, HALO_REACH_PX, source.halo > 0.0);
  let lastPx = vec2f(camera.sizePx - 1u);
  if !(source.place.z > 0.0 && source.lux.g > 0.0 && all(atPx > vec2f(-reachPx)) && all(atPx < lastPx + reachPx)) {
    return;
  }
  if nearestSolid(ray, heavens.analytic & ~source.bodies).depthM < source.depthM {
    return;
  }
  let veil = veilOver(ray, heavens.veils & ~heavens.small, Solid(NO_BODY, 0.0, source.depthM));
  let perSteradian = camera.focalPx * camera.focalPx * dot(ray, ray) * length(ray);
  var point = Point(vec4u(0u), source.lux * veil.transmittance * perSteradian, source.depthM, atPx, source.halo);
  // Most stars are lost in a daytime sky.
  if point.radiance.g < 1e-3 * veil.radiance.g {
    return;
  }
  let first = vec2u(clamp(atPx - reachPx, vec2f(0.0), lastPx)) / POINT_TILE_PX;
  let last = vec2u(clamp(atPx + reachPx, vec2f(0.0), lastPx)) / POINT_TILE_PX;
  for (var corner = 0u; corner < 4u; corner++) {
    let tile = first + vec2u(corner & 1u, corner >> 1u);
    if all(tile <= last) {
      point.next[linkOf(tile)] = atomicExchange(&heads[listOf(tile)], index + 1u);
    }
  }
  points[index] = point;
}

@compute @workgroup_size(BODY_POINTS)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) lane: u32) {
  let firstStar = countOneBits(heavens.small) * BODY_POINTS;
  let firstSatellite = firstStar + heavens.starCount;
  var source: Source;
  if thread.x < firstStar {
    source = bodySource(thread.x / BODY_POINTS, lane);
  } else if thread.x < firstSatellite {
    source = starSource(thread.x - firstStar);
  } else if thread.x < firstSatellite + fleet.count {
    source = satelliteSource(thread.x - firstSatellite);
  }
  parts[lane] = source.lux;
  workgroupBarrier();
  if source.bodies != 0u && (bodies[firstTrailingBit(source.bodies)].flags & IS_POINT) != 0u {
    source.lux = vec3f(0.0);
    for (var part = 0u; part < BODY_POINTS && lane == 0u; part++) {
      source.lux += parts[part];
    }
  }
  list(source, thread.x);
}
