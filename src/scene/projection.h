#pragma once

#include <optional>

#include "farside/view.h"
#include "space/vectors.h"

namespace farside {

/// Between any view's pixels and directions in its camera's axes.
class Projector {
 public:
  explicit Projector(const View& view);

  /// A pinhole's has a z of 1, and any other a length of 1, so that a multiple of it is a depth. Nothing outside a
  /// fisheye's circle, or past where a calibration folds back.
  std::optional<glm::dvec3> rayThrough(const glm::dvec2& pixel) const;
  glm::dvec2 pixelOf(const glm::dvec3& direction) const;
  /// About how many pixels a radian spans in that direction.
  double pixelsPerRad(const glm::dvec3& direction) const;

 private:
  glm::dvec2 distorted(const glm::dvec2& slope) const;

  Projection projection_;
  /// For a pinhole, pixels for each unit of slope. For the others, for each radian.
  glm::dvec2 focalPx_{1};
  glm::dvec2 centrePx_;
  std::array<double, 8> distortion_{};
  double radiusPx_;
};

}  // namespace farside
