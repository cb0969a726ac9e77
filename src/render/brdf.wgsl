// glTF's metal-roughness model: Lambert under GGX with height-correlated Smith masking (glTF 2.0, appendix B).

struct Surface {
  baseColor: vec4f,
  emissive: vec3f,
  normal: vec3f,
  metallic: f32,
  roughness: f32,
  occlusion: f32,
  isUnlit: bool,
}

fn fresnel(surface: Surface, cosine: f32, grazing: f32) -> vec3f {
  let facing = mix(vec3f(0.04), surface.baseColor.rgb, surface.metallic);
  let away = 1.0 - cosine;
  return mix(facing, max(facing, vec3f(grazing)), away * away * away * away * away);
}

// Radiance towards the eye for each unit of illuminance from one direction.
fn reflectDirect(surface: Surface, toEye: vec3f, toLight: vec3f) -> vec3f {
  let cosLight = saturate(dot(surface.normal, toLight));
  let cosEye = max(dot(surface.normal, toEye), 1e-4);
  let half = (toEye + toLight) * inverseSqrt(max(2.0 + 2.0 * dot(toEye, toLight), 1e-8));
  let cosHalf = saturate(dot(surface.normal, half));
  // The Sun is half a degree wide, so not even a mirror has a sharper highlight.
  let alpha = max(surface.roughness * surface.roughness, 0.004);
  let alpha2 = alpha * alpha;
  let spread = cosHalf * cosHalf * (alpha2 - 1.0) + 1.0;
  let masking = 0.5 / (cosLight * sqrt(mix(cosEye * cosEye, 1.0, alpha2)) +
                       cosEye * sqrt(mix(cosLight * cosLight, 1.0, alpha2)));
  let reflected = fresnel(surface, saturate(dot(toEye, half)), 1.0);
  let diffuse = surface.baseColor.rgb * (1.0 - surface.metallic) * (1.0 - reflected);
  return (diffuse + reflected * (alpha2 / (spread * spread) * masking)) * (cosLight / 3.14159265);
}

// The same from its surroundings: their mean radiance about the normal, and that which it mirrors.
fn reflectAmbient(surface: Surface, toEye: vec3f, mean: vec3f, mirrored: vec3f) -> vec3f {
  let reflected = fresnel(surface, saturate(dot(surface.normal, toEye)), 1.0 - surface.roughness);
  return surface.occlusion * (surface.baseColor.rgb * (1.0 - surface.metallic) * (1.0 - reflected) * mean + reflected * mirrored);
}
