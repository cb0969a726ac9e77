#pragma once

#include <optional>
#include <vector>

#include "farside/view.h"
#include "space/render_origin.h"
#include "tiles/streamer.h"

namespace farside {

struct PlacedModel {
  ContentId content = 0;
  glm::dmat4 renderFromModel{1};
  float pointSpacingM = 0;
  /// As in SelectedContent.
  float ditherFrom = 0;
  float ditherTo = 1;
};

/// A body with air, and the Sun that lights it.
struct Globe {
  Ellipsoid ellipsoid = kWgs84;
  glm::dmat4 renderFromBody{1};
  /// A unit vector.
  glm::dvec3 sunInBody{1, 0, 0};
  double sunDistanceM = 0;
};

/// All that one frame shows, as plain data. Positions are measured from the render origin.
struct FrameDescription {
  Lens lens;
  glm::dmat4 renderFromCamera{1};
  /// Ties in depth go to the later one, so the order must not depend on chance.
  std::vector<PlacedModel> models;
  /// Without one, the models are lit from the camera, on black.
  std::optional<Globe> globe;
};

/// A body and where it is.
struct World {
  Ellipsoid ellipsoid = kWgs84;
  UniversePose pose;
  bool showsGlobe = true;
};

/// Moves the origin to follow the camera, and fills `frame` in place to keep its memory.
void describeFrame(const World& world, const View& view, const TileView& sight, const TileSelection& tiles,
                   RenderOrigin& origin, FrameDescription& frame);

}  // namespace farside
