#pragma once

#include <algorithm>
#include <vector>

#include "tiles/footprint_buildings.h"

// The site's frame is level, with z up from the ground and y along Manhattan's avenues.
namespace farside::city {

inline constexpr double kSiteSizeM = 8192;
/// Towards the sun that is baked into the textures. It moves one cell in x for two in y, which the shadow sweep needs.
inline const glm::vec3 kToSun = glm::normalize(glm::vec3(-1, -2, 2.9F));

/// A square of values over part of the site, each for the centre of its cell.
template <class T>
struct Raster {
  glm::dvec2 originM{0};
  double cellM = 1;
  int size = 0;
  std::vector<T> values;

  Raster(const glm::dvec2& origin, double cell, int count, T value)
      : originM(origin), cellM(cell), size(count), values(static_cast<std::size_t>(count) * count, value) {}

  T& at(int x, int y) { return values[static_cast<std::size_t>(y) * size + x]; }
  const T& at(int x, int y) const { return values[static_cast<std::size_t>(y) * size + x]; }
  glm::dvec2 centreM(int x, int y) const { return originM + (glm::dvec2(x, y) + 0.5) * cellM; }

  T interpolate(const glm::dvec2& pointM) const {
    const glm::vec2 place = glm::clamp((pointM - originM) / cellM - 0.5, 0.0, size - 1.01);
    const glm::ivec2 cell(place);
    const glm::vec2 part = place - glm::vec2(cell);
    const T* row = &at(cell.x, cell.y);
    return glm::mix(glm::mix(row[0], row[1], part.x), glm::mix(row[size], row[size + 1], part.x), part.y);
  }
};

/// A building as a scan from the air would have it: solid from its roof to the ground.
struct Block {
  Polygon outlineM;
  float heightM = 0;
  BuildingStyle style;
};

class Site {
 public:
  Site(const std::vector<Building>& buildings, const glm::dmat4& siteFromBody);

  /// The first is the ground.
  const Block& block(std::uint32_t index) const { return blocks_[index]; }
  /// The highest block over each cell.
  Raster<std::uint32_t> blocksFromAbove(const glm::dvec2& originM, double cellM, int size) const;

  float distanceToBuildingM(const glm::dvec2& pointM) const { return distanceM_.interpolate(pointM); }
  /// What lies below this height is in shadow.
  float shadowHeightM(const glm::dvec2& pointM) const { return shadowM_.interpolate(pointM); }

 private:
  std::vector<Block> blocks_;  ///< Lowest first.
  std::vector<Bounds2> boundsM_;
  Raster<float> distanceM_;
  Raster<float> shadowM_;
};

}  // namespace farside::city
