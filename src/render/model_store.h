#pragma once

#include <array>
#include <deque>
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
  /// No other model has had it.
  std::uint64_t serial = 0;
};

/// Packed models on the device: their cells in one heap and their texture pages in another.
class ModelStore {
 public:
  ModelStore(gpu::Device& device, std::uint64_t expectedBytes);

  /// Makes room for a model, whose bytes then go over in steps of a millisecond or so. Draw it only after the last.
  void startAdding(ContentId id, PackedModel model);
  /// Calls `done` in a step after all that have been planned.
  void afterSteps(std::function<void()> done) { steps_.push_back(std::move(done)); }
  bool isAdding() const { return !steps_.empty(); }
  void addStep();
  /// All at once.
  void add(ContentId id, PackedModel model);

  void remove(ContentId id);
  StoredModel& operator[](ContentId id) { return models_[slotOf(id)]; }

  /// For those that keep their own models, and their own rows of cells. Uploads go in steps, as for `startAdding`.
  StoredModel place(PackedModel model);
  void release(const StoredModel& model);
  gpu::Heap& cells() { return cells_; }

  /// What clusters.wgsl and pages.wgsl read.
  std::array<gpu::Binding, 4> bindings(gpu::FrameGraph& graph);

 private:
  /// kStationContent wraps round to the first.
  static ContentId slotOf(ContentId id) { return id + 1; }
  void planWrites(gpu::Heap& heap, std::uint32_t firstBlock, ByteView blocks, const std::shared_ptr<void>& owner);

  gpu::Device& device_;
  gpu::Heap cells_;
  gpu::Heap pages_;
  gpu::Texture rawPages_;
  gpu::Sampler bilinear_;
  std::vector<StoredModel> models_;
  std::uint64_t lastSerial_ = 0;
  std::deque<std::function<void()>> steps_;
};

}  // namespace farside
