#include "render/model_store.h"

#include "formats/packed_layout.wgsl.h"

namespace farside {
namespace {

// clusters.wgsl takes an address apart to match this.
constexpr gpu::Heap::Layout kCellLayout{gpu::Format::Rgba32Uint, wgsl::ROW_CELLS, 1, 1, 4096};
constexpr gpu::Heap::Layout kPageLayout{gpu::Format::Rgba8Srgb, wgsl::PAGE_SIDE, wgsl::PAGE_SIDE, 16, 16};

}  // namespace

ModelStore::ModelStore(gpu::Device& device, std::uint64_t expectedBytes)
    : device_(device),
      cells_(device, "models' triangles", kCellLayout),
      pages_(device, "models' textures", kPageLayout),
      bilinear_(device.createSampler()) {
  cells_.expectAtMost(expectedBytes);
  pages_.expectAtMost(expectedBytes);
}

StoredModel ModelStore::store(PackedModel model) {
  StoredModel stored;
  std::vector<std::uint32_t> places;
  for (ByteView rest = model.pages; !rest.empty();) {
    const gpu::Range range = stored.pages.emplace_back(pages_.storeSome(rest));
    for (std::uint32_t place = range.first; place < range.end(); ++place) places.push_back(place);
    rest = rest.subspan(range.count * pages_.blockBytes());
  }
  for (const std::uint32_t address : model.pageAddresses) {
    glm::uvec4& page = model.cells[address];
    const std::uint32_t column = places[page.z] / kPageLayout.rows;
    page = {page.x + column % kPageLayout.columns * wgsl::PAGE_SIDE,
            page.y + places[page.z] % kPageLayout.rows * wgsl::PAGE_SIDE, column / kPageLayout.columns, 0};
  }
  if (!model.cells.empty()) stored.rows = cells_.store(asBytes(model.cells));
  stored.address = stored.rows.first * wgsl::ROW_CELLS;
  model.cells = std::vector<glm::uvec4>();
  model.pages = Bytes();
  stored.packed = std::move(model);
  return stored;
}

void ModelStore::add(ContentId id, PackedModel model) {
  if (id >= models_.size()) models_.resize(id + 1);
  models_[id] = store(std::move(model));
}

void ModelStore::remove(ContentId id) {
  if (models_[id].rows.count > 0) cells_.release(models_[id].rows);
  for (const gpu::Range range : models_[id].pages) pages_.release(range);
  models_[id] = {};
}

std::array<gpu::Binding, 4> ModelStore::bindings(gpu::FrameGraph& graph) {
  if (rawPages_.handle != pages_.texture().handle) rawPages_ = device_.rawView(pages_.texture());
  return {{{"cells", graph.import(cells_.texture())},
           {"srgbPages", graph.import(pages_.texture())},
           {"rawPages", graph.import(rawPages_)},
           {"bilinear", graph.import(bilinear_)}}};
}

}  // namespace farside
