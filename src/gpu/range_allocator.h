#pragma once

#include <cstdint>
#include <map>

namespace farside::gpu {

struct Range {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  std::uint32_t end() const { return first + count; }
};

/// Hands out ranges of a line that grows as needed, lowest first so that it stays short.
class RangeAllocator {
 public:
  /// One unbroken range.
  Range allocate(std::uint32_t count);
  /// The lowest free range, however short, of at most `count`. Asking until satisfied leaves no gaps.
  Range allocateUpTo(std::uint32_t count);
  void release(Range range);

  /// One past the highest place in use.
  std::uint32_t end() const { return end_; }

 private:
  using Gaps = std::map<std::uint32_t, std::uint32_t>;

  Range takeFrom(Gaps::iterator gap, std::uint32_t count);

  Gaps gaps_;  ///< First place to count. None touch each other or the end.
  std::uint32_t end_ = 0;
};

}  // namespace farside::gpu
