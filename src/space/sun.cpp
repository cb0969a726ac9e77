#include "space/sun.h"

#include <cmath>

#include "core/units.h"

namespace farside {

// The Astronomical Almanac's low-precision Sun, whose mean longitude includes aberration, and mean sidereal time.
glm::dvec3 sunInEarthFrameM(Instant instant) {
  const double days = instant.utcS / kSecondsPerDay;
  const double anomalyRad = radiansFromDegrees(357.528 + 0.9856003 * days);
  const double longitudeRad =
      radiansFromDegrees(280.460 + 0.9856474 * days + 1.915 * std::sin(anomalyRad) + 0.020 * std::sin(2 * anomalyRad));
  const double obliquityRad = radiansFromDegrees(23.439 - 4e-7 * days);
  const double distanceAu = 1.00014 - 0.01671 * std::cos(anomalyRad) - 0.00014 * std::cos(2 * anomalyRad);
  const glm::dvec3 ofDate(std::cos(longitudeRad), std::cos(obliquityRad) * std::sin(longitudeRad),
                          std::sin(obliquityRad) * std::sin(longitudeRad));

  const double siderealRad = radiansFromDegrees(280.46061837 + 360.98564736629 * days);
  const double cosine = std::cos(siderealRad);
  const double sine = std::sin(siderealRad);
  return distanceAu * kMetresPerAu *
         glm::dvec3(cosine * ofDate.x + sine * ofDate.y, cosine * ofDate.y - sine * ofDate.x, ofDate.z);
}

Instant instantAtSolarHour(double hour, double longitudeRad, Instant near) {
  // The sundial runs within 0.04% of the clock, so each step gains more than three digits.
  for (int step = 0; step < 3; ++step) {
    const glm::dvec3 sunM = sunInEarthFrameM(near);
    const double shown = 12 + (longitudeRad - std::atan2(sunM.y, sunM.x)) * 12 / kPi;
    near.utcS += std::remainder(hour - shown, 24) * 3600;
  }
  return near;
}

}  // namespace farside
