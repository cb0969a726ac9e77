#pragma once

#include <array>

#include "ground/pack.h"
#include "space/vectors.h"

namespace farside {

/// Heights at nodes all over a body. Columns run east from 180° W and wrap round; rows run from the north pole to the
/// south, both included, as far apart as the columns.
struct HeightNodes {
  int columns = 0;
  std::vector<float> heightsM;

  int rows() const { return columns / 2 + 1; }
};

/// How a grid's heights are rounded: to `stepMm` near zero, which grows by as much again every so many steps.
struct Rounding {
  int stepMm = 1000;
  int stepsUp = 1 << 30;
  int stepsDown = 1 << 30;
};

/// A grid of `assets/`, in levels that each have half the columns of the last. It is unpacked a few rows at a time.
/// Safe from any thread.
class GlobeGrid {
 public:
  /// Throws Error.
  explicit GlobeGrid(const std::filesystem::path& path);
  static void write(const std::filesystem::path& path, std::span<const HeightNodes> levels, const Rounding& rounding);

  /// The finest whose cells are no smaller than this, to the nearest factor of two.
  int levelFor(double spacingDeg) const;
  double cellDeg(int level) const { return 360.0 / (columns_ >> level); }

  /// Reads one level, for one thread. It is quickest when places follow each other closely.
  class Reader {
   public:
    Reader(const GlobeGrid& grid, int level);

    /// Catmull-Rom: through the nodes, with no crease.
    float cubicM(const glm::dvec2& placeDeg);
    float linearM(const glm::dvec2& placeDeg);
    /// A smooth mean of how far the nodes about the place are from zero.
    float magnitudeM(const glm::dvec2& placeDeg);

   private:
    /// Returns the place's share of the way across its cell.
    glm::vec2 moveTo(const glm::dvec2& placeDeg);

    const GlobeGrid& grid_;
    int level_;
    int columns_;
    double cellsPerDeg_;
    glm::ivec2 cell_{-1};
    std::array<const float*, 4> rows_{};
  };

 private:
  /// From the node before the first, to the second after the last.
  const float* row(int level, int y) const;

  Pack pack_;
  int columns_ = 0;
  Rounding rounding_;
  std::vector<std::size_t> firstParts_;
  LazyRow<std::vector<float>> bands_;
};

}  // namespace farside
