// Spreads each bit of four words over the whole of its word.
fn scramble(words: vec4u) -> vec4u {
  let bits = (words ^ (words >> vec4u(15u))) * 0x2c1b3c6du;
  return (bits ^ (bits >> vec4u(12u))) * 0x297a2d39u;
}
