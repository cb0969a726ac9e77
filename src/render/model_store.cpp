#include "render/model_store.h"

#include <algorithm>
#include <utility>

#include "formats/packed_layout.wgsl.h"

namespace farside {
namespace {

// cell_place.wgsl takes an address apart to match this.
constexpr gpu::Heap::Layout kCellLayout{gpu::Format::Rgba32Uint, wgsl::ROW_CELLS, 1, 1, 4096};
// A side is 2^11 + 2^5 texels. Such a sum divides a short float and multiplies it back exactly (Goldberg 1991, theorem
// 7), so that a page is filtered alike wherever it lies.
constexpr gpu::Heap::Layout kPageLayout{gpu::Format::Rgba8Srgb, wgsl::PAGE_SIDE, wgsl::PAGE_SIDE, 16, 16};
constexpr std::size_t kStepBytes = 4 << 20;

}  // namespace

ModelStore::ModelStore(gpu::Device& device, std::uint64_t expectedBytes)
    : device_(device),
      cells_(device, "models' triangles", kCellLayout),
      pages_(device, "models' textures", kPageLayout),
      bilinear_(device.createSampler()) {
  cells_.expectAtMost(expectedBytes);
  pages_.expectAtMost(expectedBytes);
}

void ModelStore::planWrites(gpu::Heap& heap, std::uint32_t firstBlock, ByteView blocks,
                            const std::shared_ptr<void>& owner) {
  const auto stepBlocks = static_cast<std::uint32_t>(kStepBytes / heap.blockBytes());
  for (; !blocks.empty(); firstBlock += stepBlocks) {
    const ByteView some = blocks.first(std::min(blocks.size(), stepBlocks * heap.blockBytes()));
    steps_.emplace_back([&heap, firstBlock, some, owner] { heap.write(firstBlock, some); });
    blocks = blocks.subspan(some.size());
  }
}

StoredModel ModelStore::place(PackedModel model) {
  const auto pages = std::make_shared<Bytes>(std::move(model.pages));
  const auto cells = std::make_shared<std::vector<glm::uvec4>>(std::move(model.cells));
  StoredModel stored{.packed = std::move(model), .serial = ++lastSerial_};
  std::vector<std::uint32_t> places;
  for (ByteView rest = *pages; !rest.empty();) {
    const gpu::Range range = stored.pages.emplace_back(pages_.reserveSome(rest.size() / pages_.blockBytes()));
    for (std::uint32_t place = range.first; place < range.end(); ++place) places.push_back(place);
    planWrites(pages_, range.first, rest.first(range.count * pages_.blockBytes()), pages);
    rest = rest.subspan(range.count * pages_.blockBytes());
  }
  for (const std::uint32_t address : stored.packed.pageAddresses) {
    glm::uvec4& page = (*cells)[address];
    const std::uint32_t column = places[page.z] / kPageLayout.rows;
    page = {page.x + column % kPageLayout.columns * wgsl::PAGE_SIDE,
            page.y + places[page.z] % kPageLayout.rows * wgsl::PAGE_SIDE, column / kPageLayout.columns, 0};
  }
  if (!cells->empty()) stored.rows = cells_.reserve(cells->size() / wgsl::ROW_CELLS);
  stored.address = stored.rows.first * wgsl::ROW_CELLS;
  planWrites(cells_, stored.rows.first, asBytes(*cells), cells);
  return stored;
}

void ModelStore::startAdding(ContentId id, PackedModel model) {
  if (slotOf(id) >= models_.size()) models_.resize(slotOf(id) + 1);
  (*this)[id] = place(std::move(model));
}

void ModelStore::addStep() {
  steps_.front()();
  steps_.pop_front();
}

void ModelStore::add(ContentId id, PackedModel model) {
  startAdding(id, std::move(model));
  while (isAdding()) addStep();
}

void ModelStore::release(const StoredModel& model) {
  if (model.rows.count > 0) cells_.release(model.rows);
  for (const gpu::Range range : model.pages) pages_.release(range);
}

void ModelStore::remove(ContentId id) { release(std::exchange((*this)[id], {})); }

std::array<gpu::Binding, 4> ModelStore::bindings(gpu::FrameGraph& graph) {
  if (rawPages_.handle != pages_.texture().handle) rawPages_ = device_.rawView(pages_.texture());
  return {{{"cells", graph.import(cells_.texture())},
           {"srgbPages", graph.import(pages_.texture())},
           {"rawPages", graph.import(rawPages_)},
           {"bilinear", graph.import(bilinear_)}}};
}

}  // namespace farside
