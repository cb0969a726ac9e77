#include "space/ellipsoid.h"

#include <algorithm>
#include <cmath>

#include "core/units.h"

namespace farside {

Geodetic geodeticFromLocation(const Location& location) {
  return {radiansFromDegrees(location.latitudeDeg), radiansFromDegrees(location.longitudeDeg), location.heightM};
}

Location locationFromGeodetic(const Geodetic& place) {
  return {degreesFromRadians(place.latitudeRad), degreesFromRadians(place.longitudeRad), place.heightM};
}

glm::dvec3 upAt(const Geodetic& place) {
  const double across = std::cos(place.latitudeRad);
  return {across * std::cos(place.longitudeRad), across * std::sin(place.longitudeRad), std::sin(place.latitudeRad)};
}

glm::dmat3 enuAxesAt(const Geodetic& place) {
  const glm::dvec3 up = upAt(place);
  const glm::dvec3 east(-std::sin(place.longitudeRad), std::cos(place.longitudeRad), 0);
  return {east, glm::cross(up, east), up};
}

glm::dvec3 Ellipsoid::pointFacing(const glm::dvec3& up) const {
  const glm::dvec3 stretched = radiiM * radiiM * up;
  return stretched / std::sqrt(glm::dot(stretched, up));
}

glm::dvec3 Ellipsoid::toCartesian(const Geodetic& place) const {
  const glm::dvec3 up = upAt(place);
  return pointFacing(up) + place.heightM * up;
}

double Ellipsoid::radialHeightM(const glm::dvec3& pointM) const {
  const double distanceM = glm::length(pointM);
  return distanceM > 0 ? distanceM - radiusM(pointM / distanceM) : -radiiM.z;
}

Geodetic Ellipsoid::toGeodetic(const glm::dvec3& pointM) const {
  // The nearest surface point is r²p / (r² + t), for the t that makes |rp / (r² + t)| one. The reciprocal of that
  // length is concave and nearly linear in t, so Newton's method climbs to it from below in a few steps.
  const glm::dvec3 squares = radiiM * radiiM;
  const double smallest = std::min({squares.x, squares.y, squares.z});
  const glm::dvec3 excess = squares - smallest;
  // A picometre off the planes of symmetry keeps the root away from the pole at t = -smallest.
  const glm::dvec3 nudged = glm::mix(pointM, glm::dvec3(0, 0, 1e-12), glm::equal(pointM, glm::dvec3(0)));
  const glm::dvec3 scaled = radiiM * nudged;
  const glm::dvec3 bounds = glm::abs(scaled) - excess;
  double shifted = std::max({bounds.x, bounds.y, bounds.z, 1e-12});  // t + smallest
  for (int step = 0; step < 100; ++step) {
    const glm::dvec3 onSphere = scaled / (excess + shifted);
    const double lengthSquared = glm::dot(onSphere, onSphere);
    const double slope = glm::dot(onSphere, onSphere / (excess + shifted));
    const double rise = (std::sqrt(lengthSquared) - 1) * lengthSquared / slope;
    if (!(rise > shifted * 1e-15)) break;
    shifted += rise;
  }
  const glm::dvec3 outward = nudged / (excess + shifted);
  Geodetic place{std::atan2(outward.z, std::hypot(outward.x, outward.y)), std::atan2(outward.y, outward.x), 0};
  place.heightM = glm::dot(pointM - toCartesian(place), upAt(place));
  return place;
}

}  // namespace farside
