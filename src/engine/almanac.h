#pragma once

#include "cosmos/satellite_layer.h"
#include "farside/sky.h"
#include "scene/stage.h"

namespace farside {

/// A body, star or satellite that a user has named.
struct Target {
  std::string name;
  std::string kind;
  UniversePosition position;
  std::optional<BodyId> body;
  std::optional<SatelliteFix> satellite;
};

/// `satellites` may be null. Throws UsageError for an unknown name, and Error for a satellite that has decayed.
Target findTarget(std::string_view name, const Stage& stage, const SatelliteLayer* satellites);

/// In the frame of the view's body, from its centre.
glm::dvec3 inViewBodyM(const Target& target, const Stage& stage);

/// `view`, moved to where the target shows well: under it and above the air, or close by if it is a satellite.
View viewNear(View view, const Target& target, const Stage& stage);

/// What to say of elements that are too old to trust.
Problem staleWarning(const std::string& what);

}  // namespace farside
