#pragma once

#include "tiles/plan.h"

namespace farside {

/// How a source meets the ground. See docs/tiles.md.
struct Underside {
  enum class Kind : std::uint8_t {
    Loose,      ///< A model, or anything else that asks nothing of the ground.
    Grounded,   ///< Footprints, which already stand on it.
    Buildings,  ///< They have feet at heights of their own.
    Site,       ///< It has its own ground.
    Globe,      ///< It has its own ground, all over the body.
  };
  /// In `heightsM`: nothing is in the cell, or something is whose height is not known.
  static constexpr float kVacant = 2e30F;
  static constexpr float kUnknown = 1e30F;

  Kind kind = Kind::Loose;
  Plan plan;
  /// Above the ellipsoid: of the buildings' feet, or one that nothing of a site is below. Empty for Loose and Globe.
  PlanGrid heightsM;
  /// Of the source.
  double widthM = 0;
  /// How far round the source the ground may change. The grid goes further still.
  double reachM = 0;
};

}  // namespace farside
