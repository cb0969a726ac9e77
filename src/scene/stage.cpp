#include "scene/stage.h"

#include <utility>

#include "core/units.h"
#include "cosmos/ephemeris.h"
#include "cosmos/galaxy.h"
#include "cosmos/star_system.h"
#include "scene/camera.h"

namespace farside {
namespace {

constexpr double kTakeOver = 0.9;
/// Within this, no other star is looked for.
constexpr double kHomeM = 1e15;

BodyId nearestSurface(const Stage& stage) {
  const auto heightM = [&](BodyId body) {
    const UniversePose pose = stage.pose(body);
    return bodyOf(body).ellipsoid.radialHeightM((stage.camera.origin - pose.origin) * pose.axes);
  };
  BodyId nearest = stage.viewBody;
  double leastM = starOf(nearest) == stage.star ? kTakeOver * heightM(nearest) : INFINITY;
  for (BodyId body = stage.star; indexOf(body) < stage.poses.size(); ++body) {
    const double itsM = heightM(body);
    if (itsM >= leastM) continue;
    nearest = body;
    leastM = itsM;
  }
  return nearest;
}

}  // namespace

void Stage::set(const View& view) {
  viewBody = bodyNamed(view.body);
  galaxy = isGenerated(viewBody) ? systemOf(viewBody).galaxy : view.seed;
  const Datum datum = datumOf(viewBody);
  viewBodyFromCamera = farside::bodyFromCamera(view, datum);
  const Instant before = std::exchange(instant, {view.utcS});
  BodyId nearest = starOf(viewBody);
  if (view.at.heightM > kHomeM) {
    nearest = nearestStars(galaxy, (poseOf(viewBody, instant) * viewBodyFromCamera).origin, instant, 1)[0];
  }
  if (std::exchange(star, nearest) != nearest || poses.empty() || before.utcS != view.utcS)
    posesAt(instant, poses, star);
  UniversePosition& sun = poses[0].origin = poseOf(star, instant).origin;
  camera = pose(viewBody) * viewBodyFromCamera;
  if (view.sun && viewBody != star) {
    const glm::dvec3 direction =
        pose(viewBody).axes * enuAxesAt(datum.placeOf(view.at)) *
        enuDirection(radiansFromDegrees(view.sun->azimuthDeg), radiansFromDegrees(view.sun->altitudeDeg));
    sun = camera.origin + direction * glm::length(camera.origin - sun);
  }
  active = nearestSurface(*this);
}

UniversePose Stage::pose(BodyId body) const {
  return starOf(body) == star ? poses[indexOf(body)] : poseOf(body, instant);
}

glm::dmat4 Stage::bodyFromCamera(BodyId body) const {
  if (body == viewBody) return viewBodyFromCamera;
  const UniversePose its = pose(body);
  const glm::dmat3 bodyFromIcrf = glm::transpose(its.axes);
  return affine(bodyFromIcrf * camera.axes, bodyFromIcrf * (camera.origin - its.origin));
}

View onActiveBody(const View& view) {
  Stage stage;
  stage.set(view);
  if (stage.active == stage.viewBody) return view;
  View moved = withPose(view, stage.bodyFromCamera(stage.active), datumOf(stage.active));
  moved.body = bodyOf(stage.active).address;
  moved.seed = stage.galaxy;
  return moved;
}

}  // namespace farside
