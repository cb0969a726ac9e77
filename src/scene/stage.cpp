#include "scene/stage.h"

#include "core/units.h"
#include "cosmos/ephemeris.h"
#include "scene/camera.h"

namespace farside {
namespace {

constexpr double kTakeOver = 0.9;

BodyId nearestSurface(const Stage& stage) {
  const auto heightM = [&](BodyId body) {
    const UniversePose& pose = stage.poses[body];
    return allBodies()[body].ellipsoid.radialHeightM((stage.camera.origin - pose.origin) * pose.axes);
  };
  BodyId nearest = stage.viewBody;
  double leastM = kTakeOver * heightM(nearest);
  for (BodyId body = 0; body < stage.poses.size(); ++body) {
    const double itsM = heightM(body);
    if (itsM >= leastM) continue;
    nearest = body;
    leastM = itsM;
  }
  return nearest;
}

}  // namespace

void Stage::set(const View& view) {
  if (poses.empty() || instant.utcS != view.utcS) posesAt({view.utcS}, poses);
  instant = {view.utcS};
  poses[kSun].origin = {};
  viewBody = bodyNamed(view.body);
  const Datum datum = datumOf(viewBody);
  viewBodyFromCamera = farside::bodyFromCamera(view, datum);
  camera = poses[viewBody] * viewBodyFromCamera;
  if (view.sun && viewBody != kSun) {
    const glm::dvec3 direction =
        poses[viewBody].axes * enuAxesAt(datum.placeOf(view.at)) *
        enuDirection(radiansFromDegrees(view.sun->azimuthDeg), radiansFromDegrees(view.sun->altitudeDeg));
    poses[kSun].origin = camera.origin + direction * glm::length(camera.origin - poses[kSun].origin);
  }
  active = nearestSurface(*this);
}

glm::dmat4 Stage::bodyFromCamera(BodyId body) const {
  if (body == viewBody) return viewBodyFromCamera;
  const glm::dmat3 bodyFromIcrf = glm::transpose(poses[body].axes);
  return affine(bodyFromIcrf * camera.axes, bodyFromIcrf * (camera.origin - poses[body].origin));
}

View onActiveBody(const View& view) {
  Stage stage;
  stage.set(view);
  if (stage.active == stage.viewBody) return view;
  View moved = withPose(view, stage.bodyFromCamera(stage.active), datumOf(stage.active));
  moved.body = allBodies()[stage.active].address;
  return moved;
}

}  // namespace farside
