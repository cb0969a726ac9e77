#pragma once

#include <vector>

#include "cosmos/body.h"

namespace farside {

/// A shape as distances from its centre. Columns run east from 180° W and wrap round; rows run from the north pole to
/// the south, both included. Latitudes are planetocentric.
struct Figure {
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
  std::vector<float> radiiM;
  bool isMeasured = false;

  /// Bilinear. `direction` is in the body's frame, and may have any length.
  double radiusM(const glm::dvec3& direction) const;
};

/// For an irregular body: its measured shape model, or else one seeded by its address on its half-extents. Safe from
/// any thread. Throws Error.
Figure figureOf(BodyId body);

}  // namespace farside
