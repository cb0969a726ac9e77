#include "gpu/heap.h"

#include <fmt/format.h>

#include <algorithm>

namespace farside::gpu {

// It starts as one texel, so that a scene with nothing to store pays nothing.
Heap::Heap(Device& device, std::string_view label, const Layout& layout)
    : device_(device),
      label_(label),
      layout_(layout),
      blockBytes_(TextureShape{layout.format, layout.blockWidth, layout.blockHeight}.layerBytes()),
      texture_(device.createTexture(label, {layout.format, 1, 1, 1})) {}

Range Heap::backed(Range range) {
  try {
    grow();
  } catch (const Error&) {
    release(range);
    throw;
  }
  return range;
}

void Heap::write(std::uint32_t firstBlock, ByteView blocks) {
  const Range range{firstBlock, static_cast<std::uint32_t>(blocks.size() / blockBytes_)};
  for (std::uint32_t block = range.first; block < range.end();) {
    const std::uint32_t row = block % layout_.rows;
    const std::uint32_t column = block / layout_.rows;
    const std::uint32_t count = std::min(range.end() - block, layout_.rows - row);
    const TextureRegion region{column % layout_.columns * layout_.blockWidth, row * layout_.blockHeight,
                               column / layout_.columns, layout_.blockWidth, count * layout_.blockHeight};
    device_.write(texture_, region, blocks.subspan((block - range.first) * blockBytes_, count * blockBytes_));
    block += count;
  }
}

void Heap::grow() {
  TextureShape shape{layout_.format, layout_.columns * layout_.blockWidth, layout_.rows * layout_.blockHeight};
  const std::uint32_t had = texture_.shape.width == shape.width ? texture_.shape.layers : 0;
  const std::uint32_t needed = divideUp(allocator_.end(), layout_.columns * layout_.rows);
  if (needed <= had) return;
  if (needed > kMaxTextureLayers) {
    throw Error("", fmt::format("{} need more than {} MB; lower tiles.memory", label_,
                                kMaxTextureLayers * shape.layerBytes() >> 20));
  }
  const std::uint64_t roomy =
      std::min<std::uint64_t>({had * 3 / 2, expectedBytes_ / shape.layerBytes() + 1, kMaxTextureLayers});
  shape.layers = std::max(needed, static_cast<std::uint32_t>(roomy));
  const Texture larger = device_.createTexture(label_, shape);
  if (had > 0) device_.copyLayers(texture_, larger);
  texture_ = larger;
}

}  // namespace farside::gpu
