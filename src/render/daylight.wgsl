// The light that falls on a point of a body.
#include "render/air_light.wgsl"
#include "render/radiance.wgsl"
#include "render/weather.wgsl"

// Of the stars and the night sky, on level ground.
const STARLIGHT_LUX = 6e-4;
// In totality, the sky is still lit from beyond the shadow.
const UMBRA_SKY = 2e-4;
// With no air and no shadows, only what is higher than this sees the Sun past the horizon.
const LOWEST_ALOFT_M = 600.0;

// Illuminances in lux.
struct Daylight {
  // On surfaces that face the Sun, and the body's other light.
  sun: vec3f,
  shine: vec3f,
  // Diffuse: on a level surface, on an upright one, and how much more when that faces the Sun.
  sky: vec3f,
  side: vec3f,
  sunward: vec3f,
  // All that falls on open, level ground.
  level: vec3f,
}

fn keyLux(day: Daylight) -> vec3f {
  return select(day.shine, day.sun, weather.keyIsSun != 0u);
}

fn skyShare(sunlit: vec3f) -> vec3f {
  return sunlit + UMBRA_SKY * (1.0 - sunlit);
}

// `up` is in the body's axes. `sunlit` is the share of the Sun that no other body hides.
fn daylight(body: u32, up: vec3f, heightM: f32, sunlit: vec3f) -> Daylight {
  let cosines = vec2f(dot(up, bodies[body].toSun), dot(up, bodies[body].toShine));
  var day = Daylight(sunlit * bodies[body].sunLux, bodies[body].shineLux, vec3f(STARLIGHT_LUX), vec3f(0.5 * STARLIGHT_LUX), vec3f(), vec3f());
  if holds(heavens.airs, body) {
    let lux = skyShare(sunlit) * bodies[body].sunLux;
    let mean = lux * meanRadianceAt(body, heightM, cosines.x);
    day.sun *= directAt(body, heightM, cosines.x);
    day.sky += lux * skylightAt(body, heightM, cosines.x);
    day.side += PI * mean;
    day.sunward = 2.0 * PI * mean * clamp(diffuseAt(body, heightM, cosines.x, SUNWARD_BLOCK).rgb, vec3f(0.0), vec3f(0.4));
    if cosines.x < 0.0 {
      let moonlit = day.shine * skylightAt(body, heightM, cosines.y);
      day.shine *= directAt(body, heightM, cosines.y);
      day.sky += moonlit;
      day.side += moonlit;
    }
  } else {
    // Where the ground casts shadows, they say where the Sun has set.
    let aboveM = max(heightM - LOWEST_ALOFT_M + 6e3 * weather.castStrength * f32(body == ACTIVE), 0.0);
    let dip = sqrt(2.0 * aboveM / (bodies[body].radiusM + 2.0 * aboveM));
    day.sun *= smoothstep(-1.0, 1.0, (cosines.x + dip) / bodies[body].sunRadiusRad);
    day.shine *= smoothstep(-0.02, 0.02, cosines.y + dip);
    day.side += 0.5 * bodies[body].albedo * day.sun * saturate(cosines.x);
  }
  day.level = day.sun * saturate(cosines.x) + day.shine * saturate(cosines.y) + day.sky;
  return day;
}

// How a point is shaded, each from 0 to 1.
struct Shade {
  // How much of the key light gets past solid things, and past clouds.
  unblocked: f32,
  unclouded: f32,
  // How much of the sky it sees.
  open: f32,
}

const UNSHADED = Shade(1.0, 1.0, 1.0);

// Clouds and fog turn the Sun's light grey and diffuse.
fn underWeather(clear: Daylight, pointM: vec3f, shade: Shade) -> Daylight {
  let heightM = weatherHeightM(pointM);
  let overcast = overcastAt(heightM);
  let fog = fogAbove(heightM);
  let unfogged = exp(-fog / max(keyCosZenith(pointM), 0.05));
  let cloudlight = clear.level * weather.overcastTransmission;
  let clouded = mix(clear.level, cloudlight, overcast * overcast);
  let foglight = clouded / (1.0 + 0.12 * fog);
  let key = shade.unblocked * shade.unclouded * unfogged;
  var day = clear;
  day.sun *= select(1.0, key, weather.keyIsSun != 0u);
  day.shine *= select(key, 1.0, weather.keyIsSun != 0u);
  day.sky = mix(foglight, mix(clear.sky, cloudlight, overcast), unfogged);
  day.side = mix(0.55 * foglight, mix(clear.side, 0.55 * cloudlight, overcast), unfogged);
  day.sunward *= (1.0 - overcast) * unfogged;
  day.level = day.sky + (clear.level - clear.sky) * shade.unclouded * unfogged;
  return day;
}

// On a surface, from the sky and from what lies round it. What hides the sky is lit too.
fn ambientLux(day: Daylight, normal: vec3f, up: vec3f, toSun: vec3f, around: vec3f, open: f32) -> vec3f {
  let rise = dot(normal, up);
  let side = day.side + day.sunward * dot(normal, normalize(toSun - up * (0.999 * dot(toSun, up))));
  return mix(0.3 * around * day.level, mix(side, select(around * day.level, day.sky, rise > 0.0), abs(rise)), open);
}
