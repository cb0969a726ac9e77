#pragma once

#include <cmath>
#include <span>

#include "formats/model.h"
#include "tiles/footprint_polygon.h"
#include "tiles/plan.h"

namespace farside {

/// One content's geometry on a plan: metres east and north, and height above the ellipsoid.
class PlanShape {
 public:
  PlanShape(const Model& model, const glm::dmat4& bodyFromModel, const Plan& plan);

  const Bounds2& boundsM() const { return boundsM_; }
  std::span<const glm::vec3> pointsM() const { return pointsM_; }
  double lowM() const { return lowM_; }
  /// Whether it is a stretch of ground, with whatever stands on it, rather than separate things.
  bool isGround() const;
  /// Whether much of it is upright.
  bool hasWalls() const;
  /// The middle of each feature or connected piece, at the height of its lowest point, unless it rests on another.
  std::vector<glm::dvec3> feetM() const;
  /// Lowers each cell to the lowest that the shape gets in it, or a little lower.
  void lower(PlanGrid& heightsM) const;

 private:
  void measure();

  std::vector<glm::vec3> pointsM_;
  std::vector<std::uint32_t> features_;
  std::vector<glm::uvec3> triangles_;
  Bounds2 boundsM_;
  double areaM2_ = 0;
  double wallAreaM2_ = 0;
  /// As seen from above, less as seen from below: nothing for a closed solid.
  double sheetAreaM2_ = 0;
  /// Of an octagon round it.
  double hullAreaM2_ = 0;
  double lowM_ = INFINITY;
  double highM_ = -INFINITY;
  double lowestLevelM_ = INFINITY;
};

}  // namespace farside
