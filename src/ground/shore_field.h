#pragma once

#include <memory>
#include <unordered_map>

#include "ground/shore_lines.h"

namespace farside {

/// Near enough for choosing levels and shaping shores.
inline constexpr double kEarthMetresPerDeg = 111'195;

/// The distance to the Earth's nearest shore. It is worked out on demand in tiles of nodes, whose spacing doubles with
/// each level, and a spline through those rounds it off. Safe from any thread.
class ShoreField {
 public:
  explicit ShoreField(const std::filesystem::path& path) : lines_(path) {}

  const ShoreLines& lines() const { return lines_; }

  static int levelFor(double spacingM);
  static double nodeM(int level);
  /// Distances stop growing here.
  static double reachM(int level);

  /// A single value if it is the same all over.
  using Tile = std::vector<float>;

  /// Reads one level, for one thread.
  class Reader {
   public:
    Reader(const ShoreField& field, int level);
    /// Negative on land.
    float offshoreM(const glm::dvec2& placeDeg);

   private:
    const ShoreField& field_;
    int level_;
    double nodesPerDeg_;
    float reachM_;
    glm::dvec2 shoreLatitudesDeg_;
    glm::ivec2 address_{-1};
    std::shared_ptr<const Tile> tile_;
  };

 private:
  std::shared_ptr<const Tile> tile(int level, const glm::ivec2& address) const;

  ShoreLines lines_;
  mutable std::mutex mutex_;
  /// When the first is full it becomes the second, so a tile that is in use is never lost.
  mutable std::unordered_map<std::uint64_t, std::shared_ptr<const Tile>> recent_, older_;
};

}  // namespace farside
