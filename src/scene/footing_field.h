#pragma once

#include "tiles/underside.h"

namespace farside {

/// A source's underside, made smooth and carried on past its rim.
class FootingField {
 public:
  struct Value {
    /// Under a site, it is nowhere above the site.
    float heightM = 0;
    /// From the nearest part of the source, and 0 under a site.
    float distanceM = 0;
  };

  explicit FootingField(const Underside& underside);

  /// With a continuous slope. Off the grid the distance is infinite.
  Value at(const glm::dvec2& pointM) const;
  /// The most that a straight line of this length, between two of its heights, can pass above the others.
  float sagM(double lengthM) const;

 private:
  PlanGrid heightsM_;
  PlanGrid distancesM_;
  float slope_ = 0;
  float reliefM_ = 0;
};

}  // namespace farside
