#include "ground/globe_grid.h"

#include <algorithm>
#include <cmath>

#include "ground/splines.h"

namespace farside {
namespace {

// The first part is the columns, the levels and the rounding. The others are bands of rows, level by level, as what is
// left of each node's steps after a guess from those to its west and north.
constexpr int kBandRows = 16;
constexpr int kPadding = 3;

float heightM(int steps, const Rounding& rounding) {
  const auto count = static_cast<float>(steps);
  const auto doubling = static_cast<float>(steps > 0 ? rounding.stepsUp : rounding.stepsDown);
  return count * (1 + std::abs(count) / (2 * doubling)) * (static_cast<float>(rounding.stepMm) / 1000);
}

int stepsFor(double heightM, const Rounding& rounding) {
  const double plain = heightM * 1000 / rounding.stepMm;
  const double doubling = heightM > 0 ? rounding.stepsUp : rounding.stepsDown;
  return static_cast<int>(std::lround(2 * plain / (1 + std::sqrt(1 + 2 * std::abs(plain) / doubling))));
}

int guess(const Pack::Part& steps, std::size_t i, std::size_t columns) {
  if (i <= columns) return i == 0 ? 0 : steps[i - 1];
  return steps[i - 1] + steps[i - columns] - steps[i - columns - 1];
}

}  // namespace

GlobeGrid::GlobeGrid(const std::filesystem::path& path) : pack_(path), bands_(pack_.size()) {
  const Pack::Part head = pack_.part(0);
  columns_ = head.at(0);
  rounding_ = {head.at(2), head.at(3), head.at(4)};
  std::size_t first = 1;
  for (int level = 0; level < head[1]; ++level) {
    firstParts_.push_back(first);
    first += divideUp((columns_ >> level) / 2 + 1, kBandRows);
  }
}

void GlobeGrid::write(const std::filesystem::path& path, std::span<const HeightNodes> levels,
                      const Rounding& rounding) {
  std::vector<Pack::Part> parts = {
      {levels[0].columns, static_cast<int>(levels.size()), rounding.stepMm, rounding.stepsUp, rounding.stepsDown}};
  for (const HeightNodes& nodes : levels) {
    for (int top = 0; top < nodes.rows(); top += kBandRows) {
      Pack::Part steps;
      Pack::Part& left = parts.emplace_back();
      for (int i = top * nodes.columns; i < std::min(top + kBandRows, nodes.rows()) * nodes.columns; ++i) {
        steps.push_back(stepsFor(nodes.heightsM[i], rounding));
        left.push_back(steps.back() - guess(steps, steps.size() - 1, nodes.columns));
      }
    }
  }
  Pack::write(path, parts);
}

int GlobeGrid::levelFor(double spacingDeg) const {
  const auto level = static_cast<int>(std::lround(std::log2(std::max(1.0, spacingDeg / cellDeg(0)))));
  return std::min(level, static_cast<int>(firstParts_.size()) - 1);
}

const float* GlobeGrid::row(int level, int y) const {
  const std::size_t columns = columns_ >> level;
  const std::size_t index = firstParts_[level] + y / kBandRows;
  const std::vector<float>& band = bands_.at(index, [&] {
    Pack::Part steps = pack_.part(index);
    for (std::size_t i = 0; i < steps.size(); ++i) steps[i] += guess(steps, i, columns);
    std::vector<float> heightsM(steps.size() / columns * (columns + kPadding));
    for (std::size_t row = 0; row < steps.size() / columns; ++row) {
      float* to = &heightsM[row * (columns + kPadding)];
      for (std::size_t x = 0; x < columns; ++x) to[x + 1] = heightM(steps[row * columns + x], rounding_);
      to[0] = to[columns];
      std::copy_n(to + 1, 2, to + columns + 1);
    }
    return heightsM;
  });
  return &band[y % kBandRows * (columns + kPadding)];
}

GlobeGrid::Reader::Reader(const GlobeGrid& grid, int level)
    : grid_(grid), level_(level), columns_(grid.columns_ >> level), cellsPerDeg_(columns_ / 360.0) {}

glm::vec2 GlobeGrid::Reader::moveTo(const glm::dvec2& placeDeg) {
  const glm::dvec2 at = glm::dvec2(placeDeg.x + 180, 90 - placeDeg.y) * cellsPerDeg_;
  const glm::ivec2 cell = glm::clamp(glm::ivec2(at), glm::ivec2(0), glm::ivec2(columns_, columns_ / 2) - 1);
  if (cell.y != cell_.y) {
    for (int i = 0; i < 4; ++i) rows_[i] = grid_.row(level_, std::clamp(cell.y - 1 + i, 0, columns_ / 2));
  }
  cell_ = cell;
  return at - glm::dvec2(cell);
}

float GlobeGrid::Reader::cubicM(const glm::dvec2& placeDeg) {
  const glm::vec2 share = moveTo(placeDeg);
  return weighNodes(rows_, cell_.x, catmullRomWeights(share.x), catmullRomWeights(share.y));
}

float GlobeGrid::Reader::linearM(const glm::dvec2& placeDeg) {
  const glm::vec2 share = moveTo(placeDeg);
  const auto along = [&](const float* row) { return row[1] + (row[2] - row[1]) * share.x; };
  const float northM = along(rows_[1] + cell_.x);
  return northM + (along(rows_[2] + cell_.x) - northM) * share.y;
}

float GlobeGrid::Reader::magnitudeM(const glm::dvec2& placeDeg) {
  const glm::vec2 share = moveTo(placeDeg);
  const glm::vec4 across = bSplineWeights(share.x);
  const glm::vec4 down = bSplineWeights(share.y);
  float sumM = 0;
  for (int i = 0; i < 16; ++i) sumM += down[i / 4] * across[i % 4] * std::abs(rows_[i / 4][cell_.x + i % 4]);
  return sumM;
}

}  // namespace farside
