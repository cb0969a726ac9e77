// Marches one ray for each square of four pixels through the deck of cloud.
#include "render/cloud_field.wgsl"
#include "render/cloud_shade.wgsl"
#include "render/depth_reading.wgsl"
#include "render/haze.wgsl"
#include "render/veil_texel.wgsl"

@group(0) @binding(11) var made: texture_storage_2d<rgba32uint, write>;

const MAX_STEPS = 110;
const LONGEST_M = 120e3;

// Mie's phase function for droplets of 12 µm, as Jendersie and d'Eon 2023 fit it with Henyey and Greenstein's lobe and
// Draine's. The first, which is diffraction, is widened to a few degrees.
fn dropletPhase(cosine: f32, sharpness: f32) -> f32 {
  const ALPHA = 23.29;
  let g = vec2f(0.92, 0.569) * sharpness;
  let lobes = lobe(g.xyy, cosine).xy;
  let alpha = ALPHA * sharpness * sharpness * sharpness;
  return mix(lobes.x, lobes.y * (1.0 + alpha * cosine * cosine) / (1.0 + alpha * (1.0 + 2.0 * g.y * g.y) / 3.0), 0.488);
}

// Each sum is of light that is stopped, weighted by what it is lit with.
struct Gathered {
  key: f32,
  above: f32,
  below: f32,
  distanceM: f32,
  share: f32,
  transmittance: f32,
}

// Radiance for each lux of the key light. Each octave goes deeper and scatters more evenly (Wrenninge 2013), and past
// them the light diffuses. That takes some depth to build up, which leaves thin edges and ridges darker: the powder.
fn keyLightAt(pointM: vec3f, field: f32, share: f32, phases: vec3f, noise: f32) -> f32 {
  let nearM = pointM + weather.toKey * (20.0 + 60.0 * noise);
  let farM = pointM + weather.toKey * (110.0 + 200.0 * noise);
  let nearShare = cloudShare(nearM);
  let farShare = cloudShare(farM);
  let near = withWisps(withBillows(banksAt(nearM, nearShare), nearM, nearShare), nearM, nearShare);
  let far = withBillows(banksAt(farM, farShare), farM, farShare);
  let opticalDepth = 90.0 * cloudPerM(near, nearShare) + 210.0 * cloudPerM(far, farShare) + cloudShadowAt(pointM + weather.toKey * 300.0).x;
  let powder = mix(0.55, 1.0, saturate(25.0 * field));
  return dot(phases, exp(-opticalDepth * vec3f(1.0, 0.4, 0.16))) + powder * 0.15 / (1.0 + 0.2 * opticalDepth + 0.002 * opticalDepth * opticalDepth);
}

fn gather(direction: vec3f, endM: f32, noise: f32) -> Gathered {
  var sum = Gathered(0.0, 0.0, 0.0, 0.0, 0.0, 1.0);
  let top = underHeightM(vec3f(0.0), direction, weather.cloudBaseM + weather.cloudDepthM);
  let base = underHeightM(vec3f(0.0), direction, weather.cloudBaseM);
  let firstM = select(max(top.x, 0.0), base.y, weather.eyeHeightM < weather.cloudBaseM);
  let lastM = min(min(min(top.y, endM), firstM + LONGEST_M), select(1e9, base.x, base.x > 0.0));
  let cosine = dot(direction, weather.toKey);
  let phases = vec3f(dropletPhase(cosine, 1.0), 0.6 * dropletPhase(cosine, 0.6), 0.36 * dropletPhase(cosine, 0.3));
  let pixelRad = 1.0 / camera.focalPx;
  var distanceM = firstM;
  for (var step = 0; step < MAX_STEPS && distanceM < lastM && sum.transmittance > 0.015; step++) {
    // Late steps lengthen, so that a ray that skims the deck still gets through it.
    let stepM = (14.0 + max(0.004 * distanceM, min(2.0 * pixelRad * distanceM, 0.07 * weather.cloudDepthM))) * (1.0 + 0.0008 * f32(step * step));
    let atM = distanceM + noise * stepM;
    let pointM = direction * atM;
    let share = cloudShare(pointM);
    var field = banksAt(pointM, share);
    if field > -BILLOWS_REACH {
      field = withBillows(field, pointM, share);
    } else {
      field = field + 0.5 * BILLOWS_REACH;
    }
    if field < -WISPS_REACH {
      distanceM += max(1.5 * stepM, -900.0 * field);
      continue;
    }
    distanceM += stepM;
    field = withWisps(field, pointM, share);
    if field > 0.0 && atM < lastM {
      // The share that a step stops is exact for any length. A long one is held back, to sample more than one point.
      let stopped = sum.transmittance * (1.0 - exp(-min(cloudPerM(field, share) * stepM, 1.6)));
      let buried = exp(-5.0 * field);
      sum.key += stopped * keyLightAt(pointM, field, share, phases, noise);
      sum.above += stopped * mix(0.22, 0.85, saturate(2.2 * share)) * buried;
      sum.below += stopped * mix(0.6, 0.2, saturate(2.2 * share));
      sum.distanceM += stopped * atM;
      sum.share += stopped * share;
      sum.transmittance -= stopped;
    }
  }
  return sum;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let square = thread.xy;
  if any(square >= halfSizePx()) {
    return;
  }
  // Squares take turns at their nearest and furthest pixel, so both sides of an edge have a sample nearby.
  let first = vec2i(2u * square);
  let four = vec4f(depthNear(first), depthNear(first + vec2i(1, 0)), depthNear(first + vec2i(0, 1)), depthNear(first + 1));
  let depth = select(min(min(four.x, four.y), min(four.z, four.w)), max(max(four.x, four.y), max(four.z, four.w)), ((square.x + square.y) & 1u) == 0u);
  let ray = vec3f((squarePlacePx(square) - camera.centrePx) / camera.focalPx, 1.0);
  let direction = normalize(ray);
  let line = lineThrough(ACTIVE, ray);
  let sphereM = select(1e9, min(sphereEntry(line, 0.0), 100.0) * bodies[ACTIVE].radiusM, depth == 0.0);
  let sum = gather(direction, min(camera.nearM / max(depth * direction.z, 1e-12), sphereM), movingNoise(square));

  var veil = VeilTexel(vec4f(0.0, 0.0, 0.0, 1.0), depth, 0.0);
  let stopped = 1.0 - sum.transmittance;
  if stopped > 1e-3 {
    let pointM = direction * (sum.distanceM / stopped);
    let t = pointM.z / line.depthPerT;
    let sunlit = sunlitPastBodies(ACTIVE, pointAt(line, t) * bodies[ACTIVE].axes, OTHERS_SHADOWS);
    let day = daylight(ACTIVE, normalize(pointAt(line, t) / bodies[ACTIVE].axes), weather.cloudBaseM + weather.cloudDepthM * sum.share / stopped, sunlit);
    let fromBelow = day.level * bodies[ACTIVE].air.groundAlbedo * (1.0 - 0.7 * weather.overcast) + 0.5 * day.side * (1.0 - weather.overcast) +
                    weather.townLux * (0.1 * exp(-length(pointM) / 3e4));
    let own = keyLux(day) * sum.key + (day.sky * sum.above + fromBelow * sum.below) / PI;
    let haze = hazeTo(squarePlacePx(square), pointM, line, t, sunlit);
    let opacity = saturate(stopped / 0.985) * weather.cloudOpacity;
    veil.color = vec4f((own / stopped * haze.transmittance + haze.radiance) * opacity, 1.0 - opacity);
    veil.cloudDepthM = pointM.z;
  }
  textureStore(made, square, packVeil(veil));
}
