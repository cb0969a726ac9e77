#include "ground/raster_cache.h"

#include <algorithm>

namespace farside {

RasterCache::BlockPtr RasterCache::find(const Key& key) {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(key);
  if (found == entries_.end()) return nullptr;
  Entry& entry = found->second;
  entry.worth = floor_ + entry.block->cost;
  return entry.block;
}

RasterCache::BlockPtr RasterCache::findOrMake(const Key& key, const std::function<BlockPtr()>& make) {
  if (BlockPtr block = find(key)) return block;
  std::unique_lock lock(mutex_);
  const auto turn = inMaking_.try_emplace(key, std::make_shared<std::mutex>()).first->second;
  lock.unlock();

  const std::scoped_lock making(*turn);
  BlockPtr block = find(key);
  if (!block) block = make();
  if (block) put(key, block);
  lock.lock();
  inMaking_.erase(key);
  return block;
}

void RasterCache::put(const Key& key, BlockPtr block) {
  const std::scoped_lock lock(mutex_);
  if (entries_.contains(key)) return;
  bytes_ += block->bytes;
  while (bytes_ > budgetBytes_ && !entries_.empty()) {
    const auto least = std::ranges::min_element(entries_, {}, [](const auto& pair) { return pair.second.worth; });
    floor_ = least->second.worth;
    bytes_ -= least->second.block->bytes;
    entries_.erase(least);
  }
  // So that the older of two equals goes first.
  floor_ += 1e-6;
  const double worth = floor_ + block->cost;
  entries_[key] = {std::move(block), worth};
}

void RasterCache::forget(const void* raster) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(entries_, [&](const auto& pair) {
    if (pair.first.raster == raster) bytes_ -= pair.second.block->bytes;
    return pair.first.raster == raster;
  });
}

std::uint64_t RasterCache::bytes() const {
  const std::scoped_lock lock(mutex_);
  return bytes_;
}

}  // namespace farside
