#pragma once

#include <array>
#include <bit>
#include <filesystem>

#include "core/bytes.h"
#include "space/vectors.h"

namespace farside {

/// A place whose height is known well enough to tell a grid from any other.
struct Landmark {
  std::string_view name;
  /// East longitude from 0 to 360, then latitude.
  glm::dvec2 placeDeg;
  /// Above the grid's `offsetM`.
  double heightM;
};

/// A global grid of radii in NASA's archive, as its label describes it: 16-bit samples, in rows from north to south
/// that start at 0 degrees east.
struct ArchiveGrid {
  std::string_view name;
  std::string_view body;
  std::string_view description;
  /// On the archive's server.
  std::string_view path;
  const char* crs;
  int rows;
  std::endian byteOrder;
  /// A radius is `offsetM` plus `unitM` times a sample.
  double offsetM;
  double unitM;
  /// No ground lies lower, or higher, above `offsetM`.
  glm::dvec2 rangeM;
  std::array<Landmark, 3> landmarks;

  std::uint64_t bytes() const { return sizeof(std::int16_t) * 2 * rows * rows; }
};

std::span<const ArchiveGrid> archiveGrids();

/// The samples of a file of `grid.bytes()`. Throws Error if they cannot be the grid's.
std::vector<std::int16_t> checkedSamples(const ArchiveGrid& grid, ByteView bytes);

/// As a tiled GeoTIFF with overviews, which appears whole or not at all. Throws Error.
void saveGrid(const ArchiveGrid& grid, std::span<const std::int16_t> samples, const std::filesystem::path& path);

}  // namespace farside
