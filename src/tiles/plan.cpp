#include "tiles/plan.h"

#include <cmath>

#include "core/units.h"

namespace farside {

Plan::Plan(const Datum& datum, const glm::dvec3& centreInBodyM) : datum_(datum) {
  const Location centre = datum.locationOf(datum.ellipsoid.toGeodetic(centreInBodyM));
  centreDeg_ = {centre.longitudeDeg, centre.latitudeDeg};
  axes_ = enuAxesAt(geodeticFromLocation(centre));
  radiusM_ = datum.ellipsoid.radiusM(axes_[2]);
}

glm::dvec3 Plan::fromBody(const glm::dvec3& pointM) const {
  const Ellipsoid& ellipsoid = datum_.ellipsoid;
  if (datum_.isPlanetocentric) {
    return {glm::dvec2(glm::normalize(pointM) * axes_) * radiusM_, ellipsoid.radialHeightM(pointM)};
  }
  // One step towards the surface is good to a millimetre at a mountain's height, and far quicker than `toGeodetic`.
  const glm::dvec3 perSquare = 1.0 / (ellipsoid.radiiM * ellipsoid.radiiM);
  const glm::dvec3 outward = pointM * perSquare;
  const double scale = std::sqrt(glm::dot(pointM, outward));
  const double perLength = 1 / glm::length(outward);
  const double heightM = (scale - 1) * scale * perLength;
  const glm::dvec3 up = glm::normalize((pointM - outward * (perLength * heightM)) * perSquare);
  return {glm::dvec2(up * axes_) * radiusM_, heightM};
}

glm::dvec2 Plan::fromPlace(const glm::dvec2& placeDeg) const {
  // As differences from the centre, the angles are small enough for single precision, which is twice as quick.
  glm::dvec2 offsetDeg = placeDeg - centreDeg_;
  if (std::abs(offsetDeg.x) > 180) offsetDeg.x -= std::copysign(360, offsetDeg.x);
  const auto halfEastRad = static_cast<float>(radiansFromDegrees(offsetDeg.x / 2));
  const auto northRad = static_cast<float>(radiansFromDegrees(offsetDeg.y));
  const glm::dvec2 halfEast(std::cos(halfEastRad), std::sin(halfEastRad));
  const glm::dvec2 north(std::cos(northRad), std::sin(northRad));
  const glm::dvec2 centre(axes_[1].z, axes_[2].z);
  const double chord = 2 * halfEast.y * (centre.x * north.x - centre.y * north.y);
  if (north.x <= centre.x * chord * halfEast.y) return glm::dvec2(INFINITY);
  return glm::dvec2(chord * halfEast.x, north.y + centre.y * chord * halfEast.y) * radiusM_;
}

}  // namespace farside
