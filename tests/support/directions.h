#pragma once

#include <cmath>

#include "core/units.h"
#include "space/vectors.h"

namespace farside::test {

inline glm::dvec3 towards(double longitudeDegrees, double latitudeDegrees) {
  const double longitude = radiansFromDegrees(longitudeDegrees);
  const double latitude = radiansFromDegrees(latitudeDegrees);
  return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude), std::sin(latitude)};
}

inline double degreesBetween(const glm::dvec3& a, const glm::dvec3& b) {
  return degreesFromRadians(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

}  // namespace farside::test
