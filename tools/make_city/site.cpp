#include "site.h"

#include <cmath>

namespace farside::city {
namespace {

constexpr double kFieldCellM = 2;
constexpr int kFieldSize = static_cast<int>(kSiteSizeM / kFieldCellM);
constexpr float kFarM = 1000;

/// One of the two passes of a chamfer distance transform; `step` is 1 or -1.
void spreadDistance(Raster<float>& distanceM, int step) {
  constexpr auto kStraightM = static_cast<float>(kFieldCellM);
  constexpr float kDiagonalM = kStraightM * 1.414F;
  const int first = step > 0 ? 1 : kFieldSize - 2;
  for (int y = first; y > 0 && y < kFieldSize - 1; y += step) {
    for (int x = first; x > 0 && x < kFieldSize - 1; x += step) {
      const float straightM = std::min(distanceM.at(x - step, y), distanceM.at(x, y - step));
      const float diagonalM = std::min(distanceM.at(x - 1, y - step), distanceM.at(x + 1, y - step));
      distanceM.at(x, y) = std::min({distanceM.at(x, y), straightM + kStraightM, diagonalM + kDiagonalM});
    }
  }
}

}  // namespace

Site::Site(const std::vector<Building>& buildings, const glm::dmat4& siteFromBody)
    : blocks_(1),
      distanceM_(glm::dvec2(-kSiteSizeM / 2), kFieldCellM, kFieldSize, kFarM),
      shadowM_(distanceM_.originM, kFieldCellM, kFieldSize, 0) {
  const Bounds2 siteM{glm::dvec2(-kSiteSizeM / 2), glm::dvec2(kSiteSizeM / 2)};
  for (const Building& building : buildings) {
    Polygon outlineM = outlineInFrame(building.outlineDeg, kWgs84, siteFromBody);
    if (!boundsOf(outlineM[0]).overlaps(siteM)) continue;
    // Whole metres, so that near-equal neighbours leave no slivers of wall.
    blocks_.push_back({std::move(outlineM), static_cast<float>(std::ceil(building.topM)), building.style});
  }
  if (blocks_.size() == 1) throw Error("", "no footprint lies in Midtown Manhattan; give the New York file");
  std::ranges::stable_sort(blocks_, {}, &Block::heightM);
  for (const Block& block : blocks_)
    boundsM_.push_back(block.outlineM.empty() ? Bounds2() : boundsOf(block.outlineM[0]));

  const Raster<std::uint32_t> above = blocksFromAbove(distanceM_.originM, kFieldCellM, kFieldSize);
  const auto dropPerRowM = static_cast<float>(kFieldCellM) * kToSun.z / -kToSun.y;
  for (int y = 1; y < kFieldSize; ++y) {
    for (int x = 1; x < kFieldSize; ++x) {
      if (above.at(x, y) != 0) distanceM_.at(x, y) = 0;
      const auto casterM = [&](int column) {
        return std::max(shadowM_.at(column, y - 1), blocks_[above.at(column, y - 1)].heightM);
      };
      // Half a cell a row, taken as a whole one every other row: averaging would blur long shadows away.
      shadowM_.at(x, y) = std::max(casterM(x - y % 2) - dropPerRowM, -dropPerRowM);
    }
  }
  spreadDistance(distanceM_, 1);
  spreadDistance(distanceM_, -1);
}

Raster<std::uint32_t> Site::blocksFromAbove(const glm::dvec2& originM, double cellM, int size) const {
  Raster<std::uint32_t> raster(originM, cellM, size, 0);
  const Bounds2 areaM{originM, originM + cellM * size};
  const auto firstCellAfter = [&](double offsetM) {
    return static_cast<int>(std::clamp<double>(std::ceil(offsetM / cellM - 0.5), 0, size));
  };
  std::vector<double> xs;
  for (std::uint32_t index = 1; index < blocks_.size(); ++index) {
    if (!boundsM_[index].overlaps(areaM)) continue;
    const int endY = firstCellAfter(boundsM_[index].high.y - originM.y);
    for (int y = firstCellAfter(boundsM_[index].low.y - originM.y); y < endY; ++y) {
      crossingsAt(blocks_[index].outlineM, raster.centreM(0, y).y, xs);
      std::uint32_t* row = &raster.at(0, y);
      for (std::size_t i = 0; i + 1 < xs.size(); i += 2) {
        std::fill(row + firstCellAfter(xs[i] - originM.x), row + firstCellAfter(xs[i + 1] - originM.x), index);
      }
    }
  }
  return raster;
}

}  // namespace farside::city
