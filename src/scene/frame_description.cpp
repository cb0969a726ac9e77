#include "scene/frame_description.h"

#include <algorithm>

#include "cosmos/ephemeris.h"
#include "space/earth_orientation.h"

namespace farside {
namespace {

constexpr double kStationSpanM = 109;
/// Any larger, and it would dip into the air.
constexpr double kLargestStationM = 500e3;
/// The least that reads as a shape.
constexpr double kStationModelPx = 5;
/// About magnitude -3 overhead.
constexpr float kStationAreaM2 = 300;

void placeTiles(const UniversePose& camera, const UniversePose& body, const TileSelection& tiles, RenderOrigin& origin,
                FrameDescription& frame) {
  origin.follow(camera.origin);
  frame.renderFromCamera = origin.renderFrom(camera);
  frame.models.clear();
  const glm::dmat4 renderFromBody = origin.renderFrom(body);
  for (const SelectedContent& tile : tiles.contents) {
    frame.models.push_back(
        {tile.content, renderFromBody * tile.bodyFromModel, tile.pointSpacingM, tile.ditherFrom, tile.ditherTo});
  }
}

/// It flies with x forwards and z down.
glm::dmat3 temeFromStation(const SatelliteState& state) {
  const glm::dvec3 down = -glm::normalize(state.positionM);
  const glm::dvec3 starboard = glm::normalize(glm::cross(down, state.velocityMPerS));
  return {glm::cross(starboard, down), starboard, down};
}

}  // namespace

void describeBare(const TileView& sight, const TileSelection& tiles, RenderOrigin& origin, FrameDescription& frame) {
  frame.lens = sight.lens;
  placeTiles(UniversePose() * sight.bodyFromCamera, {}, tiles, origin, frame);
  frame.heavens.reset();
}

void describeFrame(const Stage& stage, const Lens& lens, BodyId tilesBody, const TileSelection& tiles,
                   RenderOrigin& origin, FrameDescription& frame) {
  static const TileSelection kNone;
  frame.lens = lens;
  placeTiles(stage.camera, stage.pose(tilesBody), tilesBody == stage.active ? tiles : kNone, origin, frame);
  Heavens& heavens = frame.heavens ? *frame.heavens : frame.heavens.emplace();
  findSeenBodies(stage, lens, heavens.bodies);
  heavens.icrfFromCamera = stage.camera.axes;
  heavens.galaxy = stage.galaxy;
  heavens.eyeFromStarM = stage.camera.origin - poseOf(stage.star, stage.instant).origin;
  heavens.instant = stage.instant;
  heavens.satellites.reset();
  heavens.ground.reset();
}

FrameMotion motionSince(const Stage& before, const Lens& lens, const Heavens& now) {
  FrameMotion motion{lens, {}, glm::transpose(before.camera.axes) * now.icrfFromCamera};
  for (const SeenBody& body : now.bodies) {
    motion.beforeFromNow.push_back(inverseRigid(before.bodyFromCamera(body.id)) * body.bodyFromCamera);
  }
  return motion;
}

void describeSatellites(const Stage& stage, std::shared_ptr<const SatelliteSnapshot> snapshot,
                        const std::optional<SatelliteState>& station, double leastStationPx, const RenderOrigin& origin,
                        FrameDescription& frame) {
  Heavens& heavens = *frame.heavens;
  const auto earth = std::ranges::find(heavens.bodies, kEarth, &SeenBody::id);
  // From further off, they would all be one blot.
  if (!snapshot || earth == heavens.bodies.end() || earth->tier != Tier::Sphere) return;
  const double elapsedS = stage.instant.utcS - snapshot->instant.utcS;
  SeenSatellites& seen = heavens.satellites.emplace(
      SeenSatellites{std::move(snapshot), elapsedS, static_cast<std::uint32_t>(earth - heavens.bodies.begin()),
                     earthFromTeme(stage.instant)});
  if (!station) return;

  const glm::dvec3 inEarthM = seen.earthFromTeme * station->positionM;
  const double metresPerPx = glm::distance(inEarthM, glm::dvec3(earth->bodyFromCamera[3])) / frame.lens.focalPx;
  const double spanM = std::clamp(leastStationPx * metresPerPx, kStationSpanM, kLargestStationM);
  if (stage.active != kEarth || spanM < kStationModelPx * metresPerPx) {
    seen.station = {station->positionM, kStationAreaM2};
    return;
  }
  const glm::dmat3 axes = seen.earthFromTeme * temeFromStation(*station) * (spanM / kStationSpanM);
  frame.models.push_back({kStationContent, origin.renderFrom(stage.poses[kEarth] * affine(axes, inEarthM))});
}

}  // namespace farside
