#pragma once

#include <cstdint>
#include <optional>

#include "ground/survey.h"
#include "space/datum.h"

// The ground is a quadtree on each face of a cube. A point of the cube has whole coordinates, so patches agree exactly
// on the vertices that they share, also across faces. Its direction is that of its latitude and longitude.
namespace farside {

inline constexpr std::int32_t kCubeHalf = 1 << 29;
inline constexpr std::int32_t kPatchCells = 64;
/// Cells of 2.4 cm on the Earth.
inline constexpr std::uint32_t kDeepestLevel = 23;

struct PatchKey {
  std::uint32_t face = 0;
  std::uint32_t level = 0;
  std::uint32_t x = 0;
  std::uint32_t y = 0;

  /// The one of that level that lies under a direction.
  static PatchKey under(const glm::dvec3& direction, std::uint32_t level);

  std::uint64_t code() const { return std::uint64_t{face << 5 | level} << 48 | std::uint64_t{x} << 24 | y; }
  PatchKey parent() const { return {face, level - 1, x / 2, y / 2}; }
  /// Which of its parent's children it is.
  std::uint32_t quarter() const { return x % 2 + y % 2 * 2; }
  PatchKey child(std::uint32_t quarter) const { return {face, level + 1, 2 * x + quarter % 2, 2 * y + quarter / 2}; }
  /// Nothing past a corner of the cube.
  std::optional<PatchKey> neighbour(int alongX, int alongY) const;

  std::int32_t cellSide() const { return 2 * kCubeHalf / kPatchCells >> level; }
  /// Unit steps, anticlockwise from outside.
  glm::ivec3 alongX() const;
  glm::ivec3 alongY() const;
  /// By its cells from the first corner. Outside the patch, the face's plane runs on.
  glm::ivec3 vertex(int column, int row) const;
  /// The inverse.
  glm::dvec2 cellsTo(const glm::dvec3& direction) const;

  /// A usual cell of its level, on a body of that radius.
  double cellM(double radiusM) const { return 0.8 * radiusM * cellSide() / kCubeHalf; }
  /// With a border of one cell.
  GeoBox box() const;

  bool operator==(const PatchKey&) const = default;
};

/// Longitude, then latitude.
glm::dvec2 placeDegOf(const glm::dvec3& direction);

/// In the body's frame.
glm::dvec3 groundPointM(const Datum& datum, const glm::dvec3& direction, double heightM);

}  // namespace farside
