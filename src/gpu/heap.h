#pragma once

#include <string_view>

#include "gpu/device.h"
#include "gpu/range_allocator.h"

namespace farside::gpu {

/// A texture array as a heap of equal blocks, since one binding of a buffer holds too little. Blocks are numbered
/// down each column, then across the layer, then through the layers, which are added as needed.
class Heap {
 public:
  struct Layout {
    Format format = Format::Rgba8;
    std::uint32_t blockWidth = 1;
    std::uint32_t blockHeight = 1;
    std::uint32_t columns = 1;
    std::uint32_t rows = 1;
  };

  Heap(Device& device, std::string_view label, const Layout& layout);

  /// One unbroken range.
  Range reserve(std::uint32_t blocks) { return backed(allocator_.allocate(blocks)); }
  /// As many of them as the lowest gap holds.
  Range reserveSome(std::uint32_t blocks) { return backed(allocator_.allocateUpTo(blocks)); }
  /// Whole blocks, within a reserved range.
  void write(std::uint32_t firstBlock, ByteView blocks);
  void release(Range range) { allocator_.release(range); }

  /// Growth leaves room to spare, but not beyond this.
  void expectAtMost(std::uint64_t bytes) { expectedBytes_ = bytes; }
  std::size_t blockBytes() const { return blockBytes_; }
  /// Replaced whenever the heap grows.
  const Texture& texture() const { return texture_; }

 private:
  Range backed(Range range);
  void grow();

  Device& device_;
  std::string_view label_;
  Layout layout_;
  std::size_t blockBytes_;
  std::uint64_t expectedBytes_ = ~0ULL;
  RangeAllocator allocator_;
  Texture texture_;
};

}  // namespace farside::gpu
