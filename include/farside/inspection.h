#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "farside/error.h"
#include "farside/source.h"

namespace farside {

/// What a source holds, where it is, and what is wrong with it.
struct Inspection {
  /// `tileset`, `footprints`, `satellites`, `heights`, `colours`, or a lone `gltf`, `b3dm`, `i3dm`, `pnts` or `cmpt`.
  /// Empty if unopened.
  std::string kind;
  /// A tileset's `asset.version`.
  std::string version;
  std::uint64_t tiles = 0;
  std::uint64_t levels = 0;
  /// The models that could be read.
  std::uint64_t contents = 0;
  /// How many files of each kind were read, external tilesets and subtrees included.
  std::map<std::string, std::uint64_t> files;
  /// Their size, once inflated.
  std::uint64_t bytes = 0;
  /// As stored, over all contents and levels, once for each node and instance.
  std::uint64_t triangles = 0;
  std::uint64_t points = 0;
  std::uint64_t texels = 0;
  std::uint64_t features = 0;
  /// The middle of its bounds. Nothing for a source in coordinates of its own, or one that covers the whole body.
  std::optional<Location> centre;
  /// Of its bounds: east, north and up where it has a centre, and else x, y and z.
  std::array<double, 3> sizeM{};
  /// Sorted.
  std::vector<std::string> extensions;
  /// Such as that its heights are taken as above sea level.
  std::vector<std::string> assumptions;
  /// Errors first, then by file.
  std::vector<Problem> problems;
};

}  // namespace farside
