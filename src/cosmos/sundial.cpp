#include <cmath>
#include <limits>

#include "core/units.h"
#include "cosmos/ephemeris.h"

namespace farside {
namespace {

/// How far a sundial is past an hour, from -12 to 12.
struct Sundial {
  BodyId body;
  double hour;
  double longitudeRad;
  /// Where the body turns backwards the Sun rises in the west, and the morning still comes before noon.
  double sense;

  double hoursPast(double utcS) const {
    const UniversePose pose = poseOf(body, {utcS});
    const glm::dvec3 sunM = glm::transpose(pose.axes) * (poseOf(starOf(body), {utcS}).origin - pose.origin);
    return std::remainder(12 + sense * (longitudeRad - std::atan2(sunM.y, sunM.x)) * 12 / kPi - hour, 24);
  }

  /// When it shows the hour between two moments, or infinity if it does not.
  double crossingS(double fromS, double toS) const {
    const double first = hoursPast(fromS);
    const double last = hoursPast(toS);
    if (first * last > 0 || std::abs(last - first) > 12) return std::numeric_limits<double>::infinity();
    for (int halving = 0; halving < 40; ++halving) {
      const double middleS = (fromS + toS) / 2;
      (hoursPast(middleS) * first > 0 ? fromS : toS) = middleS;
    }
    return fromS;
  }
};

}  // namespace

// Mercury's Sun stops and goes back at perihelion, which would throw Newton's method. So this steps outwards both ways.
Instant instantAtSolarHour(BodyId body, double hour, double longitudeRad, Instant near) {
  if (isStar(body)) return near;
  double periodS = bodyOf(body).rotationPeriodS;
  if (isGenerated(body)) {
    // Close to a small star, a year may be shorter than a turn.
    const BodyId planet = isStar(*bodyOf(body).parent) ? body : *bodyOf(body).parent;
    periodS = 1 / (1 / periodS - 1 / bodyOf(planet).orbitalPeriodS);
  }
  const Sundial sundial{body, hour, longitudeRad, std::copysign(1.0, periodS)};
  const double stepS = std::abs(periodS) / 16;
  // The longest half day is Mercury's, at one and a half turns.
  for (int step = 0; step < 32; ++step) {
    const double laterS = sundial.crossingS(near.utcS + step * stepS, near.utcS + (step + 1) * stepS);
    const double earlierS = sundial.crossingS(near.utcS - step * stepS, near.utcS - (step + 1) * stepS);
    const double nearestS = std::abs(laterS - near.utcS) < std::abs(earlierS - near.utcS) ? laterS : earlierS;
    if (std::isfinite(nearestS)) return {nearestS};
  }
  return near;
}

}  // namespace farside
