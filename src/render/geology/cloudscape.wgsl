// Cloud as it looks from orbit: a giant's bands, and the weather of a world with seas.
#include "render/geology/lattice.wgsl"

// Carries a place along eddies of several sizes, which are `squash` times as long as they are wide.
fn stirred(start: vec3i, up: vec3f, squash: i32, strength: f32, firstOctave: u32) -> vec3i {
  var place = start;
  for (var step = 0u; step < 12u; step++) {
    let octave = firstOctave + step / 3u;
    let eddy = noiseIn(latticeAt((place >> vec3u(3u)) * vec3i(1, 1, squash), 29u - octave, 40u)).xyz * vec3f(1.0, 1.0, f32(squash));
    place += vec3i(cross(up, eddy) * (strength * wideCellM(octave) / (recipe.unitM * f32(squash))));
  }
  return place;
}

fn cloudAt(place: vec3i, up: vec3f) -> f32 {
  // The winds swirl most in the belts of storms.
  let blown = stirred(place, up, 2, 0.035 + 0.1 * abs(up.z) * (1.0 - up.z * up.z), 1u);
  var density = 0.07 * cos(7.0 * abs(up.z));
  for (var octave = 1u; octave < 9u; octave++) {
    density += pow(0.72, f32(octave)) * wideNoise(select(blown, place, octave > 5u), octave, 41u).w;
  }
  return smoothstep(0.0, 0.4, density + 0.55 * recipe.clouds - 0.2);
}

fn bandsAt(place: vec3i, up: vec3f) -> vec3f {
  let character = diceOf(recipe.seed);
  // Storms are ovals that turn the bands round them.
  var turned = place;
  var storm = 0.0;
  for (var shift = 27u; shift > 24u; shift--) {
    let lattice = latticeAt((place >> vec3u(3u)) * vec3i(2, 2, 3), shift + 1u, 42u);
    for (var near = sownNear(lattice); near != 0u; near &= near - 1u) {
      let oval = sownAt(lattice, firstTrailingBit(near), up);
      let nearness = saturate(1.0 - length(oval.fromCentre) / (SOWN_REACH * (0.4 + 0.5 * oval.dice.x))) * oval.presence * f32(oval.dice.y < 0.16 * character.w);
      turned += vec3i(cross(up, oval.fromCentre) * (nearness * nearness * 6.0 * f32(1u << shift)));
      storm += smoothstep(0.4, 0.6, nearness) * (oval.dice.z - 0.4);
    }
  }
  let latitude = f32(stirred(turned, up, 3, 0.03 + 0.09 * character.x, 3u).z) / PLACE_RADIUS;
  var band = vec2f(0.0);
  for (var octave = 2u; octave < 8u; octave++) {
    let along = vec3i(0, 0, i32(asin(clamp(latitude, -1.0, 1.0) * 0.95) * PLACE_RADIUS));
    band += pow(0.62, f32(octave - 2u)) * vec2f(wideNoise(along, octave + u32(character.z > 0.6), 43u).w, wideNoise(along, octave, 44u).w);
  }
  let contrast = 0.35 + 1.1 * character.y;
  let zones = tanh(4.0 * band.x) * (1.0 - 0.6 * up.z * up.z) + 2.0 * storm;
  let color = recipe.rock * exp(contrast * zones * vec3f(0.2, 0.29, 0.4)) * pow(recipe.tint, vec3f(2.0 * contrast * band.y));
  return min(color * mix(vec3f(1.0), vec3f(0.68, 0.72, 0.8), pow(abs(up.z) + 1e-9, 8.0)), vec3f(0.9));
}
