// What a ray meets first among the bodies, and the air, rings and corona that it passes on the way.
#include "render/figure.wgsl"
#include "render/haze.wgsl"

struct Solid {
  body: u32,
  t: f32,
  depthM: f32,
}

fn nearestSolid(ray: vec3f, among: u32) -> Solid {
  var nearest = Solid(NO_BODY, 0.0, NOWHERE);
  for (var rest = among; rest != 0u; rest &= rest - 1u) {
    let body = firstTrailingBit(rest);
    let line = lineThrough(body, ray);
    var t = sphereEntry(line, 0.0);
    if bodies[body].figure != NO_SHEET {
      t = marchFigure(body, line, -line.startDepthM / line.depthPerT).x;
    }
    if t != NOWHERE && depthAt(line, t) < nearest.depthM {
      nearest = Solid(body, t, max(depthAt(line, t), 1e-3));
    }
  }
  return nearest;
}

fn sunlitAt(body: u32, line: Line, t: f32) -> vec3f {
  let point = pointAt(line, t) * bodies[body].axes;
  return sunlitPastBodies(body, point, OTHERS_SHADOWS) * sunlitPastRings(body, point, length(pixelSteps(body, line, t, line.direction)[0]));
}

// In an eclipse, a low ray runs out from under the shadow, and what comes from that far is red.
fn sunlitAlong(body: u32, line: Line, lowestT: f32, isSky: bool) -> vec3f {
  let isWithin = isSky && bodies[body].shadowCount > 1u && bodies[body].eyeHeightM < 2.0 * bodies[body].air.heightsM.x;
  let reach = 2.0 * bodies[body].air.heightsM.x / bodies[body].radiusM / (max(dot(line.direction, upInSphere(body)), 0.0) + 0.05);
  var sum = vec3f(0.0);
  var weights = vec3f(0.0);
  for (var step = 0.0; step < select(1.0, 6.0, isWithin); step += 1.0) {
    let t = reach * step * step / 25.0;
    let weight = (step + 0.5) * exp(-0.1 * step * step - extinctionOf(body, vec3f(0.5, 0.2, 0.0)) * (t * bodies[body].radiusM));
    sum += weight * sunlitAt(body, line, select(lowestT, t, isWithin));
    weights += weight;
  }
  return sum / weights;
}

fn airVeil(body: u32, line: Line, solid: Solid) -> Veil {
  let hitsGround = solid.body == body;
  let eyeT = -line.startDepthM / line.depthPerT;
  let lowestT = select(max(closestT(line), eyeT), solid.t, hitsGround);
  if !hitsGround && (signedHeightM(body, line, lowestT) >= bodies[body].air.topM || solid.depthM < depthAt(line, lowestT)) {
    return CLEAR;
  }
  let sunlit = sunlitAlong(body, line, lowestT, !hitsGround);
  var veil = airAlong(body, line, select(NOWHERE, solid.t, hitsGround), sunlit);
  // The glowing layer is high up, so it is brightest some way above the horizon.
  let clear = max(veil.transmittance.g, 1e-9);
  veil.radiance += bodies[body].air.nightglow * (sqrt(6.0 * (1.0 - clear)) * pow(clear, 0.15) * f32(!hitsGround));
  if body == ACTIVE {
    let direction = fromBody(ACTIVE, normalize(line.direction * bodies[ACTIVE].axes));
    let outM = (20.0 * weather.fogDepthM + max(weather.groundM - weather.eyeHeightM, 0.0)) / max(dot(direction, weather.up), 0.02);
    veil = withFog(veil, direction * select(outM, solid.t * bodies[ACTIVE].radiusM, hitsGround), sunlit);
  }
  return veil;
}

// Boulders scatter backwards, with a surge at opposition. The dust of a thin ring scatters forwards.
fn ringPhase(cosPhase: f32, opticalDepth: f32) -> f32 {
  let phaseRad = acos(clamp(cosPhase, -1.0, 1.0));
  let boulders = 0.3 + 0.14 * pow(max(PI - phaseRad, 1e-6), 3.0) * (1.0 + 0.4 * exp(-20.0 * phaseRad));
  return boulders + 0.51 / pow(1.49 + 1.4 * cosPhase, 1.5) * (0.03 + exp(-300.0 * opticalDepth));
}

// Single scattering in a slab (Chandrasekhar 1960).
fn ringVeil(body: u32, line: Line, t: f32) -> Veil {
  let axes = bodies[body].axes;
  let point = vec3f(pointAt(line, t).xy * axes.xy, 0.0);
  let slopes = (normalize(point + 1e-20) * axes) * pixelSteps(body, line, t, vec3f(0.0, 0.0, 1.0));
  let ring = ringAt(body, length(point), length(slopes));
  if ring.coverage <= 0.0 {
    return CLEAR;
  }
  let toEye = -normalize(line.direction * axes);
  let toSun = bodies[body].toSun;
  let cosEye = max(abs(toEye.z), 1e-4);
  let cosSun = max(abs(toSun.z), 0.5 * bodies[body].sunRadiusRad);
  let depths = ring.opticalDepth / vec2f(cosEye, cosSun);
  let gap = max(abs(depths.x - depths.y), 1e-12);
  let lost = lostTo(vec3f(depths.x + depths.y, gap, depths.x));
  let reflected = cosSun / (cosSun + cosEye) * lost.x;
  let transmitted = depths.x * exp(-min(depths.x, depths.y)) * lost.y / gap;
  let lux = bodies[body].sunLux * sunlitPastBodies(body, point, WITH_OWN_SHADOW);
  let scattered = select(transmitted, reflected, toEye.z * toSun.z > 0.0) * ringPhase(dot(toEye, toSun), ring.opticalDepth);
  return Veil(ring.albedo * lux * (ring.coverage * scattered / (4.0 * PI)), vec3f(1.0 - ring.coverage * lost.z));
}

// Baumbach's 1937 law, as a share of the radiance of the Sun's centre.
fn coronaVeil(body: u32, line: Line) -> Veil {
  let radii = length(cross(line.start, line.direction));
  let share = dot(vec3f(0.0532, 1.425, 2.565), pow(vec3f(max(radii, 1.0)), vec3f(-2.5, -7.0, -17.0))) * 1e-6;
  return Veil(bodies[body].albedo * (1.25 * share * smoothstep(0.0, 6.0, 10.0 - radii)), vec3f(1.0));
}

// Of all that lies in front of `solid`.
fn veilOver(ray: vec3f, among: u32, solid: Solid) -> Veil {
  var sum = CLEAR;
  for (var rest = among; rest != 0u; rest &= rest - 1u) {
    let body = firstTrailingBit(rest);
    let line = lineThrough(body, ray);
    var own = CLEAR;
    let closestM = depthAt(line, closestT(line));
    if holds(heavens.airs, body) {
      own = airVeil(body, line, solid);
    } else if (bodies[body].flags & IS_SUN) != 0u && closestM > 0.0 && closestM < solid.depthM {
      own = coronaVeil(body, line);
    }
    if bodies[body].rings != NO_SHEET && abs(line.direction.z) > 1e-9 {
      let t = -line.start.z / line.direction.z;
      // Depths in metres cannot tell a far body from its own rings.
      if depthAt(line, t) > 0.0 && select(depthAt(line, t) < solid.depthM, t < solid.t, solid.body == body) {
        let ring = ringVeil(body, line, t);
        if t < closestT(line) {
          own = over(ring, own);
        } else {
          own = over(own, ring);
        }
      }
    }
    sum = over(sum, own);
  }
  return sum;
}
