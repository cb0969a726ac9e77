// A texel of radiance: three floats in cd/m² cut to 18 bits, then 10 bits of how much it lets through. That is a half
// float's precision, with the range to hold the Sun and the Milky Way at once.

const LUMINANCE = vec3f(0.2126, 0.7152, 0.0722);

fn packRadiance(color: vec4f) -> vec4u {
  let bits = ((bitcast<vec3u>(clamp(color.rgb, vec3f(0.0), vec3f(1e30))) & vec3u(0x7fffffffu)) + 0x1000u) >> vec3u(13u);
  return vec4u((bits.r << 14u) | (bits.g >> 4u), (bits.g << 28u) | (bits.b << 10u) | u32(color.a * 1023.0 + 0.5), 0u, 0u);
}

fn unpackRadiance(words: vec4u) -> vec4f {
  let bits = vec3u(words.x >> 14u, (words.x << 4u) | (words.y >> 28u), words.y >> 10u) & vec3u(0x3ffffu);
  return vec4f(bitcast<vec3f>(bits << vec3u(13u)), f32(words.y & 1023u) / 1023.0);
}

// Once all layers are shaded, nothing is let through, and those bits serve the sensor. Below this they say how far a
// pixel changes in ways that its motion does not tell. Above it, they are the logarithm of its share of starlight.
const PLAIN_ALPHA = 0.25;

fn reactivityOf(alpha: f32) -> f32 {
  return select(alpha / PLAIN_ALPHA, 0.0, alpha > PLAIN_ALPHA);
}

fn starShareOf(alpha: f32) -> f32 {
  return select(0.0, exp2(30.0 * (alpha - 1.0)), alpha > 0.26);
}

fn alphaForSensor(reactivity: f32, starShare: f32) -> f32 {
  return select(0.999 * PLAIN_ALPHA * saturate(reactivity), min(1.0 + log2(starShare + 1e-30) / 30.0, 1.0), starShare > 3e-7);
}

fn srgbFrom(linear: vec3f) -> vec3f {
  return select(1.055 * pow(linear + 1e-9, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, linear <= vec3f(0.0031308));
}
