// Rays against an irregular body's grid of radii, which lies inside its sphere.
#include "render/pages.wgsl"
#include "render/sightlines.wgsl"

// From 180° W and from the north pole.
fn mapPlace(direction: vec3f) -> vec2f {
  return vec2f(0.5 + atan2(direction.y, direction.x + 1e-20) / (2.0 * PI), atan2(length(direction.xy), direction.z) / PI);
}

// Each cell holds the four corners of one square of the grid.
fn clearance(body: u32, point: vec3f) -> f32 {
  let size = bodies[body].figureSize;
  let at = mapPlace(point) * vec2f(size);
  let square = min(vec2u(at), size - 1u);
  let corners = floatCell(bodies[body].figure + square.y * size.x + square.x);
  let rows = mix(corners.xz, corners.yw, at.x - f32(square.x));
  let plain = length(point) / max(length(point * bodies[body].perPlainRadii), 1e-9);
  return length(point) - mix(plain, mix(rows.x, rows.y, at.y - f32(square.y)), bodies[body].mapWeight);
}

// Where the line meets the figure after `firstT`, or NOWHERE; then the least angle by which it cleared it.
fn marchFigure(body: u32, line: Line, firstT: f32) -> vec2f {
  let miss = cross(line.start, line.direction);
  if dot(miss, miss) >= 1.0 {
    return vec2f(NOWHERE, 1.0);
  }
  let half = sqrt(1.0 - dot(miss, miss));
  var t = max(closestT(line) - half, firstT);
  var before = vec2f(t, 0.0);
  var least = 1.0;
  for (var step = 0u; step < 160u && t < closestT(line) + half; step++) {
    let above = clearance(body, pointAt(line, t));
    if above < 0.0 {
      return vec2f(mix(before.x, t, before.y / (before.y - above)), 0.0);
    }
    least = min(least, above / max(t - firstT, 1e-6));
    before = vec2f(t, above);
    t += max(0.5 * above, 0.002 + 1e-4 * f32(step));
  }
  return vec2f(NOWHERE, least);
}
