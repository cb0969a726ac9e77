#include "space/lens.h"

#include <cmath>

namespace farside {

Lens Lens::fromVerticalFov(double fovRad, glm::uvec2 sizePx) { return {sizePx, sizePx.y / (2 * std::tan(fovRad / 2))}; }

glm::dvec3 enuDirection(double azimuthRad, double altitudeRad) {
  const double level = std::cos(altitudeRad);
  return {std::sin(azimuthRad) * level, std::cos(azimuthRad) * level, std::sin(altitudeRad)};
}

glm::dmat3 enuFromCamera(const Attitude& attitude) {
  const glm::dvec3 forward = enuDirection(attitude.headingRad, attitude.pitchRad);
  const glm::dvec3 levelRight(std::cos(attitude.headingRad), -std::sin(attitude.headingRad), 0);
  const glm::dvec3 right =
      std::cos(attitude.rollRad) * levelRight + std::sin(attitude.rollRad) * glm::cross(forward, levelRight);
  return {right, glm::cross(forward, right), forward};
}

Attitude attitudeOf(const glm::dmat3& enuFromCamera) {
  const glm::dvec3 right = enuFromCamera[0];
  const glm::dvec3 forward = enuFromCamera[2];
  const double level = std::hypot(forward.x, forward.y);
  const double pitchRad = std::atan2(forward.z, level);
  if (level < 1e-9) return {std::atan2(-right.y, right.x), pitchRad, 0};
  return {std::atan2(forward.x, forward.y), pitchRad, std::atan2(-right.z, -enuFromCamera[1].z)};
}

}  // namespace farside
