#include "cosmos/spin.h"

#include "space/rotations.h"

namespace farside {

Spin::Spin(double poleRightAscensionDeg, double poleDeclinationDeg, SteadyAngle meridian)
    : rightAscensionDeg_(poleRightAscensionDeg),
      declinationDeg_(poleDeclinationDeg),
      meridian_(meridian),
      icrfFromMeanEquator_(
          icrfFromEquator(radiansFromDegrees(poleRightAscensionDeg), radiansFromDegrees(poleDeclinationDeg))) {}

glm::dmat3 Spin::icrfFromBody(const TerrestrialTime& time) const {
  const double meridianRad = meridian_.at(time) + radiansFromDegrees(addedMeridianDeg.at(time));
  if (addedRightAscensionDeg.empty() && addedDeclinationDeg.empty()) {
    return turnedAboutZ(icrfFromMeanEquator_, meridianRad);
  }
  return turnedAboutZ(icrfFromEquator(radiansFromDegrees(rightAscensionDeg_ + addedRightAscensionDeg.at(time)),
                                      radiansFromDegrees(declinationDeg_ + addedDeclinationDeg.at(time))),
                      meridianRad);
}

glm::dmat3 LockedSpin::icrfFromBody(const KeplerOrbit::Place& place) const {
  const glm::dmat3 outward = turnedAboutZ(place.icrfFromOrbit, place.meanAnomalyRad);
  const double sense = isBackwards ? -1 : 1;
  return {-outward[0], -sense * outward[1], sense * outward[2]};
}

}  // namespace farside
