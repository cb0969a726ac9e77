// Copies the picture to a window, whose textures a compute pass may not write.
@group(0) @binding(10) var picture: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  return vec4f(f32(corner == 1u) * 4.0 - 1.0, f32(corner == 2u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
  return textureLoad(picture, vec2u(position.xy), 0);
}
