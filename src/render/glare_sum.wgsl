// What the lens scatters, with an equal share at each width and no threshold, and the ghosts that it reflects.
#include "render/camera.wgsl"
#include "render/glare_levels.wgsl"
#include "render/sensor_layout.wgsl"

@group(0) @binding(14) var made: texture_storage_2d<rgba16float, write>;
@group(0) @binding(15) var<uniform> grade: Grade;
@group(0) @binding(20) var level0: texture_2d<f32>;
@group(0) @binding(21) var level1: texture_2d<f32>;
@group(0) @binding(22) var level2: texture_2d<f32>;
@group(0) @binding(23) var level3: texture_2d<f32>;
@group(0) @binding(24) var level4: texture_2d<f32>;
@group(0) @binding(25) var level5: texture_2d<f32>;
@group(0) @binding(26) var level6: texture_2d<f32>;

// An image of the picture through its middle, at some scale. It fades before it would show the picture's edge.
fn ghost(level: texture_2d<f32>, texels: f32, at: vec2f, scale: f32) -> vec3f {
  let half = 0.5 * vec2f(camera.sizePx) / f32(GLARE_SQUARE);
  let offset = (at - half) / scale;
  let within = saturate(8.0 * (1.0 - abs(offset) / half));
  return smoothGlare(level, (half + offset) / texels) * (within.x * within.y);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  let at = vec2f(texel.xy) + 0.5;
  let has = vec4f(vec4u(grade.glareLevels) > vec4u(3u, 4u, 5u, 6u));
  let glare = textureLoad(level0, texel.xy, 0).rgb + smoothGlare(level1, at / 2.0) + smoothGlare(level2, at / 4.0) +
              has.x * smoothGlare(level3, at / 8.0) + has.y * smoothGlare(level4, at / 16.0) +
              has.z * smoothGlare(level5, at / 32.0) + has.w * smoothGlare(level6, at / 64.0);
  var sum = glare * (grade.glare / f32(grade.glareLevels));
  if grade.flare > 0.0 {
    // Coatings tint each reflection.
    sum += grade.flare * (vec3f(0.08, 0.25, 0.12) * ghost(level2, 4.0, at, -0.45) + vec3f(0.1, 0.06, 0.22) * ghost(level3, 8.0, at, -0.9) +
                          vec3f(0.14, 0.08, 0.03) * ghost(level2, 4.0, at, 0.4) + vec3f(0.04, 0.08, 0.12) * ghost(level2, 4.0, at, -1.4));
  }
  if all(texel.xy < textureDimensions(made)) {
    textureStore(made, texel.xy, vec4f(min(sum * GLARE_UNIT, vec3f(6e4)), 0.0));
  }
}
