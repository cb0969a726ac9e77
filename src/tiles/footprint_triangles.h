#pragma once

#include <array>

#include "tiles/footprint_polygon.h"

namespace farside {

using Triangle2 = std::array<glm::dvec2, 3>;

/// Anticlockwise triangles that cover a tidy polygon, by ear clipping. An outline that crosses itself gets some
/// cover too, but not an exact one.
std::vector<Triangle2> triangulate(const Polygon& polygon);

}  // namespace farside
