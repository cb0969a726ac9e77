#pragma once

#include <array>
#include <span>
#include <vector>

#include "ground/geology_layout.wgsl.h"
#include "space/datum.h"

namespace farside {

/// Jittered nodes all over a body, each joined to those round it.
struct DrainageGrid {
  static constexpr std::uint32_t kNoNode = ~0U;

  explicit DrainageGrid(const Datum& datum);

  Datum datum;
  double spacingM = 0;
  std::vector<glm::dvec3> directions;
  /// Those along the grid, and then those across it.
  std::vector<std::array<std::uint32_t, 8>> neighbours;
};

/// The rivers, lakes and dry basins of ground that has these heights and this rain at the grid's nodes. A river's
/// level never rises, and its end is the start of another, a lake or the sea.
std::vector<wgsl::Landmark> watersOf(const DrainageGrid& grid, std::span<const wgsl::Sculpted> nodes,
                                     const wgsl::Recipe& recipe);

}  // namespace farside
