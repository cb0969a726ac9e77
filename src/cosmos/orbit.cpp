#include "cosmos/orbit.h"

#include <cmath>

#include "space/rotations.h"

namespace farside {
namespace {

/// Laskar's P and Q, which are half the tilt of the ecliptic of date about the y and x axes of J2000's.
glm::dvec3 fromEclipticOfDate(const glm::dvec3& vector, double t) {
  const double p = t * (1.0180391e-5 + t * (4.7020439e-7 - t * 5.417367e-10));
  const double q = t * (-1.13469002e-4 + t * (1.2372674e-7 + t * 1.265417e-9));
  // They are the vector part of a unit quaternion.
  const glm::dvec3 axis(q, p, 0);
  const glm::dvec3 swing = 2.0 * glm::cross(axis, vector);
  return vector + std::sqrt(1 - p * p - q * q) * swing + glm::cross(axis, swing);
}

}  // namespace

const glm::dmat3& icrfFromEcliptic() {
  static const glm::dmat3 kAxes = rotationAboutX(radiansFromDegrees(84381.409 / 3600));
  return kAxes;
}

glm::dvec3 SeriesOrbit::offsetM(const TerrestrialTime& time) const {
  const double longitudeRad = radiansFromDegrees(longitudeDeg.at(time));
  const double latitudeRad = radiansFromDegrees(latitudeDeg.at(time));
  glm::dvec3 direction(std::cos(latitudeRad) * glm::dvec2(std::cos(longitudeRad), std::sin(longitudeRad)),
                       std::sin(latitudeRad));
  if (followsEcliptic) direction = fromEclipticOfDate(direction, time.heldCenturies());
  return icrfFromEcliptic() * direction * (1000 * distanceKm.at(time));
}

double SeriesOrbit::periodS() const { return 360 / longitudeDeg.driftPerCentury() * kSecondsPerCentury; }

glm::dvec2 solveKepler(double meanAnomalyRad, double eccentricity) {
  const double meanRad = meanAnomalyRad - 2 * kPi * std::floor(meanAnomalyRad / (2 * kPi) + 0.5);
  // Danby's start, from which Halley's method converges at every eccentricity.
  double eccentricRad = meanRad + std::copysign(0.85 * eccentricity, meanRad);
  glm::dvec2 unit(std::cos(eccentricRad), std::sin(eccentricRad));
  for (int iteration = 0; iteration < 32; ++iteration) {
    const double excess = eccentricRad - eccentricity * unit.y - meanRad;
    const double slope = 1 - eccentricity * unit.x;
    const double step = -excess * slope / (slope * slope - 0.5 * excess * eccentricity * unit.y);
    eccentricRad += step;
    const double square = step * step;
    if (square > 1e-4) {
      unit = {std::cos(eccentricRad), std::sin(eccentricRad)};
      continue;
    }
    // Three terms turn the vector by so small a step to full precision.
    const double cosine = 1 - square * (1 / 2.0 - square * (1 / 24.0 - square * (1 / 720.0)));
    const double sine = step * (1 - square * (1 / 6.0 - square * (1 / 120.0)));
    unit = {unit.x * cosine - unit.y * sine, unit.y * cosine + unit.x * sine};
    // The error that is left is of the order of this product over the slope squared.
    if (eccentricity * std::abs(step) * square < 1e-16 * slope * slope) break;
  }
  return unit;
}

glm::dmat3 KeplerOrbit::axesAt(double nodeRad, double periapsisRad) const {
  const glm::dmat3 nodal = turnedAboutZ(icrfFromPlane, nodeRad);
  const glm::dmat3 tilted(nodal[0], cosInclination * nodal[1] + sinInclination * nodal[2],
                          cosInclination * nodal[2] - sinInclination * nodal[1]);
  return turnedAboutZ(tilted, periapsisRad);
}

KeplerOrbit::Place KeplerOrbit::at(const TerrestrialTime& time) const {
  const glm::dmat3 axes = axesAt(node.at(time), periapsis.at(time));
  const double anomalyRad = meanAnomaly.at(time) + radiansFromDegrees(perturbationDeg.at(time));
  const glm::dvec2 unit = solveKepler(anomalyRad, eccentricity);
  const glm::dvec3 offset =
      (unit.x - eccentricity) * axes[0] + std::sqrt(1 - eccentricity * eccentricity) * unit.y * axes[1];
  return {semiMajorAxisM * offset, axes, anomalyRad};
}

double KeplerOrbit::periodS() const {
  const double alongNode = cosInclination < 0 ? -node.radPerDay : node.radPerDay;
  return 2 * kPi * kSecondsPerDay / (meanAnomaly.radPerDay + periapsis.radPerDay + alongNode);
}

}  // namespace farside
