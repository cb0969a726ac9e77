#include "space/earth_orientation.h"

#include <array>
#include <cmath>

#include "space/rotations.h"
#include "space/time_scales.h"

namespace farside {
namespace {

constexpr double radiansFromArcseconds(double arcseconds) { return radiansFromDegrees(arcseconds / 3600); }

struct Nutation {
  double longitudeArcsec = 0;
  double obliquityArcsec = 0;
};

/// The terms of IAU 2000 that exceed 0.03 arcseconds.
Nutation nutationAt(double centuries) {
  const double node = 2.18243920 - 33.7570446 * centuries;
  const double sunLongitude = 4.89506297 + 628.3319663 * centuries;
  const double sunAnomaly = 6.24006013 + 628.3019552 * centuries;
  const double moonLongitude = 3.81034428 + 8399.7091122 * centuries;
  const double moonAnomaly = 2.35555574 + 8328.6914257 * centuries;
  struct Term {
    double argumentRad;
    Nutation size;
  };
  const auto terms = std::to_array<Term>({{node, {-17.2064 - 0.0175 * centuries, 9.2052}},
                                          {2 * sunLongitude, {-1.3171, 0.5730}},
                                          {2 * moonLongitude, {-0.2276, 0.0978}},
                                          {2 * node, {0.2075, -0.0897}},
                                          {sunAnomaly, {0.1476, 0.0074}},
                                          {moonAnomaly, {0.0711, -0.0007}},
                                          {2 * sunLongitude + sunAnomaly, {-0.0517, 0.0224}},
                                          {2 * moonLongitude - node, {-0.0387, 0.0201}},
                                          {2 * moonLongitude + moonAnomaly, {-0.0301, 0.0129}}});
  Nutation sum;
  for (const auto& [argumentRad, size] : terms) {
    sum.longitudeArcsec += size.longitudeArcsec * std::sin(argumentRad);
    sum.obliquityArcsec += size.obliquityArcsec * std::cos(argumentRad);
  }
  return sum;
}

/// Whole days are dropped first, so that the angle keeps all the digits of the time of day.
double turnsSinceNoon(Instant instant) { return std::fmod(instant.utcS, kSecondsPerDay) / kSecondsPerDay; }

double earthRotationAngleRad(Instant instant) {
  return 2 * kPi * (turnsSinceNoon(instant) + 0.7790572732640 + 0.00273781191135448 * instant.utcS / kSecondsPerDay);
}

}  // namespace

// IAU 2006 precession in the four angles of Fukushima and Williams, which include the frame bias. The ecliptic is held
// still in the far past and future, while the equinox goes on round it.
glm::dmat3 icrfFromEarth(Instant instant) {
  const TerrestrialTime time(instant);
  const double t = time.heldCenturies();
  const Nutation nutation = nutationAt(time.centuries);
  const double gammaRad = radiansFromArcseconds(-0.052928 + t * (10.556378 + t * (0.4932044 - t * 0.00031238)));
  const double phiRad = radiansFromArcseconds(84381.412819 + t * (-46.811016 + t * (0.0511268 + t * 0.00053289)));
  const double psiRad = radiansFromArcseconds(-0.041775 + 5038.481484 * time.centuries +
                                              t * t * (1.5584175 - t * 0.00018522) + nutation.longitudeArcsec);
  const double obliquityRad =
      radiansFromArcseconds(84381.406 + t * (-46.836769 + t * (-0.0001831 + t * 0.0020034)) + nutation.obliquityArcsec);
  const double siderealRad = earthRotationAngleRad(instant) +
                             radiansFromArcseconds(0.014506 + 4612.156534 * time.centuries + 1.3915817 * t * t +
                                                   nutation.longitudeArcsec * std::cos(obliquityRad));
  return rotationAboutZ(gammaRad) * rotationAboutX(phiRad) * rotationAboutZ(-psiRad) * rotationAboutX(-obliquityRad) *
         rotationAboutZ(siderealRad);
}

// The frame is defined by the mean sidereal time of 1982 (Vallado and others 2006, appendix C).
glm::dmat3 earthFromTeme(Instant instant) {
  const double t = instant.utcS / kSecondsPerCentury;
  const double gainS = 67310.54841 + t * (8640184.812866 + t * (0.093104 - t * 6.2e-6));
  return rotationAboutZ(-2 * kPi * (turnsSinceNoon(instant) + gainS / kSecondsPerDay));
}

}  // namespace farside
