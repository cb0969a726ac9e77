#pragma once

#include <functional>
#include <memory>
#include <span>

#include "ground/tiled_tile.h"
#include "io/fetcher.h"

namespace farside::tiled {

/// With neither, the tile is absent.
struct Found {
  TilePtr tile;
  std::optional<Problem> failure;
};

/// Fetches and decodes each tile once for all threads, and keeps those that were used last. A server that has stopped
/// answering is left alone for a while, or each level of a view would wait for it in turn.
class TileCache {
 public:
  struct Settings {
    std::shared_ptr<Fetcher> fetcher;
    /// The tiles' URL before it is filled in. A server's failures go by this name, so that they are told once.
    std::string pattern;
    std::function<std::string(const TileKey&)> urlOf;
    /// Runs on the fetcher's threads, perhaps after the cache has gone. Throws Error.
    std::function<Tile(ByteView, const TileKey&)> decode;
    std::string accept;
    std::size_t limitBytes = 256 << 20;
  };

  explicit TileCache(Settings settings);

  /// For messages.
  std::string name() const;
  /// What is known of a tile without waiting.
  std::optional<Found> peek(const TileKey& key) const;
  /// Asks for all at once, and waits. Once cancelled it calls the rest absent, and drops what nobody else waits for.
  /// With Absence::Never a tile that is not there is a failure.
  std::vector<Found> get(std::span<const TileKey> keys, Absence absence, const std::atomic<bool>* isCancelled) const;

 private:
  struct Slot;
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace farside::tiled
