#include "ground/tiled_grid.h"

#include <algorithm>

#include "core/units.h"
#include "io/text.h"

namespace farside::tiled {
namespace {

/// Keeps a place on a grid's outer edge in its last row.
constexpr double kHairDeg = 1e-10;

TileRange boundsOf(const std::vector<TileRange>& ranges) {
  TileRange bounds;
  for (const TileRange& range : ranges) bounds = bounds.joined(range);
  return bounds;
}

}  // namespace

bool TileRange::touches(const TileRange& other) const {
  return first.x <= other.last.x && other.first.x <= last.x && first.y <= other.last.y && other.first.y <= last.y;
}

TileRange TileRange::joined(const TileRange& other) const {
  return count() == 0 ? other : TileRange{glm::min(first, other.first), glm::max(last, other.last)};
}

TileGrid TileGrid::quadtree(Projection projection, int deepestLevel, int tileWidthPx) {
  const bool isMercator = projection == Projection::Mercator;
  TileGrid grid{projection};
  for (int level = 0; level <= deepestLevel; ++level) {
    const double north = isMercator ? 180 : 90;
    grid.levels.push_back({std::to_string(level),
                           {-180, north},
                           glm::dvec2(std::ldexp(2 * north, -level)),
                           glm::ivec2(isMercator ? 1 : 2, 1) << level,
                           tileWidthPx});
  }
  return grid;
}

GeoBox TileGrid::world() const {
  return projection == Projection::Mercator ? GeoBox{-180, -kMercatorLimitDeg, 180, kMercatorLimitDeg} : GeoBox{};
}

glm::dvec2 TileGrid::planeFromPlace(glm::dvec2 placeDeg) const {
  const double limitDeg = world().northDeg - kHairDeg;
  const double latitudeDeg = std::clamp(placeDeg.y, -limitDeg, limitDeg);
  if (projection == Projection::Geographic) return {placeDeg.x, latitudeDeg};
  const double sine = std::sin(radiansFromDegrees(latitudeDeg));
  return {placeDeg.x, degreesFromRadians(std::log((1 + sine) / (1 - sine)) / 2)};
}

glm::dvec2 TileGrid::placeFromPlane(glm::dvec2 plane) const {
  if (projection == Projection::Geographic) return plane;
  return {plane.x, degreesFromRadians(std::atan(std::sinh(radiansFromDegrees(plane.y))))};
}

double TileGrid::scaleAt(double latitudeDeg) const {
  // Towards a pole geographic tiles become slivers, and a survey would need thousands of them.
  constexpr double kThinnestTile = 0.25;
  if (projection == Projection::Geographic && std::abs(latitudeDeg) < 75) return 1;
  const double cosine = std::cos(radiansFromDegrees(std::min(std::abs(latitudeDeg), world().northDeg)));
  return projection == Projection::Mercator ? cosine : std::min(1.0, cosine / kThinnestTile);
}

std::vector<TileRange> TileGrid::rangesIn(int level, const GeoBox& box) const {
  const TileMatrix& matrix = levels[level];
  std::vector<TileRange> ranges;
  for (const double turnDeg : {0, -360, 360}) {
    const auto tileAt = [&](double longitudeDeg, double latitudeDeg) {
      const glm::dvec2 offset = planeFromPlace({longitudeDeg + turnDeg, latitudeDeg}) - matrix.northWest;
      return glm::floor(glm::dvec2(offset.x, -offset.y) / matrix.tileSpan);
    };
    const glm::dvec2 first = glm::max(tileAt(box.westDeg, box.northDeg), 0.0);
    const glm::dvec2 last = glm::min(tileAt(box.eastDeg, box.southDeg), glm::dvec2(matrix.tiles - 1));
    if (first.x <= last.x && first.y <= last.y) ranges.push_back({first, last});
  }
  return ranges;
}

GeoBox TileGrid::boxOf(int level, const TileRange& range) const {
  const auto corner = [&, &matrix = levels[level]](glm::dvec2 tile) {
    return placeFromPlane(matrix.northWest + glm::dvec2(tile.x, -tile.y) * matrix.tileSpan);
  };
  const glm::dvec2 northWest = corner(range.first);
  const glm::dvec2 southEast = corner(range.last + 1);
  return {northWest.x, southEast.y, southEast.x, northWest.y};
}

GeoBox TileGrid::coverageOf(const TileList& list) const {
  int chosen = -1;
  TileRange bounds;
  for (int level = 0; level < std::ssize(list); ++level) {
    const TileRange next = boundsOf(list[level]);
    if (next.count() == 0) continue;
    // A level that does not reach as far as the one above it is an inset. Both roots are listed whatever they hold.
    if (chosen > 0 && TileRange{next.first >> (level - chosen), next.last >> (level - chosen)} != bounds) break;
    chosen = level;
    bounds = next;
  }
  return chosen < 0 ? world() : boxOf(chosen, bounds);
}

void fillIn(std::string& pattern, std::string_view name, std::string_view value) {
  const std::string mark = '{' + lowerCase(name) + '}';
  for (std::size_t at = 0; (at = lowerCase(pattern).find(mark, at)) != std::string::npos; at += value.size()) {
    pattern.replace(at, mark.size(), value);
  }
}

std::string tileUrl(std::string pattern, const TileGrid& grid, const TileKey& key) {
  const TileMatrix& matrix = grid.levels[key.level];
  std::string quadkey;
  for (int bit = key.level - 1; bit >= 0; --bit) quadkey += "0123"[(key.at.x >> bit & 1) + 2 * (key.at.y >> bit & 1)];
  fillIn(pattern, "quadkey", quadkey);
  fillIn(pattern, "x", std::to_string(key.at.x));
  fillIn(pattern, "y", std::to_string(key.at.y));
  fillIn(pattern, "-y", std::to_string(matrix.tiles.y - 1 - key.at.y));
  fillIn(pattern, "z", matrix.name);
  return pattern;
}

EdgeFade::EdgeFade(const GeoBox& box, double share, bool fadesAtPoles)
    : box_(box), marginDeg_(std::min(0.5, share * std::min(box.eastDeg - box.westDeg, box.northDeg - box.southDeg))) {
  if (fadesAtPoles) return;
  if (box.southDeg <= -90) box_.southDeg = -180;
  if (box.northDeg >= 90) box_.northDeg = 180;
}

double EdgeFade::insideDeg(glm::dvec2 placeDeg) const {
  const double northSouth = std::min(placeDeg.y - box_.southDeg, box_.northDeg - placeDeg.y);
  if (box_.eastDeg - box_.westDeg >= 360) return northSouth;
  const double longitudeDeg = placeDeg.x < box_.westDeg ? placeDeg.x + 360 : placeDeg.x;
  return std::min({northSouth, longitudeDeg - box_.westDeg, box_.eastDeg - longitudeDeg});
}

double EdgeFade::at(glm::dvec2 placeDeg) const {
  const double inside = insideDeg(placeDeg);
  return inside >= marginDeg_ ? 1 : inside <= 0 ? 0 : glm::smoothstep(0.0, marginDeg_, inside);
}

bool EdgeFade::isOneThroughout(const GeoBox& box) const {
  const bool wraps = box_.eastDeg - box_.westDeg >= 360;
  return (wraps || (box.westDeg >= box_.westDeg && box.eastDeg <= box_.eastDeg)) &&
         at({box.westDeg, box.southDeg}) == 1 && at({box.eastDeg, box.northDeg}) == 1;
}

}  // namespace farside::tiled
