#include "scene/footing_field.h"

#include <algorithm>
#include <cmath>

namespace farside {
namespace {

constexpr double kBlurPerReach = 0.1;

bool isKnown(float heightM) { return heightM < Underside::kUnknown; }

/// Each cell takes the least of the nine that a spline there draws on.
PlanGrid eroded(PlanGrid grid) {
  for (const int stride : {1, grid.size.x}) {
    const std::vector<float> from = grid.values;
    for (int i = stride; i + stride < std::ssize(from); ++i) {
      grid.values[i] = std::min({from[i - stride], from[i], from[i + stride]});
    }
  }
  return grid;
}

/// A site's heights, eroded, without the branches and wires beyond its rim that a mound would otherwise rise to meet.
PlanGrid bedOf(const PlanGrid& site) {
  constexpr int kAround = 2;
  constexpr int kMostCellsOfSpeck = 4;
  PlanGrid solid = site;
  site.forCells([&](const glm::ivec2& cell) {
    if (!isKnown(site[cell])) return;
    int known = 0;
    site.forCells(cell - kAround, cell + kAround,
                  [&](const glm::ivec2& other) { known += isKnown(site[other]) ? 1 : 0; });
    if (known <= kMostCellsOfSpeck) solid[cell] = Underside::kUnknown;
  });
  if (std::ranges::none_of(solid.values, isKnown)) return eroded(site);
  // A cell just past the rim may have only an overhang beside it, so it looks further.
  PlanGrid bed = eroded(solid);
  const PlanGrid wider = eroded(bed);
  bed.forCells([&](const glm::ivec2& cell) {
    if (!isKnown(solid[cell]) && isKnown(bed[cell])) bed[cell] = wider[cell];
  });
  return bed;
}

/// Stretches a membrane over the known heights, from coarse to fine.
void fill(PlanGrid& grid) {
  if (std::ranges::all_of(grid.values, isKnown) || grid.values.size() == 1) return;
  PlanGrid coarse{.size = (grid.size + 1) / 2};
  coarse.forCells([&](const glm::ivec2& cell) {
    glm::vec2 sum(0);
    grid.forCells(2 * cell, 2 * cell + 1, [&](const glm::ivec2& fine) {
      if (isKnown(grid[fine])) sum += glm::vec2(grid[fine], 1);
    });
    coarse.values.push_back(sum.y > 0 ? sum.x / sum.y : Underside::kUnknown);
  });
  fill(coarse);

  std::vector<glm::ivec2> open;
  grid.forCells([&](const glm::ivec2& cell) {
    if (isKnown(grid[cell])) return;
    open.push_back(cell);
    const glm::ivec2 near = cell / 2;
    const glm::ivec2 far = glm::clamp(near + cell % 2 * 2 - 1, glm::ivec2(0), coarse.size - 1);
    grid[cell] = (9 * coarse[near] + 3 * (coarse[{near.x, far.y}] + coarse[{far.x, near.y}]) + coarse[far]) / 16;
  });
  constexpr int kSweeps = 4;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (const glm::ivec2& cell : open) {
      const glm::ivec2 low = glm::max(cell - 1, 0);
      const glm::ivec2 high = glm::min(cell + 1, grid.size - 1);
      grid[cell] =
          (grid[{high.x, cell.y}] + grid[{cell.x, low.y}] + grid[{cell.x, high.y}] + grid[{low.x, cell.y}]) / 4;
    }
  }
}

/// To the nearest cell that is not vacant. Danielsson 1980: each cell passes the way there on to its neighbours.
PlanGrid distancesIn(PlanGrid grid) {
  std::vector<glm::ivec2> ways(grid.values.size());
  std::ranges::transform(grid.values, ways.begin(),
                         [](float heightM) { return glm::ivec2(heightM < Underside::kVacant ? 0 : 10'000); });
  const auto squared = [](const glm::ivec2& way) { return way.x * way.x + way.y * way.y; };
  const auto offer = [&](int x, int y, const glm::ivec2& step) {
    glm::ivec2& way = ways[y * grid.size.x + x];
    const glm::ivec2 other = ways[(y + step.y) * grid.size.x + x + step.x] + step;
    if (squared(other) < squared(way)) way = other;
  };
  for (const int back : {-1, 1}) {
    for (int row = 1; row < grid.size.y; ++row) {
      const int y = back < 0 ? row : grid.size.y - 1 - row;
      for (int x = 0; x < grid.size.x; ++x) offer(x, y, {0, back});
      for (int x = 1; x < grid.size.x; ++x) offer(x, y, {-1, 0});
      for (int x = grid.size.x - 2; x >= 0; --x) offer(x, y, {1, 0});
    }
  }
  std::ranges::transform(ways, grid.values.begin(), [&](const glm::ivec2& way) {
    return std::sqrt(static_cast<float>(squared(way))) * static_cast<float>(grid.cellM);
  });
  return grid;
}

/// Rounds off the creases that a distance has half way between two buildings.
void blur(PlanGrid& grid, int radius) {
  for (const int axis : {0, 1, 0, 1}) {
    const PlanGrid from = grid;
    grid.forCells([&](const glm::ivec2& cell) {
      const int reach = std::min({radius, cell[axis], grid.size[axis] - 1 - cell[axis]});
      const std::ptrdiff_t stride = axis == 0 ? 1 : grid.size.x;
      const float* middle = &from.values[cell.y * grid.size.x + cell.x];
      float sum = 0;
      for (int step = -reach; step <= reach; ++step) sum += middle[step * stride];
      grid[cell] = sum / static_cast<float>(2 * reach + 1);
    });
  }
}

/// Of a quadratic B-spline, for a point from -0.5 to 0.5 cells off the middle one.
glm::vec3 splineWeights(float offset) {
  return {(0.5F - offset) * (0.5F - offset) / 2, 0.75F - offset * offset, (0.5F + offset) * (0.5F + offset) / 2};
}

}  // namespace

FootingField::FootingField(const Underside& underside) {
  const bool isSite = underside.kind == Underside::Kind::Site;
  heightsM_ = isSite ? bedOf(underside.heightsM) : underside.heightsM;
  distancesM_ = distancesIn(heightsM_);
  if (std::ranges::none_of(heightsM_.values, isKnown)) std::ranges::fill(heightsM_.values, 0.0F);
  fill(heightsM_);
  if (underside.kind == Underside::Kind::Buildings) {
    blur(distancesM_, static_cast<int>(kBlurPerReach * underside.reachM / heightsM_.cellM));
  }
  if (!isSite) return;
  std::ranges::transform(heightsM_.values, eroded(underside.heightsM).values, heightsM_.values.begin(),
                         std::ranges::min);
  const auto [lowM, highM] = std::ranges::minmax(heightsM_.values);
  reliefM_ = highM - lowM;
  // Over several cells, so that one pit does not count as a steep site.
  constexpr int kRun = 8;
  heightsM_.forCells(glm::ivec2(kRun), heightsM_.size, [&](const glm::ivec2& cell) {
    const glm::vec2 backM(heightsM_[{cell.x - kRun, cell.y}], heightsM_[{cell.x, cell.y - kRun}]);
    slope_ = std::max(slope_, glm::length(backM - heightsM_[cell]) / static_cast<float>(kRun * heightsM_.cellM));
  });
}

FootingField::Value FootingField::at(const glm::dvec2& pointM) const {
  const glm::dvec2 place = (pointM - heightsM_.cornerM) / heightsM_.cellM;
  const glm::ivec2& size = heightsM_.size;
  const bool isOnGrid = place.x >= 1 && place.y >= 1 && place.x < size.x - 1 && place.y < size.y - 1;
  if (!isOnGrid) return {0, INFINITY};
  const glm::ivec2 cell(place);
  const glm::vec2 offset(place - glm::dvec2(cell) - 0.5);
  const glm::vec3 across = splineWeights(offset.x);
  const glm::vec3 along = splineWeights(offset.y);
  const auto blend = [&](const PlanGrid& grid) {
    const auto row = [&](int step) {
      const float* middle = &grid.values[(cell.y + step) * size.x + cell.x];
      return across.x * middle[-1] + across.y * middle[0] + across.z * middle[1];
    };
    return along.x * row(-1) + along.y * row(0) + along.z * row(1);
  };
  return {blend(heightsM_), blend(distancesM_)};
}

float FootingField::sagM(double lengthM) const { return std::min(reliefM_, slope_ * static_cast<float>(lengthM) / 2); }

}  // namespace farside
