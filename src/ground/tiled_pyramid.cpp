#include "ground/tiled_pyramid.h"

#include <algorithm>

#include "core/units.h"

namespace farside::tiled {
namespace {

constexpr std::int64_t kMostTilesInBox = 128;
/// A top level of no more tiles than this serves surveys of any spacing.
constexpr std::int64_t kSmallTopTiles = 64;
/// How deep a pyramid with no root is looked for.
constexpr int kDeepestTopLevel = 18;
/// A pyramid that does not say how deep it goes is guessed to reach this, as the usual global services do, and to go
/// a few levels beyond any tile that it has. The guess ranks it among other sources.
constexpr double kUsualSpacingM = 5;
constexpr int kGuessedLevels = 4;

std::int64_t countOf(const std::vector<TileRange>& ranges) {
  std::int64_t count = 0;
  for (const TileRange& range : ranges) count += range.count();
  return count;
}

bool lists(const TileList& list, int level, const TileRange& tiles) {
  return level < std::ssize(list) &&
         std::ranges::any_of(list[level], [&](const TileRange& range) { return range.touches(tiles); });
}

/// The level of the ancestor that says whether a tile exists, if one has to be asked.
std::optional<int> levelThatKnows(const TileStore& store, const TileKey& key, int topLevel) {
  if (key.level <= topLevel) return std::nullopt;
  if (store.presence == Presence::Nested) return key.level - 1;
  if (store.listEveryLevels == 0 || lists(store.list, key.level, {key.at, key.at})) return std::nullopt;
  return (key.level - 1) / store.listEveryLevels * store.listEveryLevels;
}

/// The keys are of one level. A tile whose ancestor fails shares that failure.
std::vector<Found> findIn(const TileStore& store, std::span<const TileKey> keys, int topLevel, const Survey& survey) {
  std::vector<Found> found(keys.size());
  if (keys.empty() || keys[0].level > store.deepestLevel) return found;
  const bool isListed = store.presence == Presence::Listed;

  std::vector<std::size_t> asked;
  std::vector<std::size_t> doubtful;
  std::vector<TileKey> ancestors;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const TileKey& key = keys[i];
    if (std::optional<Found> known = store.cache.peek(key)) {
      found[i] = std::move(*known);
    } else if (const std::optional<int> above = levelThatKnows(store, key, topLevel)) {
      doubtful.push_back(i);
      ancestors.push_back(key.ancestor(*above));
    } else if (!isListed || lists(store.list, key.level, {key.at, key.at})) {
      asked.push_back(i);
    }
  }
  const std::vector<Found> above = findIn(store, ancestors, topLevel, survey);
  for (std::size_t i = 0; i < above.size(); ++i) {
    const TileKey& key = keys[doubtful[i]];
    found[doubtful[i]].failure = above[i].failure;
    if (above[i].tile && (!isListed || lists(above[i].tile->below, key.level, {key.at, key.at}))) {
      asked.push_back(doubtful[i]);
    }
  }

  std::vector<TileKey> askedKeys(asked.size());
  std::ranges::transform(asked, askedKeys.begin(), [&](std::size_t i) { return keys[i]; });
  const bool hasServed = store.hasServed || (store.presence == Presence::Nested && keys[0].level > topLevel);
  const Absence absence = isListed ? Absence::Never : hasServed ? Absence::NotFoundOrRefused : Absence::NotFound;
  std::vector<Found> got = store.cache.get(askedKeys, absence, survey.isCancelled);
  for (std::size_t i = 0; i < got.size(); ++i) found[asked[i]] = std::move(got[i]);
  return found;
}

double metresPerDegree(BodyId body) { return radiansFromDegrees(bodyOf(body).ellipsoid.radiiM.x); }

bool isWhollyListed(const TileStore& store) { return store.presence == Presence::Listed && store.listEveryLevels == 0; }

}  // namespace

std::vector<TilePtr> Pyramid::find(std::span<const TileKey> keys, Survey& survey) const {
  std::vector<TilePtr> tiles(keys.size());
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const TileKey& key = keys[i];
    if (grid.levels[key.level].holds(key.at) && extent.touches(grid.boxOf(key.level, {key.at, key.at}))) {
      open.push_back(i);
    }
  }
  for (const TileStore& store : stores) {
    std::vector<TileKey> openKeys(open.size());
    std::ranges::transform(open, openKeys.begin(), [&](std::size_t i) { return keys[i]; });
    const std::vector<Found> found = findIn(store, openKeys, topLevel, survey);
    for (std::size_t i = 0; i < found.size(); ++i) {
      const auto& [tile, failure] = found[i];
      tiles[open[i]] = tile;
      if (failure && std::ranges::count(survey.missing, *failure) == 0) survey.missing.push_back(*failure);
    }
    std::erase_if(open, [&](std::size_t i) { return tiles[i] != nullptr; });
  }
  return tiles;
}

Found Pyramid::probe(int level, Absence absence) const {
  const glm::dvec2 middleDeg((extent.westDeg + extent.eastDeg) / 2, (extent.southDeg + extent.northDeg) / 2);
  const TileKey key{level, grid.levels[level].locate(grid.planeFromPlace(middleDeg)).tile};
  return stores.front().cache.get({&key, 1}, absence, nullptr).front();
}

Found Pyramid::greet(int level) {
  Found found = probe(level);
  stores.front().hasServed = found.tile != nullptr;
  return found;
}

double Pyramid::spanOf(double spacingM, double latitudeDeg) const {
  return spacingM / (metresPerDegree(body) * grid.scaleAt(latitudeDeg));
}

int Pyramid::levelFor(double span) const {
  const auto tooFine =
      std::partition_point(grid.levels.begin() + topLevel + 1, grid.levels.end(),
                           [&](const auto& matrix) { return matrix.pixelSpan() >= kFinestPixelShare * span; });
  return static_cast<int>(tooFine - grid.levels.begin()) - 1;
}

int Pyramid::levelFor(double spacingM, const GeoBox& box) const {
  const double span = spanOf(spacingM, std::clamp(0.0, box.southDeg, box.northDeg));
  const double widest = widestSpan();
  if (span > widest) return -1;
  int level = levelFor(span);
  while (level >= topLevel && countOf(grid.rangesIn(level, box)) > kMostTilesInBox) --level;
  return level >= topLevel || std::isinf(widest) ? std::max(level, topLevel) : -1;
}

double Pyramid::widestSpan() const {
  const bool isSmall = countOf(grid.rangesIn(topLevel, extent)) <= kSmallTopTiles;
  return isSmall ? INFINITY : widestPx * grid.levels[topLevel].pixelSpan();
}

int Pyramid::deepestLevelIn(const GeoBox& box) const {
  if (!extent.touches(box)) return -1;
  for (int level = static_cast<int>(grid.levels.size()) - 1; level >= topLevel; --level) {
    for (const TileStore& store : stores) {
      if (level > store.deepestLevel) continue;
      const auto isListed = [&](const TileRange& range) { return lists(store.list, level, range); };
      if (!isWhollyListed(store) || std::ranges::any_of(grid.rangesIn(level, box), isListed)) return level;
    }
  }
  return -1;
}

double Pyramid::spacingM(Survey& survey, int samplesAcross) const {
  const GeoBox& box = survey.box;
  const int deepest = deepestLevelIn(box);
  if (deepest < 0) return INFINITY;
  const auto spacingAtM = [&](int level) {
    const bool isMercator = grid.projection == Projection::Mercator;
    return grid.levels[level].pixelSpan() * metresPerDegree(body) *
           (isMercator ? grid.scaleAt((box.southDeg + box.northDeg) / 2) : 1);
  };
  if (stores.front().presence == Presence::Dense || std::ranges::all_of(stores, isWhollyListed)) {
    return spacingAtM(deepest);
  }

  // It looks only at tiles that a survey of this box would use. If they are there, finer ones may be too.
  const double boxM = (box.northDeg - box.southDeg) * metresPerDegree(body);
  const int first = std::min(deepest, levelFor(std::max(survey.spacingM, boxM / samplesAcross), box));
  if (first < 0) return spacingAtM(deepest);
  const int guess = stores.front().presence == Presence::Sparse
                        ? deepest
                        : std::min(deepest, std::max(first + kGuessedLevels, levelFor(spanOf(kUsualSpacingM, 0))));
  for (int level = first; level >= topLevel; --level) {
    LevelView view(*this, level);
    const bool isBoxTooLarge = countOf(grid.rangesIn(level, box)) > kMostTilesInBox && level == topLevel;
    for (const TileRange& range : grid.rangesIn(level, isBoxTooLarge ? extent : box)) {
      for (int y = range.first.y; y <= range.last.y; ++y) {
        for (int x = range.first.x; x <= range.last.x; ++x) view.want({x, y});
      }
    }
    if (view.fetch(survey)) return spacingAtM(level == first ? guess : level);
  }
  const bool mayStartDeeper = stores.front().presence == Presence::Unknown && first < kDeepestTopLevel;
  return mayStartDeeper && survey.missing.empty() ? spacingAtM(guess) : INFINITY;
}

std::vector<Credit> Pyramid::credits() const {
  std::vector<Credit> all = fetcher->credits();
  all.insert(all.end(), ownCredits.begin(), ownCredits.end());
  return all;
}

bool LevelView::fetch(Survey& survey) {
  std::vector<TileKey> keys;
  keys.reserve(tiles_.size());
  for (const auto& [packed, entry] : tiles_) keys.push_back({level_, entry.first});
  const std::vector<TilePtr> found = pyramid_.find(keys, survey);
  for (std::size_t i = 0; i < keys.size(); ++i) tiles_[keys[i].packed()].second = found[i];
  last_ = kNowhere;
  return std::ranges::any_of(found, [](const TilePtr& tile) { return tile != nullptr; });
}

}  // namespace farside::tiled
