#pragma once

#include <cmath>

#include "core/units.h"
#include "space/vectors.h"

// Each turns a vector anticlockwise, as seen from the axis's tip.
namespace farside {

inline glm::dmat3 rotationAboutX(double angleRad) {
  const double cosine = std::cos(angleRad);
  const double sine = std::sin(angleRad);
  return {1, 0, 0, 0, cosine, sine, 0, -sine, cosine};
}

inline glm::dmat3 rotationAboutZ(double angleRad) {
  const double cosine = std::cos(angleRad);
  const double sine = std::sin(angleRad);
  return {cosine, sine, 0, -sine, cosine, 0, 0, 0, 1};
}

/// The same as `axes * rotationAboutZ(angleRad)`, for less work.
inline glm::dmat3 turnedAboutZ(const glm::dmat3& axes, double angleRad) {
  const double cosine = std::cos(angleRad);
  const double sine = std::sin(angleRad);
  return {cosine * axes[0] + sine * axes[1], cosine * axes[1] - sine * axes[0], axes[2]};
}

/// The frame with z through a pole, and x where its equator crosses the ICRF's going north.
inline glm::dmat3 icrfFromEquator(double poleRightAscensionRad, double poleDeclinationRad) {
  return rotationAboutZ(kPi / 2 + poleRightAscensionRad) * rotationAboutX(kPi / 2 - poleDeclinationRad);
}

}  // namespace farside
