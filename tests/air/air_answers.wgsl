// Answers one question about the first body's air, with the renderer's own functions and tables.
#include "render/air_march.wgsl"

// What is asked, a height, and the cosine of the ray's angle from the zenith.
@group(0) @binding(10) var<uniform> question: vec4f;
@group(0) @binding(11) var<storage, read_write> answer: vec3f;

fn marched() -> March {
  let ray = vec3f(sqrt(1.0 - question.z * question.z), 0.0, question.z);
  var march = startMarch(0u, chordAlong(0u, question.y, question.z), ray, vec3f(0.0, 0.0, 1.0));
  for (var step = 1.0; step < f32(SKY_SLICES); step += 1.0) {
    marchOn(0u, &march, vec2f(step - 1.0, step) / f32(SKY_SLICES - 1u), true);
  }
  return march;
}

@compute @workgroup_size(1)
fn main() {
  let march = marched();
  var phases = vec3f(0.0);
  for (var cosine = -1.0 + 1.0 / 2048.0; cosine < 1.0; cosine += 1.0 / 1024.0) {
    phases += vec3f(moleculesPhase(cosine), aerosolPhase(0u, cosine).x, 0.0) * (2.0 * PI / 1024.0);
  }
  var answers = array(lengthsAlongM(0u, march.chord, COLUMN_STEPS), transmittanceToSpace(0u, question.y, question.z),
                      march.molecules / moleculesPhase(march.cosLight), march.aerosol, march.many, phases,
                      meanRadianceAt(0u, question.y, question.z), skylightAt(0u, question.y, question.z));
  answer = answers[u32(question.x)];
}
