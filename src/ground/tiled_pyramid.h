#pragma once

#include <unordered_map>

#include "cosmos/body.h"
#include "ground/tiled_cache.h"

namespace farside::tiled {

/// A level serves surveys whose spacing its pixels are at least this share of.
inline constexpr double kFinestPixelShare = 0.7;

/// How to know which tiles there are.
enum class Presence {
  /// All in the extent are expected, so none is fetched just to see.
  Dense,
  /// Any in the extent may be there.
  Sparse,
  /// The same, but nothing says at which level they start.
  Unknown,
  /// In a quadtree, where their parents are.
  Nested,
  /// In a quadtree, where a list says, and it is a failure if they are not.
  Listed
};

/// One server's or folder's tiles.
struct TileStore {
  TileCache cache;
  Presence presence = Presence::Sparse;
  TileList list;
  /// If it is not zero, the tiles of every level that is a multiple of it list the levels down to the next.
  int listEveryLevels = 0;
  int deepestLevel = kDeepestLevel;
  /// Only a server that has given one tile can be trusted to mean no more by a refusal than that it lacks another.
  bool hasServed = false;
};

/// A source's tiles. Safe from any thread.
struct Pyramid {
  TileGrid grid;
  GeoBox extent;
  BodyId body = kEarth;
  /// There are no tiles above it.
  int topLevel = 0;
  /// A tile comes from the first that has it.
  std::vector<TileStore> stores;
  std::shared_ptr<Fetcher> fetcher;
  std::vector<Credit> ownCredits;
  /// How many of its pixels a spacing may span before a top level of many tiles is no longer used.
  double widestPx = 3;

  /// Waits for tiles of one level. Null for one that is absent, or that failed and is then named in the survey.
  std::vector<TilePtr> find(std::span<const TileKey> keys, Survey& survey) const;
  /// The tile of a level that is in the middle of the extent.
  Found probe(int level, Absence absence = Absence::NotFound) const;
  /// The same, for a server that may refuse the tiles which it lacks, as storage buckets and GeoServer do.
  Found greet(int level);

  /// The span of the plane that a spacing has at a latitude.
  double spanOf(double spacingM, double latitudeDeg) const;
  /// The finest level that has no finer detail than a span, or else the top one.
  int levelFor(double span) const;
  /// One level for all of a box, which it covers with a moderate number of tiles. -1 if even the top one does not.
  int levelFor(double spacingM, const GeoBox& box) const;
  /// The widest span that the top level serves. Beyond it a survey would need too many tiles, and gets none.
  double widestSpan() const;
  /// No tile in the box is deeper. -1 if there is none.
  int deepestLevelIn(const GeoBox& box) const;

  /// As GroundSource's. It fetches no more than a survey of `samplesAcross` rows would.
  double spacingM(Survey& survey, int samplesAcross) const;
  std::vector<Credit> credits() const;
};

/// The tiles of one level that one survey needs.
class LevelView {
 public:
  LevelView(const Pyramid& pyramid, int level) : pyramid_(pyramid), level_(level) {}

  int level() const { return level_; }
  const TileMatrix& matrix() const { return pyramid_.grid.levels[level_]; }

  void want(glm::ivec2 tile) {
    if (tile != last_) tiles_.try_emplace(TileKey{level_, last_ = tile}.packed(), tile, nullptr);
  }
  /// Waits for all that is wanted. False if none of it is there.
  bool fetch(Survey& survey);
  /// Null unless it was wanted and is there.
  const Tile* at(glm::ivec2 tile) {
    if (tile != last_) {
      const auto entry = tiles_.find(TileKey{level_, last_ = tile}.packed());
      lastTile_ = entry == tiles_.end() ? nullptr : entry->second.second.get();
    }
    return lastTile_;
  }

 private:
  static constexpr glm::ivec2 kNowhere{-9};

  const Pyramid& pyramid_;
  int level_;
  std::unordered_map<std::uint64_t, std::pair<glm::ivec2, TilePtr>> tiles_;
  glm::ivec2 last_ = kNowhere;
  const Tile* lastTile_ = nullptr;
};

}  // namespace farside::tiled
