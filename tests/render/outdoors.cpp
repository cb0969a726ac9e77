#include "render/outdoors.h"

#include <cmath>

#include "core/units.h"
#include "cosmos/ephemeris.h"
#include "render/atlas_store.h"
#include "scene/camera.h"

namespace farside::test {

FrameDescription Outdoors::describe(View view, const TileSelection& tiles, glm::uvec2 sizePx) {
  view.width = sizePx.x;
  view.height = sizePx.y;
  Stage stage;
  stage.set(view);
  RenderOrigin origin;
  FrameDescription frame;
  describeFrame(stage, lensOf(view), stage.viewBody, tiles, origin, frame);
  return frame;
}

Shot Outdoors::shootWithAtlas(const FrameDescription& frame, std::uint32_t sample) {
  static auto* const pool = new JobPool();
  static auto* const atlas = new AtlasStore(*pool);
  while (!atlas->want(*frame.heavens)) {
    pool->waitUntilIdle();
    atlas->startNextUpload(store());
    while (store().isAdding()) store().addStep();
  }
  return shoot(frame, {.exposure = {.sample = sample}, .heavens = {atlas}});
}

glm::dvec3 Outdoors::illuminanceLux(const FrameDescription& frame, bool withAtlas, int radiusPx) {
  // A disc of a few pixels needs more.
  const std::uint32_t samples = radiusPx < 20 ? 32 : 4;
  glm::dvec3 sum{0};
  for (std::uint32_t sample = 0; sample < samples; ++sample) {
    const Shot shot = withAtlas ? shootWithAtlas(frame, sample) : shoot(frame, {.exposure = {.sample = sample}});
    for (int y = kHeight / 2 - radiusPx; y < kHeight / 2 + radiusPx; ++y) {
      for (int x = kWidth / 2 - radiusPx; x < kWidth / 2 + radiusPx; ++x) sum += shot.color(x, y);
    }
  }
  return sum * double{wgsl::WHITE_RADIANCE} / (samples * frame.lens.focalPx * frame.lens.focalPx);
}

double instantS(std::string_view text) { return parseInstant(text).value().utcS; }

View facing(const View& view, const UniversePosition& target) {
  Stage stage;
  stage.set(view);
  return viewTowards(view, (target - stage.camera.origin) * stage.poses[stage.viewBody].axes, datumOf(stage.viewBody));
}

View facing(const View& view, std::string_view body) {
  return facing(view, poseOf(bodyNamed(body), {view.utcS}).origin);
}

View overBody(const std::string& body, double utcS, double phaseDeg, double radii, double radiusPx) {
  const UniversePose pose = poseOf(bodyNamed(body), {utcS});
  const Datum datum = datumOf(bodyNamed(body));
  const glm::dvec3 sun = glm::normalize(UniversePosition() - pose.origin) * pose.axes;
  const glm::dvec3 east = glm::normalize(glm::dvec3(-sun.y, sun.x, 0));
  const double phaseRad = radiansFromDegrees(phaseDeg);
  const glm::dvec3 eyeM = (sun * std::cos(phaseRad) + east * std::sin(phaseRad)) * radii * datum.ellipsoid.radiiM.x;
  return facing({.at = datum.locationOf(datum.ellipsoid.toGeodetic(eyeM)),
                 .verticalFovDeg = degreesFromRadians(2 * std::atan(kHeight / (2 * radiusPx * radii))),
                 .utcS = utcS,
                 .body = body},
                body);
}

double radianceAt(const Shot& shot, glm::dvec2 pixel) {
  const glm::ivec2 at(glm::round(pixel));
  return shot.color(at.x, at.y).g * wgsl::WHITE_RADIANCE;
}

}  // namespace farside::test
