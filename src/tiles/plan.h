#pragma once

#include <cstdint>
#include <vector>

#include "space/datum.h"

namespace farside {

/// A map of one neighbourhood of a body, in metres east and north of its centre. It holds at the poles too.
class Plan {
 public:
  Plan() = default;
  Plan(const Datum& datum, const glm::dvec3& centreInBodyM);

  /// Longitude, then latitude.
  glm::dvec2 centreDeg() const { return centreDeg_; }
  double radiusM() const { return radiusM_; }

  /// Where a point of the body's frame is on the map, and its height above the ellipsoid.
  glm::dvec3 fromBody(const glm::dvec3& pointM) const;
  /// From longitude and latitude. The body's far side is infinitely far away.
  glm::dvec2 fromPlace(const glm::dvec2& placeDeg) const;

 private:
  Datum datum_;
  glm::dvec2 centreDeg_{0};
  glm::dmat3 axes_{1};
  double radiusM_ = 1;
};

/// Square cells on a plan, row by row from the south-west.
struct PlanGrid {
  glm::dvec2 cornerM{0};
  double cellM = 1;
  glm::ivec2 size{0};
  std::vector<float> values;

  /// The nearest, for a point outside.
  glm::ivec2 cellAt(const glm::dvec2& pointM) const {
    return glm::clamp((pointM - cornerM) / cellM, glm::dvec2(0), glm::dvec2(size - 1));
  }
  float& operator[](const glm::ivec2& cell) { return values[cell.y * size.x + cell.x]; }
  float operator[](const glm::ivec2& cell) const { return values[cell.y * size.x + cell.x]; }

  /// Calls `visit` with each cell from `first` to `last`, as far as the grid goes.
  template <class Visit>
  void forCells(glm::ivec2 first, glm::ivec2 last, Visit&& visit) const {
    first = glm::max(first, 0);
    last = glm::min(last, size - 1);
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) visit(glm::ivec2(x, y));
    }
  }
  template <class Visit>
  void forCells(Visit&& visit) const {
    forCells(glm::ivec2(0), size, visit);
  }
};

}  // namespace farside
