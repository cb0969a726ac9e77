// A hit's material, before its maps and with each of them.
#include "render/brdf.wgsl"
#include "render/hit.wgsl"

fn directionOr(vector: vec3f, otherwise: vec3f) -> vec3f {
  let squared = dot(vector, vector);
  return select(otherwise, vector * inverseSqrt(squared), squared > 1e-36);
}

// Of the side that shows.
fn flatNormal(hit: Hit, toEye: vec3f) -> vec3f {
  let face = cross(hit.sides[0], hit.sides[1]);
  return directionOr(select(-face, face, dot(face, toEye) >= 0.0), toEye);
}

fn normalAt(hit: Hit, flat: vec3f) -> vec3f {
  let side = select(-1.0, 1.0, dot(cross(hit.sides[0], hit.sides[1]), flat) >= 0.0);
  if any(hit.packedNormals == vec3u(NO_NORMAL)) {
    return flat;
  }
  let inMesh = mat3x3f(unpackNormal(hit.packedNormals.x), unpackNormal(hit.packedNormals.y),
                       unpackNormal(hit.packedNormals.z)) * cornerWeights(hit);
  // Cofactors carry the sign of a mirroring, and so does `side`.
  let cofactors = mat3x3f(cross(hit.rows[1].xyz, hit.rows[2].xyz), cross(hit.rows[2].xyz, hit.rows[0].xyz),
                          cross(hit.rows[0].xyz, hit.rows[1].xyz));
  return directionOr(inMesh * cofactors * side, flat);
}

fn plainSurface(hit: Hit, toEye: vec3f) -> Surface {
  var surface = Surface(tintAt(hit), vec3f(0.0), flatNormal(hit, toEye), 0.0, 1.0, 1.0, true);
  // A point with no normal has no side to be lit from.
  if has(hit.cluster, IS_UNLIT) || (has(hit.cluster, IS_POINTS) && hit.packedNormals.x == NO_NORMAL) {
    return surface;
  }
  let factors = floatCell(hit.cluster.material + 2u);
  let emissive = floatCell(hit.cluster.material + 1u).rgb;
  return Surface(surface.baseColor, emissive, normalAt(hit, surface.normal), factors.x, factors.y, 1.0, false);
}

// The tangents are the triangle's own: the directions in which the map's u grows and its v falls.
fn bendNormal(hit: Hit, normal: vec3f, toEye: vec3f, texel: vec3f) -> vec3f {
  let axes = uvAxes(hit, mapAddress(hit, NORMAL_MAP));
  let linear = floatCell(mapAddress(hit, NORMAL_MAP));
  let uv = mat2x2f(linear.xy, linear.zw) * mat2x2f(axes[0], axes[1]);
  let alongU = hit.sides * vec2f(uv[1].y, -uv[0].y) * sign(determinant(uv));
  let alongV = hit.sides * vec2f(-uv[1].x, uv[0].x) * sign(determinant(uv));
  let tangent = directionOr(alongU - normal * dot(normal, alongU), vec3f(0.0));
  let bitangent = cross(normal, tangent) * -sign(dot(cross(normal, tangent), alongV));
  let isBack = (dot(cross(hit.sides[0], hit.sides[1]), toEye) < 0.0) != isMirrored(hit.rows);
  let bend = (texel.xy * 2.0 - 1.0) * floatCell(hit.cluster.material + 2u).z * select(1.0, -1.0, isBack);
  return directionOr(tangent * bend.x + bitangent * bend.y + normal * (texel.z * 2.0 - 1.0), normal);
}

fn applyMap(surface: ptr<function, Surface>, hit: Hit, toEye: vec3f, slot: u32, texel: vec4f) {
  if slot == BASE_COLOR_MAP {
    surface.baseColor *= texel;
  } else if slot == EMISSIVE_MAP {
    surface.emissive *= texel.rgb;
  } else if slot == METAL_ROUGHNESS_MAP {
    surface.metallic *= texel.b;
    surface.roughness *= texel.g;
  } else if slot == NORMAL_MAP {
    surface.normal = bendNormal(hit, surface.normal, toEye, texel.rgb);
  } else {
    surface.occlusion = mix(1.0, texel.r, floatCell(hit.cluster.material + 2u).w);
  }
}
