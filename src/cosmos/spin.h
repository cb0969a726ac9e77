#pragma once

#include "cosmos/orbit.h"

namespace farside {

/// A body's rotation as the IAU gives it: a pole, and the angle of longitude zero from the node on the ICRF's equator.
class Spin {
 public:
  Spin() = default;
  Spin(double poleRightAscensionDeg, double poleDeclinationDeg, SteadyAngle meridian);

  glm::dmat3 icrfFromBody(const TerrestrialTime& time) const;
  /// Without what the series add.
  glm::dvec3 meanPole() const { return icrfFromMeanEquator_[2]; }

  /// Precession, nutation and libration.
  Series addedRightAscensionDeg;
  Series addedDeclinationDeg;
  Series addedMeridianDeg;

 private:
  double rightAscensionDeg_ = 0;
  double declinationDeg_ = 90;
  SteadyAngle meridian_;
  glm::dmat3 icrfFromMeanEquator_{1};
};

/// A moon that turns evenly once an orbit, so that longitude zero faces its parent on average.
struct LockedSpin {
  /// Its north pole is against the orbit's angular momentum.
  bool isBackwards = false;

  glm::dmat3 icrfFromBody(const KeplerOrbit::Place& place) const;
};

}  // namespace farside
