#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

// Matrices are named toFromFrom, so that in `viewFromBody * bodyFromTile` the neighbouring words match.
namespace farside {

inline glm::dvec3 transformPoint(const glm::dmat4& toFromFrom, const glm::dvec3& point) {
  return glm::dvec3(toFromFrom * glm::dvec4(point, 1));
}

inline glm::dmat4 affine(const glm::dmat3& axes, const glm::dvec3& origin) {
  glm::dmat4 matrix(axes);
  matrix[3] = glm::dvec4(origin, 1);
  return matrix;
}

inline glm::dmat4 translation(const glm::dvec3& offset) { return affine(glm::dmat3(1), offset); }

/// The inverse of a rotation and a translation.
inline glm::dmat4 inverseRigid(const glm::dmat4& toFromFrom) {
  const glm::dmat3 back = glm::transpose(glm::dmat3(toFromFrom));
  return affine(back, -(back * glm::dvec3(toFromFrom[3])));
}

}  // namespace farside
