#include "gpu/range_allocator.h"

#include <algorithm>
#include <iterator>

namespace farside::gpu {

Range RangeAllocator::takeFrom(Gaps::iterator gap, std::uint32_t count) {
  if (gap == gaps_.end()) {
    end_ += count;
    return {end_ - count, count};
  }
  const auto [first, available] = *gap;
  gaps_.erase(gap);
  if (available > count) gaps_.emplace(first + count, available - count);
  return {first, std::min(count, available)};
}

Range RangeAllocator::allocate(std::uint32_t count) {
  return takeFrom(std::ranges::find_if(gaps_, [&](const auto& gap) { return gap.second >= count; }), count);
}

Range RangeAllocator::allocateUpTo(std::uint32_t count) { return takeFrom(gaps_.begin(), count); }

void RangeAllocator::release(Range range) {
  if (range.count == 0) return;
  auto after = gaps_.lower_bound(range.first);
  if (after != gaps_.end() && after->first == range.end()) {
    range.count += after->second;
    after = gaps_.erase(after);
  }
  if (after != gaps_.begin()) {
    const auto before = std::prev(after);
    if (before->first + before->second == range.first) {
      range = {before->first, before->second + range.count};
      gaps_.erase(before);
    }
  }
  if (range.end() == end_) {
    end_ = range.first;
  } else {
    gaps_.emplace(range.first, range.count);
  }
}

}  // namespace farside::gpu
