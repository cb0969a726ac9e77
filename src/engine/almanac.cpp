#include "engine/almanac.h"

#include <fmt/format.h>

#include <cmath>

#include "core/units.h"
#include "cosmos/names.h"
#include "cosmos/stars.h"
#include "engine/sources.h"
#include "scene/camera.h"
#include "space/earth_orientation.h"

namespace farside {
namespace {

/// East, north and up from a satellite, so that the limb is behind it.
constexpr glm::dvec3 kChaseM{55, -85, 58};

std::array<double, 3> arrayOf(const glm::dvec3& vector) { return {vector.x, vector.y, vector.z}; }

Target satelliteTarget(const SatelliteFix& fix, const Stage& stage) {
  const UniversePose earth = stage.pose(kEarth);
  return {
      fix.name, "satellite", earth.origin + earth.axes * (earthFromTeme(stage.instant) * fix.state.positionM), {}, fix};
}

}  // namespace

Target findTarget(std::string_view name, const Stage& stage, const SatelliteLayer* satellites) {
  // A satellite's whole name comes first, as Terra's must, but a part of one comes last.
  const auto fix = satellites != nullptr ? satellites->find(name, stage.instant) : std::nullopt;
  if (fix && *fix && nameKey((*fix)->name) == nameKey(name)) return satelliteTarget(**fix, stage);
  if (const auto id = findBody(name, stage.galaxy)) {
    const Body& body = bodyOf(*id);
    return {body.name, std::string(kindName(body.kind)), stage.pose(*id).origin, id};
  }
  if (const auto star = findStar(name)) {
    return {star->name, "star", UniversePosition(starPositionM(star->star, stage.instant))};
  }
  if (fix) return satelliteTarget(**fix, stage);
  throw UsageError("",
                   fmt::format("no body, star or satellite is named '{}'; `farside bodies` lists the bodies{}", name,
                               satellites ? "" : ", and a satellite needs a catalogue, or `celestrak --online`"));
}

glm::dvec3 inViewBodyM(const Target& target, const Stage& stage) {
  const UniversePose pose = stage.pose(stage.viewBody);
  return (target.position - pose.origin) * pose.axes;
}

View viewNear(View view, const Target& target, const Stage& stage) {
  const Datum datum = datumOf(stage.viewBody);
  const glm::dvec3 targetM = inViewBodyM(target, stage);
  Geodetic place = datum.ellipsoid.toGeodetic(targetM);
  if (target.satellite && stage.viewBody == kEarth) {
    place = datum.ellipsoid.toGeodetic(targetM + enuAxesAt(place) * kChaseM);
  } else {
    place.heightM = 0.1 * datum.ellipsoid.radiiM.x;
  }
  view.at = datum.locationOf(place);
  return view;
}

Problem staleWarning(const std::string& what) {
  return {Problem::Severity::Warning, what,
          "the elements are stale, being far from the instant; get newer ones, or set --time near their epoch"};
}

Whereabouts where(std::string_view name, const View& view, bool hasPlace, const Setup& setup) {
  view.check();
  JobPool pool;
  Setup quiet = setup;
  // So that it opens no map service.
  quiet.bare = true;
  const Sources sources(quiet, pool);
  Stage stage;
  stage.set(view);
  const Target target = findTarget(name, stage, sources.satellites());
  const UniversePose body = stage.pose(stage.viewBody);
  const glm::dvec3 seenM = target.position - (hasPlace ? stage.camera.origin : body.origin);
  Whereabouts answer{.name = target.name,
                     .kind = target.kind,
                     .from = bodyOf(stage.viewBody).address,
                     .utcS = view.utcS,
                     .icrfM = arrayOf(target.position - body.origin),
                     .distanceM = glm::length(seenM),
                     .rightAscensionDeg = std::fmod(degreesFromRadians(std::atan2(seenM.y, seenM.x)) + 360, 360),
                     .declinationDeg = degreesFromRadians(std::atan2(seenM.z, std::hypot(seenM.x, seenM.y))),
                     .warnings = sources.warnings()};
  if (hasPlace) answer.bearing = bearingOf(seenM * body.axes, datumOf(stage.viewBody).placeOf(view.at));
  if (target.satellite) answer.temeM = arrayOf(target.satellite->state.positionM);
  if (target.satellite && target.satellite->isStale) answer.warnings.push_back(staleWarning(target.name));
  return answer;
}

}  // namespace farside
