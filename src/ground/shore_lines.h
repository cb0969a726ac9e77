#pragma once

#include <array>

#include "ground/pack.h"
#include "ground/survey.h"

namespace farside {

/// One of the drawings of the Earth's shores. Its points are whole units east and north of 0° N 0° E.
struct ShoreDrawing {
  int unitsPerDeg;
  /// It is kept in bands of latitude, from the south.
  int bandDeg;

  int bands() const { return 180 / bandDeg; }
  int bandAt(double latitudeDeg) const;
};

/// Fine to coarse. They are good to about 0.2, 1, 5 and 25 km.
inline constexpr std::array<ShoreDrawing, 4> kShoreDrawings = {{{2048, 2}, {256, 6}, {64, 30}, {16, 180}}};

/// Closed, with no point repeated, and cut at the antimeridian. What is inside an odd number of rings is land.
using ShoreRing = std::vector<glm::ivec2>;

/// All of the shore that enters a band.
struct ShoreBand {
  /// A few points in a row. It runs from half way along its first side to half way along its last, where the next
  /// takes over, so each corner is in one stretch.
  struct Stretch {
    glm::ivec2 least;
    glm::ivec2 most;
    std::uint32_t first;
    std::uint32_t count;
  };

  std::vector<glm::ivec2> points;
  std::vector<Stretch> stretches;
};

/// The coasts and the shores of large lakes. Safe from any thread.
class ShoreLines {
 public:
  /// Throws Error.
  explicit ShoreLines(const std::filesystem::path& path) : pack_(path), bands_(pack_.size()) {}
  /// The rings of each drawing.
  static void write(const std::filesystem::path& path, std::span<const std::vector<ShoreRing>> drawings);

  const ShoreBand& band(int drawing, int index) const;
  /// It may err towards yes.
  bool touch(const GeoBox& box) const;

 private:
  Pack pack_;
  LazyRow<ShoreBand> bands_;
};

}  // namespace farside
