#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/units.h"
#include "cosmos/figure.h"

// What measured and seeded figures both do with a grid.
namespace farside {

/// The size of every grid that `figureOf` returns.
inline constexpr std::uint32_t kFigureColumns = 256;
inline constexpr std::uint32_t kFigureRows = 129;

/// The unit direction of each sample, in the order of `radiiM`.
std::vector<glm::dvec3> sampleDirections(const Figure& figure);

/// Of the polyhedron whose corners are the samples.
double volumeM3(const Figure& figure);

/// Half the size of its bounding box.
glm::dvec3 halfExtentsM(const Figure& figure);

/// On another grid, by Catmull-Rom splines, so that the cells of a coarse one do not show as facets.
Figure resampled(const Figure& figure, std::uint32_t columns, std::uint32_t rows);

/// Calls `visit` with the index of every sample within `angleRad` of the unit vector `axis`, and of some more.
template <class Visit>
void visitSamplesNear(const Figure& figure, const glm::dvec3& axis, double angleRad, Visit visit) {
  const int columns = static_cast<int>(figure.columns);
  const int lastRow = static_cast<int>(figure.rows) - 1;
  const double colatitude = std::acos(std::clamp(axis.z, -1.0, 1.0));
  const int top = std::max(0, static_cast<int>((colatitude - angleRad) / kPi * lastRow));
  const int bottom = std::min(lastRow, static_cast<int>(std::ceil((colatitude + angleRad) / kPi * lastRow)));

  int first = 0;
  int count = columns;
  if (angleRad < std::min(colatitude, kPi - colatitude)) {
    const double halfWidth = std::asin(std::min(1.0, std::sin(angleRad) / std::sin(colatitude)));
    first = static_cast<int>((std::atan2(axis.y, axis.x) - halfWidth + 3 * kPi) / (2 * kPi) * columns);
    count = std::min(columns, static_cast<int>(halfWidth / kPi * columns) + 3);
  }
  for (int row = top; row <= bottom; ++row) {
    for (int i = 0; i < count; ++i) visit(static_cast<std::size_t>(row) * columns + (first + i) % columns);
  }
}

}  // namespace farside
