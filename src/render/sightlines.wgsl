// Rays in a body's own terms, and where they meet its ellipsoid.
#include "render/camera.wgsl"
#include "render/heavens_layout.wgsl"

@group(0) @binding(7) var<uniform> heavens: Heavens;
@group(0) @binding(8) var<uniform> bodies: array<Body, MAX_BODIES>;

const PI = 3.14159265;
const ACTIVE = 0u;
const NO_BODY = MAX_BODIES;
const NOWHERE = 3e38;

// While a small body is measured, its rays are parallel: this is from its centre to the ray, then the angle from one
// ray to the next. Otherwise it is zero.
var<private> measuring: vec4f;

// The points start + t * direction, in a body's sphere.
struct Line {
  start: vec3f,
  startDepthM: f32,
  direction: vec3f,
  // For each unit of t.
  depthPerT: f32,
  // The start's squared distance from the centre, less 1.
  power: f32,
}

fn holds(mask: u32, body: u32) -> bool {
  return ((mask >> body) & 1u) != 0u;
}

fn toBody(body: u32, inView: vec3f) -> vec3f {
  return (bodies[body].bodyFromView * inView).xyz;
}

fn fromBody(body: u32, inBody: vec3f) -> vec3f {
  return vec4f(inBody, 0.0) * bodies[body].bodyFromView;
}

fn toSphere(body: u32, inView: vec3f) -> vec3f {
  return toBody(body, inView) * bodies[body].perRadii;
}

// `ray` has a z of 1.
fn lineThrough(body: u32, ray: vec3f) -> Line {
  let along = toSphere(body, ray);
  let perLength = inverseSqrt(dot(along, along));
  var line = Line(bodies[body].eyeInSphere, 0.0, along * perLength, bodies[body].trueScale * perLength,
                  bodies[body].eyePower);
  if (bodies[body].flags & IS_FAR) != 0u {
    // In the view's axes the difference keeps its digits, however long the lens.
    let depth = dot(bodies[body].centre, ray) / dot(ray, ray);
    line.start = toSphere(body, select(ray * depth - bodies[body].centre, measuring.xyz, measuring.w > 0.0));
    line.startDepthM = depth * bodies[body].trueScale;
    line.power = dot(line.start, line.start) - 1.0;
  }
  return line;
}

fn pointAt(line: Line, t: f32) -> vec3f {
  return line.start + line.direction * t;
}

fn depthAt(line: Line, t: f32) -> f32 {
  return line.startDepthM + line.depthPerT * t;
}

// Where the line passes nearest to the centre.
fn closestT(line: Line) -> f32 {
  return -dot(line.start, line.direction);
}

// Where the line enters a sphere about the centre, or NOWHERE. `shrinkage` is what its squared radius lacks of 1.
fn sphereEntry(line: Line, shrinkage: f32) -> f32 {
  let power = line.power + shrinkage;
  let toward = closestT(line);
  let miss = cross(line.start, line.direction);
  // The first forms keep their digits near the ground, and the second away from it.
  let isFar = line.startDepthM != 0.0;
  let discriminant = select(toward * toward - power, 1.0 - shrinkage - dot(miss, miss), isFar);
  let root = sqrt(max(discriminant, 0.0));
  let t = select(power / (toward + root), toward - root, isFar);
  return select(NOWHERE, t, discriminant > 0.0 && depthAt(line, toward) > 0.0);
}

// The ellipsoid is not the true ground, so a model a little under it still shows.
fn buries(line: Line, depthM: f32) -> bool {
  let t = sphereEntry(line, heavens.burialPower);
  return t != NOWHERE && depthAt(line, t) < depthM;
}

// How the point at `t` on a surface moves from one pixel to the next, across and down.
fn pixelSteps(body: u32, line: Line, t: f32, normal: vec3f) -> mat2x3f {
  let width = depthAt(line, t) / bodies[body].trueScale * select(1.0 / camera.focalPx, measuring.w, measuring.w > 0.0);
  let steps = mat2x3f(toSphere(body, vec3f(width, 0.0, 0.0)), toSphere(body, vec3f(0.0, width, 0.0)));
  let facing = dot(line.direction, normal);
  let slide = (normal * steps) / select(min(facing, -1e-9), max(facing, 1e-9), facing > 0.0);
  return mat2x3f(steps[0] - line.direction * slide.x, steps[1] - line.direction * slide.y);
}

// The `n`th body of a set, from zero.
fn nthBody(mask: u32, n: u32) -> u32 {
  var rest = mask;
  for (var i = 0u; i < n; i++) {
    rest &= rest - 1u;
  }
  return firstTrailingBit(rest);
}

// From a small body's centre to a place on the grid that measures it, square to the line of sight.
fn acrossBody(body: u32, onGrid: vec2f) -> vec3f {
  let forward = normalize(bodies[body].centre);
  let right = normalize(vec3f(forward.z, 0.0, -forward.x));
  return mat2x3f(right, cross(forward, right)) * ((onGrid * (2.0 / f32(MEASURED_SIDE)) - 1.0) * bodies[body].reach);
}
