#pragma once

#include <vector>

#include "cosmos/body.h"
#include "farside/view.h"
#include "space/instant.h"
#include "space/universe_position.h"

namespace farside {

/// Where the camera and every body are, for one view.
struct Stage {
  Instant instant;
  /// The nearest one. Only its system is on the stage, and `poses` is by index in that.
  BodyId star = kSun;
  std::uint32_t galaxy = 0;
  std::vector<UniversePose> poses;
  /// The one that the view is measured on.
  BodyId viewBody = kEarth;
  glm::dmat4 viewBodyFromCamera{1};
  UniversePose camera;
  /// The one whose surface is nearest. It must be 10% nearer than the view's own to take over.
  BodyId active = kEarth;

  /// The bodies are placed again only if the instant has changed. Throws UsageError.
  void set(const View& view);
  /// These two take any body, on the stage or not.
  UniversePose pose(BodyId body) const;
  glm::dmat4 bodyFromCamera(BodyId body) const;
};

/// The same camera, measured on the active body.
View onActiveBody(const View& view);

}  // namespace farside
