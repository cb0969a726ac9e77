#pragma once

#include <span>

#include "cosmos/body.h"

namespace farside {

/// An even part of a ring system, in its body's equatorial plane.
struct RingBand {
  double innerM = 0;
  double outerM = 0;
  /// Along the normal.
  float opticalDepth = 0;
  /// The single-scattering albedo of its particles, in linear sRGB.
  glm::vec3 albedo{0};
};

/// From the inside out, with no overlap. Empty for most bodies. Safe from any thread.
std::span<const RingBand> ringsOf(BodyId body);

}  // namespace farside
