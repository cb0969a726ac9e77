#pragma once

#include "site.h"

namespace farside::city {

inline constexpr int kAtlasPx = 512;
/// The atlas's first quarter is the view from above, with a margin round the tile. Walls fill the other three.
inline constexpr int kPagePx = kAtlasPx / 2;
inline constexpr int kPlanMarginPx = 8;

struct Square {
  glm::dvec2 originM;
  double sizeM;
};

/// A stretch of one block's wall, seen from outside, and its place in the atlas.
struct WallChart {
  std::uint32_t block = 0;
  std::vector<glm::dvec2> cornersM;  ///< Left to right, evenly spaced in the chart.
  float bottomM = 0;
  float topM = 0;
  /// There is a border of one texel round these.
  glm::ivec2 originPx{0};
  glm::ivec2 sizePx{0};
};

/// One tile's mesh, in the site's frame, and what its atlas must show.
struct Surface {
  std::vector<glm::vec3> positionsM;
  std::vector<glm::vec2> uvs;
  std::vector<std::uint32_t> indices;
  Raster<std::uint32_t> plan;  ///< The block at each texel of the view from above.
  std::vector<WallChart> walls;
};

/// Ground, walls and roofs as one surface: a grid of columns whose corners are drawn onto the buildings' outlines.
Surface buildSurface(const Site& site, const Square& tile);

}  // namespace farside::city
