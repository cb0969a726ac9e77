// A mark is its opacity in eight bits, over two for its kind. The greatest wins a pixel.
const TRAIL_MARK = 0u;
const SHADOWED_MARK = 1u;
const STALE_MARK = 2u;
const LIT_MARK = 3u;

fn packMark(kind: u32, opacity: f32) -> u32 {
  return (u32(saturate(opacity) * 255.0) << 2u) | kind;
}

// In sRGB.
fn unpackMark(mark: u32) -> vec4f {
  var colors = array(vec3f(0.35, 0.95, 0.8), vec3f(0.35, 0.5, 0.95), vec3f(1.0, 0.5, 0.4), vec3f(1.0, 0.92, 0.62));
  return vec4f(colors[mark & 3u], f32(mark >> 2u) / 255.0);
}
