#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "formats/content.h"
#include "tiles/bounds.h"
#include "tiles/generated_tileset.h"

// A tileset as plain data, whatever it was read from. Everything is in the source's frame: the body's, before
// `origin` and `shiftM`.
namespace farside {

/// The most levels of tiles, through all external tilesets and subtrees.
inline constexpr std::uint32_t kDepthLimit = 512;

/// The most tileset and subtree files that are held at once. A few files that name one another can declare billions.
inline constexpr std::size_t kBranchLimit = 100'000;

/// What the tiles of one tileset file share.
struct Document {
  std::string url;
  /// The tileset that refers to this one.
  std::shared_ptr<const Document> referrer;
  UpAxis gltfUpAxis = UpAxis::Y;
  Ellipsoid ellipsoid = kWgs84;
};

/// Content or an external tileset. Only its bytes tell which.
struct FileTarget {
  std::string uri;
};

struct ImplicitTiling;
struct Subtree;

struct ImplicitCoordinate {
  std::uint32_t level = 0;
  glm::vec<3, std::uint64_t> cell{0};
};

/// A tile of an implicit tree, and those below it.
struct ImplicitTarget {
  std::shared_ptr<const ImplicitTiling> tiling;
  /// Null if the tile is the root of a subtree, which has yet to be read.
  std::shared_ptr<const Subtree> subtree;
  ImplicitCoordinate coordinate;
};

struct GeneratedTarget {
  std::shared_ptr<const GeneratedTileset> tileset;
  std::uint32_t tile = 0;
};

/// Something that a tile refers to, with all that is needed to load it. An Error stands for an unreadable reference.
struct Link {
  std::variant<FileTarget, ImplicitTarget, GeneratedTarget, Error> target;
  std::shared_ptr<const Document> document;
  glm::dmat4 sourceFromTile{1};
  Bounds bounds;
  /// Those of the outermost tileset's root. Null for other sources.
  std::shared_ptr<const Bounds> sourceBounds;
  double geometricErrorM = 0;
  bool additive = false;
  /// 1 for the source's root tile, and 0 for the source itself.
  std::uint32_t depth = 0;
};

struct Tile {
  Bounds bounds;
  double geometricErrorM = 0;
  bool additive = false;
  /// It only stands for the root of the branch that its link leads to.
  bool placeholder = false;
  std::uint32_t firstChild = 0;
  std::uint32_t childCount = 0;
  std::uint32_t firstLink = 0;
  std::uint32_t linkCount = 0;
  /// Into `Branch::requestVolumes`.
  std::optional<std::uint32_t> requestVolume;
};

/// The tiles that one file describes. The first is their root, and a tile's children lie side by side.
struct Branch {
  std::vector<Tile> tiles;
  std::vector<Link> links;
  std::vector<Bounds> requestVolumes;
  std::shared_ptr<const Document> document;
  glm::dmat4 sourceFromRoot{1};
  /// The depth of the deepest tile.
  std::uint32_t depth = 0;
  std::string version;
  std::string copyright;
  std::vector<std::string> extensions;
  /// Faults that were worked around. `where` names the field, but not the file.
  std::vector<Problem> problems;

  /// Gives a tile one more link, which takes all but its target from `from`. One tile's links must be added in a row.
  void addLink(std::uint32_t tile, Link from, decltype(Link::target) target) {
    if (tiles[tile].linkCount++ == 0) tiles[tile].firstLink = static_cast<std::uint32_t>(links.size());
    from.target = std::move(target);
    links.push_back(std::move(from));
  }

  /// Makes room for all of a tile's children, and returns the first.
  std::uint32_t addChildren(std::uint32_t tile, std::size_t count) {
    const auto first = static_cast<std::uint32_t>(tiles.size());
    tiles[tile].firstChild = first;
    tiles[tile].childCount = static_cast<std::uint32_t>(count);
    tiles.resize(first + count);
    return first;
  }

  /// Gives a tile the bounds, error and refinement that its links have.
  void describe(std::uint32_t tile, const Link& place) {
    tiles[tile].bounds = place.bounds;
    tiles[tile].geometricErrorM = place.geometricErrorM;
    tiles[tile].additive = place.additive;
    depth = std::max(depth, place.depth);
  }
};

}  // namespace farside
