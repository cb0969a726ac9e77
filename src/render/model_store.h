#pragma once

#include <array>
#include <vector>

#include "formats/packed_model.h"
#include "gpu/frame_graph.h"
#include "gpu/heap.h"
#include "tiles/streamer.h"

namespace farside {

struct StoredModel {
  /// Its parts and counts, without its cells and pages.
  PackedModel packed;
  std::uint32_t address = 0;
  gpu::Range rows;
  std::vector<gpu::Range> pages;
  /// Where its cluster ids began in the last frame that drew it.
  std::uint32_t firstCluster = 0;
  std::uint64_t drawnInFrame = 0;
};

/// Packed models on the device: their cells in one heap and their texture pages in another.
class ModelStore {
 public:
  ModelStore(gpu::Device& device, std::uint64_t expectedBytes);

  void add(ContentId id, PackedModel model);
  void remove(ContentId id);
  StoredModel& operator[](ContentId id) { return models_[id]; }

  /// Takes what packGlobeMap made.
  void setGlobeMap(PackedModel map) { globeMap_ = store(std::move(map)).address; }
  std::optional<std::uint32_t> globeMapAddress() const { return globeMap_; }

  /// What clusters.wgsl and pages.wgsl read.
  std::array<gpu::Binding, 4> bindings(gpu::FrameGraph& graph);

 private:
  StoredModel store(PackedModel model);

  gpu::Device& device_;
  gpu::Heap cells_;
  gpu::Heap pages_;
  gpu::Texture rawPages_;
  gpu::Sampler bilinear_;
  std::vector<StoredModel> models_;
  std::optional<std::uint32_t> globeMap_;
};

}  // namespace farside
