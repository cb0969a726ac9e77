// What each pixel shows, for those who measure pictures: its normal, its flow and its label.
#include "render/figure.wgsl"
#include "render/ground_spot.wgsl"
#include "render/motion.wgsl"
#include "render/surface.wgsl"

@group(0) @binding(11) var<storage> ids: array<u32>;
// The bits of floats.
@group(0) @binding(20) var normals: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(21) var flows: texture_storage_2d<rg32uint, write>;
// The class with its draw or body, then the feature.
@group(0) @binding(22) var labels: texture_storage_2d<rg32uint, write>;

fn normalOnBody(body: u32, ray: vec3f) -> vec3f {
  let line = lineThrough(body, ray);
  if bodies[body].figure == NO_SHEET {
    return normalize(pointAt(line, min(sphereEntry(line, 0.0), closestT(line))) / bodies[body].axes);
  }
  let point = pointAt(line, min(marchFigure(body, line, -line.startDepthM / line.depthPerT).x, closestT(line)));
  var slope: vec3f;
  for (var axis = 0u; axis < 3u; axis++) {
    let step = 0.01 * vec3f(vec3u(axis) == vec3u(0u, 1u, 2u));
    slope[axis] = clearance(body, point + step) - clearance(body, point - step);
  }
  return normalize(slope);
}

@compute @workgroup_size(PIXEL_GROUP_WIDTH, PIXEL_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = thread.xy;
  if any(pixel >= camera.sizePx) {
    return;
  }
  let id = ids[pixelIndex(pixel)];
  let ray = rayThrough(pixel);
  let depthM = depthOfPixelM(pixel);
  var normal = vec3f(0.0);
  var label = vec2u(SKY_CLASS, NO_FEATURE);
  if id != 0u {
    let hit = hitAt(id, pixel);
    normal = normalAt(hit, flatNormal(hit, -normalize(ray)));
    label = vec2u((hit.owner.draw << CLASS_BITS) | select(MODEL_CLASS, POINT_CLASS, has(hit.cluster, IS_POINTS)), featureOf(id));
    if isGround(id) {
      let cluster = (id >> CLUSTER_SHIFT) - 1u;
      label = vec2u(ROCK_CLASS, NO_FEATURE);
      if hit.owner.instance == 0u {
        let spot = spotOf(hit, patches[cluster / PATCH_CLUSTERS], cluster % PATCH_CLUSTERS, depthM * length(ray));
        label.x = select(GROUND_CLASS, WATER_CLASS, spot.heightsM.y > 0.0);
      }
    }
  } else if depthM > 0.0 {
    let body = bodyHolding(ray * depthM);
    normal = fromBody(body, normalOnBody(body, ray));
    label.x = (body << CLASS_BITS) | BODY_CLASS;
  }
  textureStore(normals, pixel, bitcast<vec4u>(vec4f(normal, 0.0)));
  textureStore(flows, pixel, bitcast<vec4u>(flowAt(vec2f(pixel), depthM).xyxy));
  textureStore(labels, pixel, label.xyxy);
}
