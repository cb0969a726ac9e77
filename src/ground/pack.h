#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <span>
#include <vector>

#include "core/bytes.h"

namespace farside {

/// A file of `assets/` in parts, so that only what is asked for is unpacked. Each part is a list of small integers.
class Pack {
 public:
  using Part = std::vector<std::int32_t>;

  /// Throws Error.
  explicit Pack(const std::filesystem::path& path);
  static void write(const std::filesystem::path& path, std::span<const Part> parts);

  std::size_t size() const { return offsets_.size() - 1; }
  /// Safe from any thread. Throws Error.
  Part part(std::size_t index) const;

 private:
  std::filesystem::path path_;
  std::vector<std::uint32_t> offsets_;
};

/// A row of values, each made by the first thread that asks for it, and kept.
template <class T>
class LazyRow {
 public:
  explicit LazyRow(std::size_t size) : slots_(size) {}

  template <class Make>
  const T& at(std::size_t index, const Make& make) const {
    Slot& slot = slots_[index];
    if (!slot.isMade.load(std::memory_order_acquire)) {
      const std::scoped_lock lock(slot.mutex);
      if (!slot.isMade) slot.value = make();
      slot.isMade = true;
    }
    return slot.value;
  }

 private:
  struct Slot {
    std::atomic<bool> isMade;
    T value;
    std::mutex mutex;
  };
  mutable std::vector<Slot> slots_;
};

}  // namespace farside
