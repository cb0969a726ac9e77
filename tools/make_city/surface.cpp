#include "surface.h"

#include <array>
#include <cmath>
#include <utility>

#include "core/hash.h"

namespace farside::city {
namespace {

constexpr int kCells = 24;
constexpr int kPlanPx = kPagePx - 2 * kPlanMarginPx;
constexpr int kCellPx = kPlanPx / kCells;
static_assert(kCells * kCellPx == kPlanPx && kCellPx / 2 < kPlanMarginPx);
/// The height of a row of wall, in cells.
constexpr double kWallRowCells = 1.5;

/// Where `outline` passes through the square of half-width `reachM` about `centreM`: at a corner if it has one there.
std::optional<glm::dvec2> pointOfOutline(const Polygon& outline, const glm::dvec2& centreM, double reachM) {
  std::optional<glm::dvec2> best;
  double bestCost = 0;
  const auto offer = [&](const glm::dvec2& pointM, double cost) {
    const glm::dvec2 offsetM = glm::abs(pointM - centreM);
    if (std::max(offsetM.x, offsetM.y) > reachM || (best && cost >= bestCost)) return;
    best = pointM;
    bestCost = cost;
  };
  for (const Ring& ring : outline) {
    glm::dvec2 before = ring.back();
    forEachEdge(ring, [&](const glm::dvec2& from, const glm::dvec2& to) {
      const glm::dvec2 edge = to - from;
      const glm::dvec2 nearest =
          from + edge * std::clamp(glm::dot(centreM - from, edge) / glm::dot(edge, edge), 0.0, 1.0);
      offer(nearest, glm::distance(nearest, centreM));
      offer(from, -std::abs(cross(from - before, edge)));
      before = from;
    });
  }
  return best;
}

/// Gives each chart its place, at one density, or returns false.
bool tryToPack(std::vector<WallChart>& walls, double cellM, double pxPerM) {
  int page = 1;
  glm::ivec2 cursor(0);
  int shelfPx = 0;
  for (WallChart& wall : walls) {
    const glm::dvec2 sizeM(cellM * static_cast<double>(wall.cornersM.size() - 1), wall.topM - wall.bottomM);
    wall.sizePx = glm::clamp(glm::ivec2(glm::round(sizeM * pxPerM)), 1, kPagePx - 2);
    const glm::ivec2 needPx = wall.sizePx + 2;
    if (cursor.x + needPx.x > kPagePx) cursor = {0, cursor.y + std::exchange(shelfPx, 0)};
    if (cursor.y + needPx.y > kPagePx) {
      if (++page == 4) return false;
      cursor = {0, 0};
      shelfPx = 0;
    }
    wall.originPx = glm::ivec2(page % 2, page / 2) * kPagePx + cursor + 1;
    cursor.x += needPx.x;
    shelfPx = std::max(shelfPx, needPx.y);
  }
  return true;
}

class SurfaceBuilder {
 public:
  SurfaceBuilder(const Site& site, const Square& tile)
      : site_(site),
        tile_(tile),
        cellM_(tile.sizeM / kCells),
        surface_{.plan = site.blocksFromAbove(tile.originM - kPlanMarginPx * tile.sizeM / kPlanPx, tile.sizeM / kPlanPx,
                                              kPagePx)} {}

  Surface build() && {
    for (int y = 0; y <= kCells; ++y) {
      for (int x = 0; x <= kCells; ++x) placeCorner({x, y});
    }
    for (int y = 0; y < kCells; ++y) {
      for (int x = 0; x < kCells; ++x) addTop({x, y});
    }
    for (const glm::ivec2 outward : {glm::ivec2(1, 0), glm::ivec2(0, 1), glm::ivec2(-1, 0), glm::ivec2(0, -1)}) {
      findWalls(outward);
    }
    std::ranges::stable_sort(runs_, std::greater(), [](const Run& run) { return run.chart.topM - run.chart.bottomM; });
    for (const Run& run : runs_) surface_.walls.push_back(run.chart);
    double pxPerM = 2.5 * kCellPx / cellM_;
    while (!tryToPack(surface_.walls, cellM_, pxPerM)) pxPerM *= 0.94;
    for (std::size_t i = 0; i < runs_.size(); ++i) addWall(runs_[i], surface_.walls[i]);
    return std::move(surface_);
  }

 private:
  /// A vertical line where four cells meet. Every face that touches it uses the same heights, so none leaves a crack.
  struct Corner {
    glm::dvec2 placeM;
    glm::vec3 freedom;  ///< 0 along an axis in which it must not move, so as to meet the next tile.
    std::vector<float> heightsM;
    std::vector<std::pair<float, std::uint32_t>> topVertices;
  };
  /// Wall faces side by side.
  struct Run {
    WallChart chart;
    std::vector<const Corner*> corners;
    std::vector<float> bottomsM;
  };

  static bool inTile(glm::ivec2 cell) { return std::min(cell.x, cell.y) >= 0 && std::max(cell.x, cell.y) < kCells; }
  Corner& cornerAt(glm::ivec2 place) { return corners_[place.y * (kCells + 1) + place.x]; }
  std::uint32_t blockAt(glm::ivec2 cell) const {
    const glm::ivec2 texel = cell * kCellPx + kPlanMarginPx + kCellPx / 2;
    return surface_.plan.at(texel.x, texel.y);
  }

  /// Beyond the tile it is lower than the truth, so that the edge has a skirt against neighbours of other levels.
  float heightAt(glm::ivec2 cell) const {
    const float heightM = site_.block(blockAt(cell)).heightM;
    if (inTile(cell)) return heightM;
    const glm::ivec2 along = cell.x < 0 || cell.x == kCells ? glm::ivec2(0, 1) : glm::ivec2(1, 0);
    const auto besideM = [&](int step) {
      return site_.block(blockAt(glm::clamp(cell + along * step, -1, kCells))).heightM;
    };
    return std::max(std::min({heightM, besideM(-1), besideM(1)}) - static_cast<float>(cellM_), 0.0F);
  }

  void placeCorner(glm::ivec2 place) {
    Corner& corner = cornerAt(place);
    const glm::dvec2 regularM = tile_.originM + glm::dvec2(place) * cellM_;
    const glm::dvec2 freedom(place.x % kCells != 0, place.y % kCells != 0);
    corner.freedom = glm::vec3(freedom, freedom.x * freedom.y);

    std::array<std::uint32_t, 4> blocks{};
    for (int i = 0; i < 4; ++i) {
      const glm::ivec2 cell = place - glm::ivec2(i % 2, i / 2);
      blocks[i] = blockAt(cell);
      corner.heightsM.push_back(heightAt(cell));
    }
    const auto [lowest, highest] = std::ranges::minmax(blocks);
    std::optional<glm::dvec2> targetM;
    if (lowest != highest) targetM = pointOfOutline(site_.block(highest).outlineM, regularM, 0.55 * cellM_);
    const glm::dvec2 shiftM = targetM ? *targetM - regularM : glm::dvec2(noise(regularM, 0)) * 0.25 * cellM_;
    corner.placeM = regularM + freedom * glm::clamp(shiftM, -0.49 * cellM_, 0.49 * cellM_);

    std::vector<float>& heightsM = corner.heightsM;
    const auto [lowM, highM] = std::ranges::minmax(heightsM);
    const double rowM = kWallRowCells * cellM_;
    for (int row = static_cast<int>(lowM / rowM) + 1; row * rowM < highM; ++row) {
      const auto heightM = static_cast<float>((row + 0.2 * noise(regularM, row).x) * rowM);
      const auto isClear = [&](float otherM) { return std::abs(otherM - heightM) > 0.35 * rowM; };
      if (std::ranges::all_of(heightsM, isClear)) heightsM.push_back(heightM);
    }
    std::ranges::sort(heightsM);
    heightsM.erase(std::ranges::unique(heightsM).begin(), heightsM.end());
  }

  /// From -1 to 1 on each axis.
  static glm::vec3 noise(const glm::dvec2& placeM, double salt) {
    std::uint64_t hash = 0;
    for (const double value : {placeM.x, placeM.y, salt}) hash = hashCombine(hash, std::llround(value * 64));
    return glm::vec3(hash & 255, hash >> 8 & 255, hash >> 16 & 255) / 127.5F - 1.0F;
  }

  std::uint32_t addVertex(const Corner& corner, float heightM, const glm::dvec2& texel) {
    const glm::vec3 roughnessM = noise(corner.placeM, heightM) * corner.freedom * static_cast<float>(0.025 * cellM_);
    surface_.positionsM.push_back(glm::vec3(corner.placeM, heightM) + roughnessM);
    surface_.uvs.emplace_back(texel / double{kAtlasPx});
    return static_cast<std::uint32_t>(surface_.uvs.size() - 1);
  }

  std::uint32_t topVertex(Corner& corner, float heightM) {
    for (const auto& [knownM, vertex] : corner.topVertices) {
      if (knownM == heightM) return vertex;
    }
    const glm::dvec2 texel = (corner.placeM - surface_.plan.originM) / surface_.plan.cellM;
    return corner.topVertices.emplace_back(heightM, addVertex(corner, heightM, texel)).second;
  }

  void addTop(glm::ivec2 cell) {
    constexpr glm::ivec2 kRound[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    std::array<std::uint32_t, 4> vertices{};
    std::array<glm::dvec2, 4> placesM{};
    for (int i = 0; i < 4; ++i) {
      vertices[i] = topVertex(cornerAt(cell + kRound[i]), heightAt(cell));
      placesM[i] = cornerAt(cell + kRound[i]).placeM;
    }
    // Cut through the flattest or reflex corner, so that neither half turns over.
    const auto turn = [&](int i) {
      return cross(placesM[(i + 1) % 4] - placesM[i], placesM[(i + 3) % 4] - placesM[i]);
    };
    if (std::min(turn(1), turn(3)) < std::min(turn(0), turn(2))) std::ranges::rotate(vertices, vertices.begin() + 1);
    for (const int i : {0, 1, 2, 0, 2, 3}) surface_.indices.push_back(vertices[i]);
  }

  void findWalls(glm::ivec2 outward) {
    const glm::ivec2 right(-outward.y, outward.x);
    for (int line = 0; line < kCells; ++line) {
      bool running = false;
      for (int step = 0; step < kCells; ++step) {
        const glm::ivec2 cell =
            glm::abs(outward) * line + glm::abs(right) * (right.x + right.y > 0 ? step : kCells - 1 - step);
        const float topM = heightAt(cell);
        const float bottomM = heightAt(cell + outward);
        const bool continues = running && runs_.back().chart.block == blockAt(cell);
        running = topM > bottomM;
        if (!running) continue;
        const auto addCorner = [&](glm::ivec2 side) {
          const Corner& corner = cornerAt(cell + (outward + side + 1) / 2);
          runs_.back().corners.push_back(&corner);
          runs_.back().chart.cornersM.push_back(corner.placeM);
        };
        if (!continues) {
          runs_.push_back({.chart = {.block = blockAt(cell), .bottomM = bottomM, .topM = topM}});
          addCorner(-right);
        }
        addCorner(right);
        runs_.back().bottomsM.push_back(bottomM);
        runs_.back().chart.bottomM = std::min(runs_.back().chart.bottomM, bottomM);
      }
    }
  }

  void addWall(const Run& run, const WallChart& chart) {
    struct Rung {
      float heightM;
      std::uint32_t vertex;
    };
    const std::size_t faces = run.bottomsM.size();
    // Top first.
    const auto ladderAt = [&](std::size_t column) {
      const float bottomM =
          std::min(run.bottomsM[column == 0 ? 0 : column - 1], run.bottomsM[std::min(column, faces - 1)]);
      const Corner& corner = *run.corners[column];
      std::vector<Rung> ladder;
      for (const float heightM : corner.heightsM) {
        if (heightM < bottomM || heightM > chart.topM) continue;
        const glm::dvec2 part(static_cast<double>(column) / static_cast<double>(faces),
                              (chart.topM - heightM) / (chart.topM - chart.bottomM));
        ladder.push_back(
            {heightM, addVertex(corner, heightM, glm::dvec2(chart.originPx) + part * glm::dvec2(chart.sizePx))});
      }
      std::ranges::reverse(ladder);
      return ladder;
    };
    std::vector<Rung> leftLadder = ladderAt(0);
    for (std::size_t face = 0; face < faces; ++face) {
      std::vector<Rung> rightLadder = ladderAt(face + 1);
      const float bottomM = run.bottomsM[face];
      const Rung* left = leftLadder.data();
      const Rung* right = rightLadder.data();
      while (left->heightM > bottomM || right->heightM > bottomM) {
        const bool stepLeft =
            right->heightM <= bottomM || (left->heightM > bottomM && left[1].heightM >= right[1].heightM);
        surface_.indices.insert(surface_.indices.end(), {right->vertex, left->vertex});
        surface_.indices.push_back((stepLeft ? ++left : ++right)->vertex);
      }
      leftLadder = std::move(rightLadder);
    }
  }

  const Site& site_;
  Square tile_;
  double cellM_;
  Surface surface_;
  std::vector<Corner> corners_{static_cast<std::size_t>((kCells + 1) * (kCells + 1))};
  std::vector<Run> runs_;
};

}  // namespace

Surface buildSurface(const Site& site, const Square& tile) { return SurfaceBuilder(site, tile).build(); }

}  // namespace farside::city
