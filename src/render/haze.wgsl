// What a body's air does to a ray, read from the sky table.
#include "render/daylight.wgsl"
#include "render/eclipse.wgsl"

@group(0) @binding(9) var skyTable: texture_3d<f32>;
@group(0) @binding(27) var shafts: texture_3d<f32>;

// As shafts.wgsl stores it, for the ray that is being shaded.
var<private> shaft = vec4f(0.0, 0.0, 0.0, 1.0);

fn findShaft(pixel: vec2f, distanceM: f32) {
  if weather.shaftGrowth > 0.0 {
    let slice = log2(max(distanceM / weather.shaftNearM, 1.0)) / weather.shaftGrowth;
    shaft = textureSampleLevel(shafts, bilinear, vec3f((pixel + 0.5) / f32(SHAFT_PX), slice + 0.5) / vec3f(textureDimensions(shafts)), 0.0);
  }
}

struct Veil {
  radiance: vec3f,
  transmittance: vec3f,
}

const CLEAR = Veil(vec3f(0.0), vec3f(1.0));

fn over(front: Veil, back: Veil) -> Veil {
  return Veil(front.radiance + front.transmittance * back.radiance, front.transmittance * back.transmittance);
}

fn signedHeightM(body: u32, line: Line, t: f32) -> f32 {
  let power = line.power + t * (t - 2.0 * closestT(line));
  return power / (1.0 + sqrt(max(1.0 + power, 0.0))) * bodies[body].radiusM;
}

// Rows are even in the root of the angle from the horizon, and from space in that of the height of the limb.
// `dropM` is how far the line's nearest point to the centre lies under the eye.
fn skyRow(body: u32, missM: f32, dropM: f32, rises: bool) -> f32 {
  if !rises && missM < 0.0 {
    return f32(SKY_BLOCK) + f32(SKY_BLOCK - 1u) * sqrt(saturate(-missM / bodies[body].air.radiusM));
  }
  let roots = sqrt(bodies[body].skyHeightM) + sqrt(dropM);
  return f32(SKY_BLOCK - 1u) * sqrt(saturate(select(missM / roots, roots, rises) / skyRise(body, bodies[body].skyHeightM)));
}

// From the eye to `t`, which is NOWHERE for space. `sunlit` is the share of the Sun that shines on the way.
fn airAlong(body: u32, line: Line, t: f32, sunlit: vec3f) -> Veil {
  let eyeM = bodies[body].skyHeightM;
  let radiusM = bodies[body].air.radiusM;
  let up = upInSphere(body);
  let across = cross(line.start, line.direction);
  let rise = dot(up, line.direction);
  let isFar = line.startDepthM != 0.0;
  let nearDropM = dropAlongM(body, eyeM, rise);
  var missM = select(eyeM - nearDropM, (length(across) - 1.0) * radiusM, isFar);
  let rises = rise >= 0.0;
  if eyeM >= bodies[body].air.topM && (rises || missM >= bodies[body].air.topM) {
    return CLEAR;
  }
  // Real ground may lie under the ellipsoid, so a ray may pass through that.
  missM = select(missM, max(missM, 0.0), !rises && t > closestT(line));
  let chord = chordOf(body, eyeM, missM, rises);
  let fromSpaceM = (min(t, 1e9) - closestT(line)) * radiusM - chord.offsetM + chord.beforeM;
  var lengthM = max(select(fromSpaceM, min(t, 1e9) * radiusM, eyeM < bodies[body].air.topM), 0.0);
  let spanM = chord.beforeM + chord.afterM;
  let underM = select(0.0, max(lengthM - spanM, 0.0), chord.afterM == 0.0 && !isFar);
  lengthM = min(lengthM, spanM);

  let row = skyRow(body, missM, select(min(nearDropM, select(eyeM, 3e38, rises)), max(eyeM - missM, 0.0), isFar), rises);
  let slice = select(f32(2u * SKY_SLICES + bodies[body].air.slot), shareOfChord(chord, lengthM - chord.beforeM) * f32(SKY_SLICES - 1u), body == ACTIVE);
  let perTexel = 1.0 / vec3f(vec3u(3u * SKY_BLOCK, 2u * SKY_BLOCK, SKY_DEPTH));
  let toEnd = normalize(line.direction * bodies[body].axes);
  let lit = select(1.0, shaft.a, body == ACTIVE);
  var radiance = select(vec3f(0.0), shaft.rgb * weather.unitLux, body == ACTIVE);
  for (var light = 0u; light < select(1u, weather.skyLights, body == ACTIVE); light++) {
    let toLight = select(bodies[body].toShine, bodies[body].toSun, light == 0u);
    let lightAcross = cross(up, toLight / bodies[body].axes);
    let cosRound = dot(across, lightAcross) / max(length(across) * length(lightAcross), 1e-20);
    let at = (vec3f(sqrt(saturate(0.5 - 0.5 * cosRound)) * f32(SKY_BLOCK - 1u), row, slice + f32(light * SKY_SLICES)) + 0.5) * perTexel;
    let rest = textureSampleLevel(skyTable, bilinear, at, 0.0);
    let aerosol = textureSampleLevel(skyTable, bilinear, at + vec3f(1.0 / 3.0, 0.0, 0.0), 0.0).rgb * aerosolPhase(body, dot(toEnd, toLight));
    // A shadow takes away the direct light. Only a wide one takes the diffuse light too.
    let diffuse = mix(1.0, lit, weather.overcast);
    let direct = select(diffuse, lit, (light == 0u) == (weather.keyIsSun != 0u));
    radiance += (aerosol * direct + rest.rgb * mix(diffuse, direct, rest.a)) / TABLE_LUX *
                select(bodies[body].shineLux, skyShare(sunlit) * bodies[body].sunLux, light == 0u);
  }
  let extinction = exp(textureSampleLevel(skyTable, bilinear, (vec3f(f32(2u * SKY_BLOCK), row, slice) + 0.5) * perTexel, 0.0).rgb);
  let opticalDepth = extinction * (lengthM / bodies[body].air.topM) + extinctionOf(body, densitiesAt(body, 0.0)) * underM;
  return Veil(radiance * lostTo(opticalDepth), exp(-opticalDepth));
}

// Adds the fog between the eye and a point to the air there.
fn withFog(air: Veil, pointM: vec3f, sunlit: vec3f) -> Veil {
  if weather.fogPerM == 0.0 {
    return air;
  }
  let distanceM = length(pointM);
  let heightM = weatherHeightM(pointM);
  let transmittance = exp(-fogTo(heightM, distanceM));
  // Where a ray from above has gone an optical depth of about a half into it.
  let stopsM = weather.groundM + weather.fogDepthM * log(2.0 * fogAbove(weather.groundM) * distanceM / max(weather.eyeHeightM - heightM, 1.0));
  let litM = min(weather.eyeHeightM, max(stopsM, heightM));
  let day = underWeather(daylight(ACTIVE, toBody(ACTIVE, weather.up), litM, sunlit), weather.up * (litM - weather.eyeHeightM), Shade(shaft.a, 1.0, 1.0));
  let phase = 0.7 * lobe(vec3f(0.7), dot(pointM, weather.toKey) / distanceM) + 0.13;
  let radiance = keyLux(day) * phase + (0.75 * day.sky + 0.05 * weather.townLux) / PI;
  let fog = Veil(radiance * (1.0 - transmittance), vec3f(transmittance));
  // The air comes first as far as the eye is out of the fog.
  let inside = sqrt(fogPerMAt(weather.eyeHeightM) / weather.fogPerM);
  return Veil(mix(over(air, fog).radiance, over(fog, air).radiance, inside), air.transmittance * transmittance);
}

// What lies between the eye and a point near the active body. `line` runs through the point at `t`.
fn hazeTo(pixel: vec2f, pointM: vec3f, line: Line, t: f32, sunlit: vec3f) -> Veil {
  if !holds(heavens.airs, ACTIVE) {
    return CLEAR;
  }
  findShaft(pixel, length(pointM));
  return withFog(airAlong(ACTIVE, line, t, sunlit), pointM, sunlit);
}

// The sky table is the probe: near the eye, things mirror the eye's own sky. From high up or under weather, they mirror
// an even one. `direction` is in the body's axes.
fn reflectedSky(body: u32, direction: vec3f, day: Daylight, sunlit: vec3f) -> vec3f {
  let clearness = (1.0 - smoothstep(4e3, 2e4, bodies[body].eyeHeightM)) * (1.0 - weather.overcast) * exp(-fogAbove(weather.groundM));
  if clearness <= 0.0 || !holds(heavens.airs, body) {
    return day.sky / PI;
  }
  return mix(day.sky / PI, airAlong(body, Line(bodies[body].eyeInSphere, 0.0, direction, 1.0, 0.0), NOWHERE, sunlit).radiance, clearness);
}
