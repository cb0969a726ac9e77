#include "space/universe_position.h"

namespace farside {

UniversePosition& UniversePosition::operator+=(const glm::dvec3& stepM) {
  // Whole sectors leave the step first, so that a long step does not round the offset away.
  const glm::dvec3 whole = glm::trunc(stepM / kSectorM);
  offsetM_ += stepM - whole * kSectorM;
  const glm::dvec3 carry = glm::floor(offsetM_ / kSectorM + 0.5);
  offsetM_ -= carry * kSectorM;
  sector_ += decltype(sector_)(whole) + decltype(sector_)(carry);
  return *this;
}

glm::dvec3 UniversePosition::operator-(const UniversePosition& from) const {
  return glm::dvec3(sector_ - from.sector_) * kSectorM + (offsetM_ - from.offsetM_);
}

UniversePosition UniversePosition::snapped(double gridM) const {
  UniversePosition corner;
  corner.sector_ = sector_;
  return corner + glm::round(offsetM_ / gridM) * gridM;
}

}  // namespace farside
