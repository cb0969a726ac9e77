#pragma once

#include <cstdint>

#include "cosmos/figure.h"

namespace farside {

/// A battered fragment whose bounding box has these half-extents. The same seed gives the same shape.
Figure seededFigure(std::uint64_t seed, const glm::dvec3& halfExtentsM);

}  // namespace farside
