#pragma once

#include <optional>
#include <vector>

#include "cosmos/satellite_layer.h"
#include "ground/patch_chooser.h"
#include "scene/weather.h"
#include "space/render_origin.h"
#include "tiles/streamer.h"

namespace farside {

/// The space station's model, which no streamer gives out.
inline constexpr ContentId kStationContent = ~0U;
inline constexpr const char* kStationName = "International Space Station";

struct PlacedModel {
  ContentId content = 0;
  glm::dmat4 renderFromModel{1};
  float pointSpacingM = 0;
  /// As in SelectedContent.
  float ditherFrom = 0;
  float ditherTo = 1;
};

struct SeenSatellites {
  std::shared_ptr<const SatelliteSnapshot> snapshot;
  /// From the snapshot's instant to the frame's.
  double elapsedS = 0;
  /// Its place in `Heavens::bodies`.
  std::uint32_t earth = 0;
  glm::dmat3 earthFromTeme{1};
  /// While it is too small to be a model.
  SatellitePoint station;
};

/// The active body as patches, instead of as a sphere.
struct SeenGround {
  std::span<const ChosenPatch> patches;
  /// As Terrain's.
  bool coversBody = false;
  /// Null where nothing is invented.
  const Invention* invention = nullptr;
  bool hasRocks = false;
  /// From 0 where the sphere hands over, to 1.
  double slopeWeight = 1;
  /// Of the eye, over the ground or water under it.
  double clearanceM = 0;
};

/// Everything but the models.
struct Heavens {
  /// The first is the active body, whose air and light the models are in.
  std::vector<SeenBody> bodies;
  glm::dmat3 icrfFromCamera{1};
  std::uint32_t galaxy = 0;
  /// From the star of those bodies.
  glm::dvec3 eyeFromStarM{0};
  Instant instant;
  std::optional<SeenSatellites> satellites;
  std::optional<SeenGround> ground;
  Weather weather;
  /// Whether a body with no map wears one that is baked from its geology.
  bool bakesMaps = false;
};

/// How things have moved in the camera's axes since the frame before.
struct FrameMotion {
  /// That frame's.
  Lens lens;
  /// For each of the heavens' bodies or, in a bare frame, for the models.
  std::vector<glm::dmat4> beforeFromNow;
  glm::dmat3 skyBeforeFromNow{1};
};

/// All that one frame shows, as plain data. Positions are measured from the render origin.
struct FrameDescription {
  Lens lens;
  glm::dmat4 renderFromCamera{1};
  /// Ties in depth go to the later one, so the order must not depend on chance.
  std::vector<PlacedModel> models;
  /// Without them, the models are lit from the camera, on black.
  std::optional<Heavens> heavens;
  std::optional<FrameMotion> motion;
};

/// These fill `frame` in place, to keep its memory. This one has only the tiles, in their body's frame.
void describeBare(const TileView& sight, const TileSelection& tiles, RenderOrigin& origin, FrameDescription& frame);

/// Moves the origin to follow the camera. The tiles show only while their body is the active one.
void describeFrame(const Stage& stage, const Lens& lens, BodyId tilesBody, const TileSelection& tiles,
                   RenderOrigin& origin, FrameDescription& frame);

/// `before` is the stage of the frame before one that `describeFrame` has made.
FrameMotion motionSince(const Stage& before, const Lens& lens, const Heavens& now);

/// Adds to `describeFrame`. The station's model is enlarged to span at least `leastStationPx`.
void describeSatellites(const Stage& stage, std::shared_ptr<const SatelliteSnapshot> snapshot,
                        const std::optional<SatelliteState>& station, double leastStationPx, const RenderOrigin& origin,
                        FrameDescription& frame);

}  // namespace farside
