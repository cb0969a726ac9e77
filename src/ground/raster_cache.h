#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "farside/error.h"

namespace farside {

/// A square of one level of a raster. What it holds depends on the raster.
struct RasterBlock {
  virtual ~RasterBlock() = default;

  std::uint64_t bytes = 0;
  /// How many blocks of the file it was made from. The dearer it is, the longer it is kept.
  double cost = 1;
  /// Why some of it is missing.
  std::optional<Problem> problem;
};

/// The blocks of all rasters, within one budget. Safe from any thread.
class RasterCache {
 public:
  using BlockPtr = std::shared_ptr<const RasterBlock>;

  struct Key {
    const void* raster = nullptr;
    int level = 0;
    int row = 0;
    int column = 0;

    auto operator<=>(const Key&) const = default;
  };

  explicit RasterCache(std::uint64_t budgetBytes) : budgetBytes_(budgetBytes) {}

  /// Null if it is not there.
  BlockPtr find(const Key& key);
  /// Other threads that want the block wait for `make`, which may ask for other blocks. If it returns null, as does
  /// this, the next of them tries.
  BlockPtr findOrMake(const Key& key, const std::function<BlockPtr()>& make);
  void put(const Key& key, BlockPtr block);
  void forget(const void* raster);
  std::uint64_t bytes() const;

 private:
  struct Entry {
    BlockPtr block;
    double worth = 0;
  };

  const std::uint64_t budgetBytes_;
  mutable std::mutex mutex_;
  std::map<Key, Entry> entries_;
  std::map<Key, std::shared_ptr<std::mutex>> inMaking_;
  std::uint64_t bytes_ = 0;
  /// The worth of the last block to go, which ages the rest: Young's GreedyDual (1994).
  double floor_ = 0;
};

}  // namespace farside
