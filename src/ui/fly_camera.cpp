#include "ui/fly_camera.h"

#include <algorithm>
#include <cmath>

#include "core/units.h"
#include "scene/camera.h"
#include "scene/stage.h"

namespace farside {
namespace {

/// The share of the distance to the nearest thing that is flown in a second.
constexpr double kPacePerS = 1;
/// So that a wall slows the camera but does not stop it.
constexpr double kSlowestMPerS = 0.5;
constexpr double kHighestM = 1e18;
/// Arriving at another body leaves a roll, which flight takes out in about this time.
constexpr double kLevellingS = 1;

}  // namespace

View fly(View view, const Controls& controls, double seconds, double nearestM) {
  view.look.headingDeg = std::remainder(view.look.headingDeg + controls.turnRightDeg, 360);
  view.look.pitchDeg = std::clamp(view.look.pitchDeg + controls.tiltUpDeg, -90.0, 90.0);
  if (controls.forward == 0 && controls.right == 0 && controls.up == 0) return view;

  // The distance is a few frames old, and the ground may be out of sight, so the height caps it.
  const double distanceM = std::min(nearestM, std::max(std::abs(view.at.heightM), std::isinf(nearestM) ? 10.0 : 1e3));
  const double stepM = std::max(distanceM * std::min(kPacePerS * controls.boost * seconds, 0.5),
                                kSlowestMPerS * controls.boost * seconds);
  const Datum datum = datumOf(bodyNamed(view.body));
  const Geodetic from = datum.placeOf(view.at);
  const glm::dmat4 pose = bodyFromCamera(view, datum);
  const glm::dvec3 direction =
      glm::dvec3(pose[2]) * controls.forward + glm::dvec3(pose[0]) * controls.right + upAt(from) * controls.up;
  Geodetic to = datum.ellipsoid.toGeodetic(glm::dvec3(pose[3]) + direction * stepM);

  // Level flight follows the curve of the body, and the heading is carried along it, over the poles too.
  const glm::dvec3 right = glm::dvec3(bodyFromCamera({view.at, {view.look.headingDeg}}, datum)[0]) * enuAxesAt(to);
  view.look.headingDeg = degreesFromRadians(std::atan2(-right.y, right.x));
  const double lowestM = -std::min(12'000.0, 0.1 * datum.ellipsoid.radiiM.z);
  to.heightM = std::clamp(from.heightM + glm::dot(direction, upAt(from)) * stepM, lowestM, kHighestM);
  view.at = datum.locationOf(to);
  view.look.rollDeg *= std::exp(-seconds / kLevellingS);
  return onActiveBody(view);
}

}  // namespace farside
