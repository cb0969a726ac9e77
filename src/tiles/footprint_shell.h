#pragma once

#include <array>
#include <vector>

#include "tiles/footprint_buildings.h"

namespace farside {

/// The closed surface of one building, in a frame with z up from the ground.
struct Shell {
  using Triangle = std::array<glm::dvec3, 3>;

  /// The walls run round the outline from the base up to here.
  double eavesM = 0;
  std::vector<Triangle> roof;
  /// The walls above the eaves, and the underside of a raised part.
  std::vector<Triangle> plainWalls;
};

Shell shellOf(const Building& building, const Polygon& outlineM);

}  // namespace farside
