#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "ground/survey.h"

// A grid lies in a plane whose x is the longitude. Its y is the latitude, or Mercator's ordinate in the same unit.
namespace farside::tiled {

inline constexpr double kMercatorLimitDeg = 85.0511287798066;
/// Of the plane, in the coordinates of EPSG:3857.
inline constexpr double kMetresPerDegree = 111'319.49079327358;
inline constexpr int kDeepestLevel = 28;

enum class Projection { Geographic, Mercator };

/// Rows run from the north, whatever the source calls them.
struct TileKey {
  int level = 0;
  glm::ivec2 at{0};

  TileKey ancestor(int above) const { return {above, at >> (level - above)}; }
  std::uint64_t packed() const {
    return static_cast<std::uint64_t>(level) << 59 | (at.y & 0x1fffffffULL) << 30 | (at.x & 0x3fffffffULL);
  }
};

/// Both ends are in it.
struct TileRange {
  glm::ivec2 first{0};
  glm::ivec2 last{-1};

  bool operator==(const TileRange&) const = default;
  bool touches(const TileRange& other) const;
  TileRange joined(const TileRange& other) const;
  std::int64_t count() const { return std::int64_t{last.x - first.x + 1} * (last.y - first.y + 1); }
};

/// For each level, the tiles that exist.
using TileList = std::vector<std::vector<TileRange>>;

struct Spot {
  glm::ivec2 tile;
  /// From 0 to 1, eastward and southward.
  glm::dvec2 share;
};

/// One level.
struct TileMatrix {
  /// What `{z}` stands for.
  std::string name;
  glm::dvec2 northWest{-180, 90};
  glm::dvec2 tileSpan{180};
  glm::ivec2 tiles{2, 1};
  int tileWidthPx = 256;

  double pixelSpan() const { return tileSpan.x / tileWidthPx; }
  bool holds(glm::ivec2 tile) const { return tile.x >= 0 && tile.y >= 0 && tile.x < tiles.x && tile.y < tiles.y; }

  /// Goes round the antimeridian. The tile may be off the matrix, by one.
  Spot locate(glm::dvec2 plane) const {
    double east = plane.x - northWest.x;
    east += east < 0 ? 360 : east >= 360 ? -360 : 0;
    const glm::dvec2 shifted =
        glm::clamp(glm::dvec2(east, northWest.y - plane.y) / tileSpan, glm::dvec2(-1), glm::dvec2(tiles)) + 1.0;
    const glm::ivec2 whole(shifted);
    return {whole - 1, shifted - glm::dvec2(whole)};
  }
};

struct TileGrid {
  Projection projection = Projection::Mercator;
  /// Coarsest first.
  std::vector<TileMatrix> levels;

  /// The usual grid, with one root for Mercator and two for geographic.
  static TileGrid quadtree(Projection projection, int deepestLevel, int tileWidthPx = 256);

  GeoBox world() const;
  /// A latitude beyond the plane's limit is taken just inside it.
  glm::dvec2 planeFromPlace(glm::dvec2 placeDeg) const;
  glm::dvec2 placeFromPlane(glm::dvec2 plane) const;
  /// The ground's length for one of the plane's, as far as choosing a level goes.
  double scaleAt(double latitudeDeg) const;

  /// None, one, or two if the box is across the antimeridian.
  std::vector<TileRange> rangesIn(int level, const GeoBox& box) const;
  GeoBox boxOf(int level, const TileRange& range) const;
  /// Where the data of a quadtree are. Tilers pad their coarse tiles, so it is narrower than those.
  GeoBox coverageOf(const TileList& list) const;
};

/// Fills in `{z}`, `{x}`, `{y}`, `{-y}` and `{quadkey}`.
std::string tileUrl(std::string pattern, const TileGrid& grid, const TileKey& key);

/// Replaces each `{name}`, whatever its case.
void fillIn(std::string& pattern, std::string_view name, std::string_view value);

/// 0 outside a box, rising to 1 over a margin inside each edge that it has.
class EdgeFade {
 public:
  /// The margin is `share` of the box's shorter side, and at most half a degree.
  EdgeFade(const GeoBox& box, double share, bool fadesAtPoles);
  double at(glm::dvec2 placeDeg) const;
  bool holds(glm::dvec2 placeDeg) const { return insideDeg(placeDeg) >= 0; }
  bool isOneThroughout(const GeoBox& box) const;

 private:
  double insideDeg(glm::dvec2 placeDeg) const;

  GeoBox box_;
  double marginDeg_;
};

}  // namespace farside::tiled
