#include "scene/hop.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "core/units.h"
#include "cosmos/ephemeris.h"
#include "scene/camera.h"
#include "scene/stage.h"

namespace farside {
namespace {

constexpr double kLeastClearanceM = 0.1;
/// A hop over one body climbs to half of this times its length.
constexpr double kClimb = 1.2;
/// How far under the horizon the camera looks while it is high up.
constexpr double kCruiseDipDeg = 25;
/// The time between two bodies, as a share of that spent leaving one and reaching the other.
constexpr double kCrossingShare = 0.3;
/// In a third body's radii: where the camera starts to give way to it, and the closest that it comes.
constexpr double kBerth = 1.7;
constexpr double kClosest = 1.2;

glm::dvec3 upOf(const View& view) { return upAt(geodeticFromLocation(view.at)); }
double radiusOf(const View& view) { return datumOf(bodyNamed(view.body)).ellipsoid.radiiM.x; }
double angleBetween(const glm::dvec3& a, const glm::dvec3& b) {
  return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

/// A share of the shortest turn from one direction to another.
glm::dmat3 turnTowards(const glm::dvec3& from, const glm::dvec3& to, double share) {
  const glm::dvec3 axis = glm::cross(from, to + glm::dvec3(3, 5, 7) * 1e-15);
  return glm::mat3_cast(glm::angleAxis(share * angleBetween(from, to), glm::normalize(axis)));
}

double dipDeg(double heightM, double radiusM) { return degreesFromRadians(std::acos(radiusM / (radiusM + heightM))); }

/// The horizon keeps its place in the picture, until the camera is well above where it rests and turns to the ground.
Look lookFrom(const Keyframe& key, double heightM) {
  const double radiusM = radiusOf(key.view);
  const double risen = glm::smoothstep(0.0, 3.0, std::log(heightM / clearanceM(key)));
  const double overHorizonDeg = key.view.look.pitchDeg + dipDeg(clearanceM(key), radiusM);
  const double pitchDeg =
      std::lerp(overHorizonDeg, std::min(overHorizonDeg, -kCruiseDipDeg), risen) - dipDeg(heightM, radiusM);
  // It slows into looking straight down.
  const double easeDeg = 15 * risen + 1e-9;
  const double nearDeg = std::max(easeDeg - std::abs(pitchDeg + 90), 0.0);
  return {key.view.look.headingDeg, std::clamp(pitchDeg, -90.0, 90.0) + nearDeg * nearDeg / (4 * easeDeg),
          key.view.look.rollDeg * (1 - risen)};
}

glm::dmat3 enuFromLook(const Look& look) {
  return enuFromCamera(
      {radiansFromDegrees(look.headingDeg), radiansFromDegrees(look.pitchDeg), radiansFromDegrees(look.rollDeg)});
}

/// Whole days pass in steps, so that a change of season does not flicker between day and night.
double clockBetween(const View& from, const View& to, double share) {
  const BodyId body = bodyNamed(from.body);
  const double dayS = body == kEarth ? kSecondsPerDay : std::abs(bodyOf(body).rotationPeriodS);
  const double days = std::round((to.utcS - from.utcS) / dayS);
  return from.utcS + std::round(days * share) * dayS + (to.utcS - from.utcS - days * dayS) * share;
}

/// Van Wijk and Nuij's (2003) path, along which the ground streams past at an even pace.
View hopOver(const Keyframe& from, const Keyframe& to, double share) {
  const glm::dvec2 endsM(clearanceM(from), clearanceM(to));
  const double spanM = std::max(kClimb * groundDistanceM(from.view, to.view), 1e-6 * std::max(endsM.x, endsM.y));
  const double spreadM2 = endsM.y * endsM.y - endsM.x * endsM.x;
  const double first = -std::asinh((spreadM2 + spanM * spanM) / (2 * endsM.x * spanM));
  const double last = -std::asinh((spreadM2 - spanM * spanM) / (2 * endsM.y * spanM));
  const double now = std::lerp(first, last, share);
  const double heightM = endsM.x * std::cosh(first) / std::cosh(now);
  const double along = endsM.x * std::sinh(now - first) / std::cosh(now) / spanM;

  View view = from.view;
  const glm::dmat3 turn = turnTowards(upOf(from.view), upOf(to.view), along);
  const glm::dvec3 up = turn * upOf(from.view);
  const Geodetic place{std::atan2(up.z, std::hypot(up.x, up.y)), std::atan2(up.y, up.x),
                       std::lerp(from.surfaceM, to.surfaceM, along) + heightM};
  view.at = locationFromGeodetic(place);
  // Headings are carried along the great circle, which may pass over a pole.
  const auto carriedDeg = [&](const glm::dmat3& by, const Geodetic& onto) {
    const glm::dvec3 ahead = enuDirection(radiansFromDegrees(from.view.look.headingDeg), 0);
    return bearingOf(by * enuAxesAt(geodeticFromLocation(from.view.at)) * ahead, onto).azimuthDeg;
  };
  const double arrivingDeg =
      carriedDeg(turnTowards(upOf(from.view), upOf(to.view), 1), geodeticFromLocation(to.view.at));
  const double middle = glm::smoothstep(0.2, 0.8, share);
  const Look leaving = lookFrom(from, heightM);
  const Look landing = lookFrom(to, heightM);
  view.look = {std::remainder(
                   carriedDeg(turn, place) + middle * std::remainder(to.view.look.headingDeg - arrivingDeg, 360), 360),
               std::lerp(leaving.pitchDeg, landing.pitchDeg, middle),
               std::lerp(leaving.rollDeg, landing.rollDeg, middle)};
  view.utcS = clockBetween(from.view, to.view, middle);
  return view;
}

double logistic(double x) { return 1 / (1 + std::exp(-x)); }
double softPlus(double x) { return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x))); }

/// One end of a crossing. The camera rises straight up, and then swings round onto the line to the other body. How far
/// it has gone is the logarithm of its height over its distance from there.
class Port {
 public:
  Port(Keyframe end, BodyId other) : key(std::move(end)), body(bodyNamed(key.view.body)), other_(other) {
    const Datum datum = datumOf(body);
    enu_ = enuAxesAt(datum.placeOf(key.view.at));
    const glm::dvec3 eyeM(bodyFromCamera(key.view, datum)[3]);
    up_ = glm::normalize(eyeM);
    baseM = glm::length(eyeM) - clearanceM(key);
  }

  glm::dvec3 toOtherM(double utcS) const { return poseOf(other_, {utcS}).origin - poseOf(body, {utcS}).origin; }

  /// `basesM` is the sum of both ends'.
  void measure(double basesM) {
    basesM_ = basesM;
    const double gapM = glm::length(toOtherM(key.view.utcS)) - basesM;
    const double radiusM = radiusOf(key.view);
    const auto gone = [&](double heightM) { return std::log(heightM / (gapM - heightM)); };
    const double clearM = std::max(1.15 * radiusM - baseM, 1.2 * clearanceM(key));
    const double awayM = std::min(std::max(6 * radiusM, 3 * clearM), 0.35 * gapM);
    start = gone(clearanceM(key));
    swing_ = gone(std::min(clearM, 0.7 * awayM));
    away = gone(awayM);
  }

  /// In the ICRF's axes, from the body's centre.
  glm::dmat4 cameraAt(double gone, double utcS) const {
    const glm::dmat3 axes = poseOf(body, {utcS}).axes;
    const glm::dvec3 lineM = toOtherM(utcS);
    const double heightM = (glm::length(lineM) - basesM_) * logistic(gone);
    const glm::dmat3 turn = axes * turnTowards(up_, glm::normalize(lineM) * axes, glm::smoothstep(swing_, away, gone));
    return affine(turn * enu_ * enuFromLook(lookFrom(key, heightM)), turn * up_ * (baseM + heightM));
  }

  Keyframe key;
  BodyId body;
  double baseM = 0;
  double start = 0;
  double away = 0;

 private:
  BodyId other_;
  glm::dmat3 enu_{1};
  glm::dvec3 up_{0};
  double basesM_ = 0;
  double swing_ = 0;
};

/// Looks along a line, whatever way the bodies at its ends have turned.
glm::dmat3 axesAlong(const glm::dvec3& line) {
  const glm::dvec3 forward = glm::normalize(line);
  const glm::dvec3 right = glm::normalize(glm::cross(forward, glm::dvec3(0, 1e-9, 1)));
  return {right, glm::cross(forward, right), forward};
}

/// Pushes a point out of the way of a system's other bodies.
UniversePosition givingWay(UniversePosition eye, const Port& near, const Port& far, double utcS) {
  std::vector<UniversePose> poses;
  posesAt({utcS}, poses, starOf(near.body));
  for (BodyId body = starOf(near.body); indexOf(body) < poses.size(); ++body) {
    const glm::dvec3 outM = eye - poses[indexOf(body)].origin;
    const double radii = glm::length(outM) / bodyOf(body).ellipsoid.radiiM.x;
    if (radii >= kBerth || body == near.body || body == far.body) continue;
    const double power = kBerth / (kBerth - kClosest);
    eye += outM * ((kClosest + (kBerth - kClosest) * std::pow(radii / kBerth, power)) / radii - 1);
  }
  return eye;
}

View hopAcross(const Keyframe& from, const Keyframe& to, double share) {
  Port home(from, bodyNamed(to.view.body));
  Port goal(to, home.body);
  for (Port* port : {&home, &goal}) port->measure(home.baseM + goal.baseM);
  // The crossing has its share of the time however long it is, and the pace changes smoothly.
  const double pace = kCrossingShare * (home.away - home.start + goal.away - goal.start) / -(home.away + goal.away);
  const auto timeAt = [&](double gone) {
    return gone + (pace - 1) * (softPlus(gone - home.away) - softPlus(gone + goal.away));
  };
  glm::dvec2 range(home.start, -goal.start);
  const double time = std::lerp(timeAt(range.x), timeAt(range.y), share);
  for (int halving = 0; halving < 60; ++halving)
    range[timeAt((range.x + range.y) / 2) < time ? 0 : 1] = (range.x + range.y) / 2;
  const double gone = range.x;

  const double crossed = glm::smoothstep(home.away, -goal.away, gone);
  const double utcS = std::lerp(from.view.utcS, to.view.utcS, crossed);
  const Port& near = gone < 0 ? home : goal;
  const glm::dmat4 camera = near.cameraAt(-std::abs(gone), utcS);
  glm::dmat3 axes(camera);
  if (crossed > 0 && crossed < 1) {
    const auto offLine = [&](const Port& port) {
      const double itsS = port.key.view.utcS;
      return glm::quat_cast(glm::transpose(axesAlong(home.toOtherM(itsS))) *
                            glm::dmat3(port.cameraAt(port.away, itsS)));
    };
    axes = axesAlong(home.toOtherM(utcS)) * glm::mat3_cast(glm::slerp(offLine(home), offLine(goal), crossed));
  }
  const UniversePose pose = poseOf(near.body, {utcS});
  const UniversePosition eye = givingWay(pose.origin + glm::dvec3(camera[3]), near, gone < 0 ? goal : home, utcS);
  View view = withPose(near.key.view, affine(glm::transpose(pose.axes) * axes, (eye - pose.origin) * pose.axes),
                       datumOf(near.body));
  view.utcS = utcS;
  return view;
}

/// The same camera, measured on another's body.
Keyframe onBodyOf(const Keyframe& key, const Keyframe& other) {
  Stage stage;
  stage.set(key.view);
  const BodyId body = bodyNamed(other.view.body);
  Keyframe moved{key.seconds, withPose(key.view, stage.bodyFromCamera(body), datumOf(body))};
  moved.view.body = other.view.body;
  return moved;
}

View hopEvenly(const Keyframe& from, const Keyframe& to, double share) {
  if (bodyNamed(from.view.body) == bodyNamed(to.view.body)) return hopOver(from, to, share);
  // A camera that is already a good part of the way across has no body to leave.
  const auto isAdrift = [](const Keyframe& key, const Keyframe& other) {
    return clearanceM(key) > 0.2 * onBodyOf(key, other).view.at.heightM;
  };
  if (isAdrift(from, to)) return hopOver(onBodyOf(from, to), to, share);
  return isAdrift(to, from) ? hopOver(from, onBodyOf(to, from), share) : hopAcross(from, to, share);
}

}  // namespace

double clearanceM(const Keyframe& key) { return std::max(key.view.at.heightM - key.surfaceM, kLeastClearanceM); }

double groundDistanceM(const View& from, const View& to) { return radiusOf(from) * angleBetween(upOf(from), upOf(to)); }

View hop(const Keyframe& from, const Keyframe& to, double share) {
  const double eased = glm::smoothstep(0.0, 1.0, share);
  View view = hopEvenly(from, to, eased);
  view.verticalFovDeg = from.view.verticalFovDeg * std::pow(to.view.verticalFovDeg / from.view.verticalFovDeg, eased);
  return view;
}

}  // namespace farside
