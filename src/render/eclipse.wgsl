// The shadows of other bodies and of rings. Points are in a body's own axes and radii.
#include "render/ring_profile.wgsl"

// The first shadow is the body's own.
const WITH_OWN_SHADOW = 0u;
const OTHERS_SHADOWS = 1u;

// The share of a disc of radius 1 that another hides.
fn hiddenShare(radius: f32, separation: f32) -> f32 {
  // A much larger disc has as good as a straight edge, and would cost digits.
  let r = min(radius, 12.0);
  let d = separation - (radius - r);
  if d >= 1.0 + r {
    return 0.0;
  }
  if d <= abs(1.0 - r) || d < 1e-6 {
    return min(r * r, 1.0);
  }
  let toChord = 0.5 * (d + (1.0 - r * r) / d);
  let halfChord = sqrt(max(1.0 - toChord * toChord, 1e-12));
  return saturate((atan2(halfChord, toChord) + r * r * atan2(halfChord, d - toChord) - d * halfChord) / PI);
}

// Sunlight that air bends into an umbra: pale at its edge, and copper within. `depth` is in the Sun's radii.
fn refractedLight(depth: f32) -> vec3f {
  return 3e-4 * exp(-1.2 * depth) * mix(vec3f(1.1, 0.95, 0.9), vec3f(2.1, 0.55, 0.16), 1.0 - exp(-3.0 * depth));
}

fn sunlitPastBodies(body: u32, point: vec3f, firstShadow: u32) -> vec3f {
  var sunlit = vec3f(1.0);
  for (var i = firstShadow; i < bodies[body].shadowCount; i++) {
    let toSun = normalize(bodies[body].toSun - point * bodies[body].perSunDistance);
    let caster = bodies[body].shadows[i];
    let shape = bodies[body].shadowShapes[i];
    let offset = caster.xyz - point;
    let along = dot(offset, toSun);
    let aside = offset - toSun * along;
    let separation = atan2(length(vec4f(aside, dot(aside, shape.xyz))), along) / bodies[body].sunRadiusRad;
    let tangent = sqrt(max(dot(offset, offset) - caster.w * caster.w, 1e-12));
    let radius = atan2(caster.w, tangent) / bodies[body].sunRadiusRad;
    let hidden = hiddenShare(radius, separation);
    sunlit *= 1.0 - hidden + hidden * shape.w * refractedLight(max(radius - 1.0 - separation, 0.0));
  }
  return sunlit;
}

// `blur` is the width that the answer stands for.
fn sunlitPastRings(body: u32, point: vec3f, blur: f32) -> f32 {
  let toSun = bodies[body].toSun;
  if bodies[body].rings == NO_SHEET || point.z * toSun.z >= 0.0 {
    return 1.0;
  }
  let sine = max(abs(toSun.z), 1e-6);
  let distance = abs(point.z) / sine;
  let crossing = (point + toSun * distance).xy;
  let stretch = 1.0 + abs(dot(normalize(crossing), toSun.xy)) / sine;
  let ring = ringAt(body, length(crossing), (blur + 2.0 * distance * bodies[body].sunRadiusRad) * stretch);
  // The rings' far side glows a little into their shadow.
  return 1.0 - 0.99 * ring.coverage * (1.0 - exp(-ring.opticalDepth / sine));
}
