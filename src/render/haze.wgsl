// What a body's air does to a ray and to the daylight, read from its table.
#include "render/air.wgsl"
#include "render/eclipse.wgsl"

@group(0) @binding(9) var skyTable: texture_2d<f32>;

// Of the stars and the night sky, on level ground.
const STARLIGHT_LUX = 6e-4;
// In totality, the sky is still lit from beyond the shadow.
const UMBRA_SKY = 2e-4;
// Below this, the table's light on the ground will do.
const LOWEST_ALOFT_M = 600.0;

fn readSkyTable(body: u32, at: vec2f, block: vec2f) -> vec3f {
  let texel = block * f32(SKY_BLOCK) + saturate(at) * f32(SKY_BLOCK - 1u) + vec2f(0.5, 0.5 + f32(bodies[body].air.firstRow));
  return textureSampleLevel(skyTable, bilinear, texel / vec2f(textureDimensions(skyTable)), 0.0).rgb;
}

// Illuminances in lux.
struct Daylight {
  // On a surface that faces the Sun.
  sun: vec3f,
  // On a level one.
  sky: vec3f,
}

// On the ground. `sunlit` is the share of the Sun that no other body hides.
fn daylight(body: u32, cosZenith: f32, sunlit: vec3f) -> Daylight {
  if !holds(heavens.airs, body) {
    let risen = smoothstep(-1.0, 1.0, cosZenith / bodies[body].sunRadiusRad);
    return Daylight(sunlit * (bodies[body].sunLux * risen), vec3f(STARLIGHT_LUX));
  }
  let at = vec2f((cosZenith - LOWEST_SUN_COS) / (1.0 - LOWEST_SUN_COS), 0.0);
  let scale = bodies[body].sunLux / TABLE_LUX * smoothstep(0.0, 0.05, at.x);
  return Daylight(readSkyTable(body, at, vec2f(0.0, 2.0)) * sunlit * scale,
                  readSkyTable(body, at, vec2f(1.0, 2.0)) * (sunlit + UMBRA_SKY * (1.0 - sunlit)) * scale + STARLIGHT_LUX);
}

// High up, the Sun shines past the dipped horizon and there is less sky.
fn daylightAloft(body: u32, onGround: Daylight, heightM: f32, cosZenith: f32, sunlit: vec3f) -> Daylight {
  if heightM <= LOWEST_ALOFT_M {
    return onGround;
  }
  if !holds(heavens.airs, body) {
    let sine = bodies[body].radiusM / (bodies[body].radiusM + heightM - LOWEST_ALOFT_M);
    return daylight(body, cosZenith + sqrt(1.0 - sine * sine), sunlit);
  }
  let share = smoothstep(LOWEST_ALOFT_M, 3e3, heightM);
  return Daylight(mix(onGround.sun, sunlit * bodies[body].sunLux * sunlitThroughAir(body, heightM, cosZenith), share),
                  onGround.sky * exp(-share * heightM / bodies[body].air.scaleHeightsM.x));
}

fn skyCoordinates(body: u32, line: Line, hitsGround: bool) -> vec2f {
  let across = cross(line.start, line.direction);
  let sunAcross = cross(upInSphere(body), sunInSphere(body));
  let cosAzimuth = dot(across, sunAcross) / max(length(across) * length(sunAcross), 1e-20);
  let limits = skyLimitsRad(body, bodies[body].eyeHeightM);
  let nadirRad = atan2(length(across), -dot(bodies[body].eyeInSphere, line.direction));
  let along = (nadirRad - limits.x) / (select(limits.y, 0.0, hitsGround) - limits.x);
  return sqrt(max(vec2f(0.5 - 0.5 * cosAzimuth, along), vec2f(0.0)));
}

// The radiance that a ray would tend to if the air went on.
fn airRadiance(body: u32, at: vec2f, hitsGround: bool, sunlit: vec3f) -> vec3f {
  return readSkyTable(body, at, vec2f(0.0, f32(hitsGround))) * (sunlit + UMBRA_SKY * (1.0 - sunlit)) *
         (bodies[body].sunLux / TABLE_LUX);
}

// Out to space, or down to the ground.
fn opticalDepthAlong(body: u32, at: vec2f, hitsGround: bool) -> vec3f {
  return readSkyTable(body, at, vec2f(1.0, f32(hitsGround))) *
         select(f32(at.y < 1.0), min(bodies[body].eyeHeightM / LOWEST_EYE_M, 1.0), hitsGround);
}

fn signedHeightM(body: u32, line: Line, t: f32) -> f32 {
  let power = line.power + t * (t - 2.0 * closestT(line));
  return power / (1.0 + sqrt(max(1.0 + power, 0.0))) * bodies[body].radiusM;
}

// The air is no thicker under the ellipsoid.
fn heightAtM(body: u32, line: Line, t: f32) -> f32 {
  return max(signedHeightM(body, line, t), 0.0);
}

// To a point `distanceM` from the eye, taking height to change evenly along the way.
fn opticalDepthTo(body: u32, heightM: f32, distanceM: f32) -> vec3f {
  let eyeHeightM = bodies[body].eyeHeightM;
  let scaleHeightsM = bodies[body].air.scaleHeightsM;
  let rise = max(abs(eyeHeightM - heightM) / scaleHeightsM, vec3f(1e-3));
  let meanDensity = exp(-min(heightM, eyeHeightM) / scaleHeightsM) * (1.0 - exp(-rise)) / rise;
  return extinctionOf(body, meanDensity) * distanceM;
}

// What reaches the eye from a model or a patch, through the active body's air.
fn throughAir(own: vec3f, line: Line, t: f32, distanceM: f32, sunlit: vec3f) -> vec3f {
  if !holds(heavens.airs, ACTIVE) {
    return own;
  }
  let heightM = heightAtM(ACTIVE, line, t);
  let hitsGround = sphereEntry(line, 0.0) != NOWHERE;
  let at = skyCoordinates(ACTIVE, line, hitsGround);
  var opticalDepth = opticalDepthTo(ACTIVE, heightM, distanceM);
  // From high up the way curves, so it is the far sphere's depth, less the share of it that lies under the point.
  let farness = smoothstep(2e4, 8e4, bodies[ACTIVE].eyeHeightM - heightM) * f32(hitsGround);
  if farness > 0.0 {
    let scaleHeightsM = bodies[ACTIVE].air.scaleHeightsM;
    let share = extinctionOf(ACTIVE, scaleHeightsM * exp(-heightM / scaleHeightsM)) / extinctionOf(ACTIVE, scaleHeightsM);
    opticalDepth = mix(opticalDepth, opticalDepthAlong(ACTIVE, at, true) * share, farness);
  }
  return mix(airRadiance(ACTIVE, at, hitsGround, sunlit), own, exp(-opticalDepth));
}
