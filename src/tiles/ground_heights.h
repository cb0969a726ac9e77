#pragma once

#include <functional>
#include <span>

#include "space/vectors.h"

namespace farside {

/// From longitudes (-180 to 180) and geodetic latitudes, in no order, to the height above the ellipsoid of the land or
/// of the water over it. NaN counts as 0. It may block, must not throw, and is called from several threads at once.
using GroundHeights = std::function<void(std::span<const glm::dvec2> placesDeg, std::span<double> heightsM)>;

}  // namespace farside
