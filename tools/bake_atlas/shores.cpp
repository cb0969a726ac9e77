#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <optional>
#include <ranges>

#include "cosmos/asset_table.h"
#include "formats/binary.h"
#include "ground/shore_lines.h"
#include "heights.h"
#include "io/files.h"
#include "raster.h"
#include "recipes.h"

namespace farside::bake {
namespace {

using Outline = std::vector<glm::dvec2>;

struct Shore {
  Outline outlineDeg;
  /// Of the water beside it.
  float levelM = 0;
  bool isLake = false;
  /// The published points in it. GSHHG draws the upper Great Lakes as one outline, so the nearest gives the level.
  std::vector<glm::dvec3> published;

  float levelAtM(const glm::dvec2& placeDeg) const {
    if (published.empty()) return levelM;
    const auto distanceDeg = [&](const glm::dvec3& point) { return glm::distance(glm::dvec2(point), placeDeg); };
    return static_cast<float>(std::ranges::min(published, {}, distanceDeg).z);
  }
};

/// What goes into one of `kShoreDrawings`.
struct Selection {
  char letter;
  double leastIslandKm2;
  double leastLakeKm2;
};
constexpr Selection kSelections[] = {{'h', 0.1, 100}, {'i', 4, 100}, {'l', 100, 500}, {'c', 3000, 5000}};
/// The drawing that is sampled along with each level of the grid.
constexpr int kDrawingOfLevel[kHeightLevels] = {0, 2, 2, 3, 3};

bool contains(const Outline& outline, const glm::dvec2& point) {
  bool isInside = false;
  glm::dvec2 a = outline.back();
  for (const glm::dvec2& b : outline) {
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)) {
      isInside = !isInside;
    }
    a = b;
  }
  return isInside;
}

glm::dvec2 nodeAt(const glm::dvec2& placeDeg, int columns) {
  return glm::dvec2(placeDeg.x + 180, 90 - placeDeg.y) * (columns / 360.0);
}

int indexOf(const glm::ivec2& node, int columns) {
  return std::clamp(node.y, 0, columns / 2) * columns + (node.x + columns) % columns;
}

std::vector<glm::ivec2> nodesInside(const Outline& outlineDeg, int columns) {
  std::map<int, std::vector<double>> crossings;
  glm::dvec2 a = nodeAt(outlineDeg.back(), columns);
  for (const glm::dvec2& placeDeg : outlineDeg) {
    const glm::dvec2 b = nodeAt(placeDeg, columns);
    for (int row = static_cast<int>(std::ceil(std::min(a.y, b.y))); row < std::max(a.y, b.y); ++row) {
      crossings[row].push_back(a.x + (b.x - a.x) * (row - a.y) / (b.y - a.y));
    }
    a = b;
  }
  std::vector<glm::ivec2> nodes;
  for (auto& [row, xs] : crossings) {
    std::ranges::sort(xs);
    for (std::size_t i = 0; i + 1 < xs.size(); i += 2) {
      for (int x = static_cast<int>(std::ceil(xs[i])); x < xs[i + 1]; ++x) nodes.emplace_back(x, row);
    }
  }
  return nodes;
}

/// The corners of every cell that it passes through.
std::vector<int> nodesAlong(const Outline& outlineDeg, int columns) {
  std::vector<int> nodes;
  glm::dvec2 a = nodeAt(outlineDeg.back(), columns);
  for (const glm::dvec2& placeDeg : outlineDeg) {
    const glm::dvec2 b = nodeAt(placeDeg, columns);
    const int steps = 1 + static_cast<int>(8 * glm::distance(a, b));
    for (int step = 0; step < steps; ++step) {
      const glm::ivec2 cell = glm::mix(a, b, 1.0 * step / steps);
      for (const int i : {0, 1, 2, 3}) nodes.push_back(indexOf(cell + glm::ivec2(i % 2, i / 2), columns));
    }
    a = b;
  }
  return nodes;
}

struct Lakes {
  HeightNodes heights;
  Raster land;
  /// Longitude, latitude and level.
  std::vector<glm::dvec3> published;

  /// Nothing for one that the colour map shows as dry, as many of GSHHG's now are.
  std::optional<float> levelM(const Outline& outlineDeg) const {
    std::vector<float> heightsM;
    float dryness = 0;
    const int columns = 4 * land.width;
    for (const glm::ivec2& node : nodesInside(outlineDeg, columns)) {
      dryness += land.at(node.x / 4, node.y / 4).x;
      heightsM.push_back(heights.heightsM[indexOf((node * heights.columns + columns / 2) / columns, heights.columns)]);
    }
    if (dryness >= 0.7F * static_cast<float>(heightsM.size())) return std::nullopt;
    // The coarse heights take in the hills round it. One at the sea's level is a lagoon.
    std::ranges::sort(heightsM);
    const float levelM = std::round(heightsM[heightsM.size() / 4]);
    return levelM < 3 ? 0 : levelM;
  }
};

std::vector<Shore> readShores(const Path& folder, const Selection& selection, const Lakes& lakes) {
  constexpr int kLake = 2;
  constexpr int kIslandInLake = 3;
  const Bytes points = *readFile(folder / fmt::format("gshhs_{}.dat", selection.letter));
  std::ifstream list(folder / fmt::format("gshhsmeta_{}.dat", selection.letter));
  std::vector<Shore> shores;
  int kind = 0;
  double areaKm2 = 0;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  for (std::string unused; list >> kind >> areaKm2 >> unused >> unused >> unused >> offset >> size >> unused;) {
    // A river has a negative area, and no one level.
    if (areaKm2 < (kind == kLake ? selection.leastLakeKm2 : selection.leastIslandKm2)) continue;
    Shore shore{.isLake = kind == kLake};
    for (ByteReader reader(slice(points, offset, size, "an outline")); !reader.rest().empty();) {
      shore.outlineDeg.emplace_back(reader.read<glm::vec2>("a point"));
    }
    std::optional<float> levelM = 0;
    if (kind == kLake) {
      std::ranges::copy_if(lakes.published, std::back_inserter(shore.published),
                           [&](const glm::dvec3& point) { return contains(shore.outlineDeg, point); });
      levelM = shore.published.empty() ? lakes.levelM(shore.outlineDeg) : shore.levelAtM(shore.outlineDeg[0]);
    } else if (kind == kIslandInLake) {
      const auto lake = std::ranges::find_if(
          shores, [&](const Shore& other) { return other.isLake && contains(other.outlineDeg, shore.outlineDeg[0]); });
      levelM = lake == shores.end() ? std::nullopt : std::optional(lake->levelAtM(shore.outlineDeg[0]));
    }
    if (!levelM) continue;
    shore.levelM = *levelM;
    shores.push_back(std::move(shore));
  }
  return shores;
}

std::vector<ShoreRing> roundedRings(const std::vector<Shore>& shores, int unitsPerDeg) {
  std::vector<ShoreRing> rings;
  for (const Shore& shore : shores) {
    ShoreRing ring;
    for (const glm::dvec2& placeDeg : shore.outlineDeg) {
      const glm::ivec2 point = glm::round(placeDeg * (1.0 * unitsPerDeg));
      if (ring.empty() || point != ring.back()) ring.push_back(point);
    }
    if (ring.front() == ring.back()) ring.pop_back();
    if (ring.size() >= 3) rings.push_back(std::move(ring));
  }
  return rings;
}

/// Gives each NaN beside a node with a value the lowest such value.
void spread(HeightNodes& nodes) {
  const std::vector<float> before = nodes.heightsM;
  for (int y = 0; y < nodes.rows(); ++y) {
    for (int x = 0; x < nodes.columns; ++x) {
      if (std::isnan(before[y * nodes.columns + x])) continue;
      for (int i = 0; i < 9; ++i) {
        const int beside = indexOf({x + i % 3 - 1, y + i / 3 - 1}, nodes.columns);
        if (!std::isnan(before[beside])) continue;
        nodes.heightsM[beside] = std::fmin(nodes.heightsM[beside], before[y * nodes.columns + x]);
      }
    }
  }
}

/// In and beside each water, its level. Elsewhere 0, but well below the ground in a depression.
HeightNodes waterLevels(const std::vector<Shore>& shores, const HeightNodes& heights, int level) {
  constexpr float kUnderDepressionsM = -500;
  // Further south, ETOPO5 has the sea's bed under the ice shelves.
  constexpr double kDepressionsNorthOfDeg = -55;
  const int columns = heights.columns >> level;
  HeightNodes levels{columns};
  levels.heightsM.assign(static_cast<std::size_t>(columns) * levels.rows(), NAN);
  const auto flood = [&](const Shore& shore, int index) {
    const glm::dvec2 fromCornerDeg = glm::dvec2(glm::ivec2(index % columns, index / columns)) * (360.0 / columns);
    levels.heightsM[index] = shore.levelAtM({fromCornerDeg.x - 180, 90 - fromCornerDeg.y});
  };
  for (const Shore& shore : shores) {
    if (!shore.isLake) continue;
    for (const glm::ivec2& node : nodesInside(shore.outlineDeg, columns)) flood(shore, indexOf(node, columns));
  }
  // Where two waters share a cell, the sea stays level, and then the larger lake.
  for (const bool isSea : {false, true}) {
    for (const Shore& shore : std::views::reverse(shores)) {
      if (isSea ? shore.levelM != 0 : !shore.isLake) continue;
      for (const int node : nodesAlong(shore.outlineDeg, columns)) flood(shore, node);
    }
  }
  spread(levels);

  std::vector<float> floorsM(levels.heightsM.size());
  for (const Shore& shore : shores) {
    if (shore.isLake || shore.outlineDeg[0].y < kDepressionsNorthOfDeg) continue;
    for (const glm::ivec2& node : nodesInside(shore.outlineDeg, columns)) {
      const bool isInland = std::isnan(levels.heightsM[indexOf(node, columns)]);
      if (!isInland || heights.heightsM[indexOf(node * (1 << level), heights.columns)] >= 0) continue;
      for (int i = 0; i < 9; ++i) floorsM[indexOf(node + glm::ivec2(i % 3, i / 3) - 1, columns)] = kUnderDepressionsM;
    }
  }
  for (std::size_t i = 0; i < floorsM.size(); ++i) {
    if (std::isnan(levels.heightsM[i])) levels.heightsM[i] = floorsM[i];
  }
  return levels;
}

}  // namespace

void bakeShores(const Path& gshhg, const Path& lakeLevels, const Path& etopo5, const Path& land,
                const Path& outFolder) {
  Lakes lakes{readEtopo5(etopo5), readRaster(land, Encoding::Linear)};
  for (AssetTable table(lakeLevels, "name,latitude_deg,longitude_deg,level_m"); table.nextRow();) {
    table.text();
    const double latitudeDeg = table.number();
    const double longitudeDeg = table.number();
    lakes.published.emplace_back(longitudeDeg, latitudeDeg, table.number());
  }
  std::vector<std::vector<Shore>> shores;
  std::vector<std::vector<ShoreRing>> drawings;
  for (std::size_t i = 0; i < kShoreDrawings.size(); ++i) {
    shores.push_back(readShores(gshhg, kSelections[i], lakes));
    drawings.push_back(roundedRings(shores[i], kShoreDrawings[i].unitsPerDeg));
  }
  ShoreLines::write(outFolder / "earth_shores.bin", drawings);

  std::vector<HeightNodes> levels;
  for (const int drawing : kDrawingOfLevel) {
    levels.push_back(waterLevels(shores[drawing], lakes.heights, static_cast<int>(levels.size())));
  }
  GlobeGrid::write(outFolder / "earth_water_levels.bin", levels, {});
}

}  // namespace farside::bake
