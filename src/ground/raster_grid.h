#pragma once

#include "ground/survey.h"
#include "tiles/raster_gdal.h"

namespace farside {

/// Where a raster's texels lie on its body. A position is a column and a row, from the first texel's outer corner.
class RasterGrid {
 public:
  /// Throws Error.
  RasterGrid(std::shared_ptr<const RasterFile> file, const std::array<double, 6>& geotransform, double radiusM);

  /// Without any columns that repeat the first ones.
  glm::ivec2 size() const { return size_; }
  /// Whether its last column lies next to its first.
  bool wraps() const { return wraps_; }
  /// Whether the edge of its first row, and that of its last, is a pole.
  glm::bvec2 endsAtPole() const { return endsAtPole_; }
  /// Where those poles are: half a texel inside the edge, if a row of samples lies on them.
  glm::dvec2 poleRows() const { return poleRows_; }
  const GeoBox& extent() const { return extent_; }
  /// The longer side of its middle texel.
  double texelM() const { return texelM_; }

  /// Each from its own place alone. Far outside the raster it may be NaN.
  std::vector<glm::dvec2> positionsOf(std::span<const glm::dvec2> placesDeg) const;
  /// How far inside its edges a position is, in texels. A seam or a pole is no edge. Negative or NaN outside.
  double depthOf(const glm::dvec2& position) const;

 private:
  std::vector<glm::dvec2> placesOf(std::vector<glm::dvec2> positions) const;
  void findPeriod();
  void findExtent();
  void findTexelSize(double radiusM);

  std::shared_ptr<const RasterFile> file_;
  glm::ivec2 size_;
  glm::dvec2 origin_;
  glm::dmat2 mapFromGrid_;
  glm::dmat2 gridFromMap_;
  /// The x that once round the body adds, in a cylindrical projection. Zero in any other.
  double period_ = 0;
  double middleX_ = 0;
  bool wraps_ = false;
  glm::bvec2 endsAtPole_{false};
  glm::dvec2 poleRows_{0};
  GeoBox extent_;
  double texelM_ = 0;
};

}  // namespace farside
