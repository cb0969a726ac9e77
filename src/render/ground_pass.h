#pragma once

#include "ground/geology_layout.wgsl.h"
#include "ground/patch_cache.h"
#include "render/cover_store.h"
#include "render/ground_layout.wgsl.h"
#include "render/heavens_layout.h"
#include "render/visibility.h"

namespace farside {

/// Keeps patches on the device, makes the chosen ones into clusters for each frame, and shades them.
class GroundPass {
 public:
  GroundPass(gpu::Device& device, ModelStore& store);

  void prepare(Executor& executor) const;
  /// Its pictures go over in the store's steps. The patch must live until its slot is removed.
  void add(const PatchArrival& arrival);
  void remove(PatchSlot slot);
  void clear();

  /// Puts the patches and their rocks at the front of an empty list, before any model. It may move the heap of cells.
  void list(const FrameDescription& frame, const HeavensSettings& settings, DrawList& list);
  /// These two do nothing if none was listed.
  void declareClusters(PassContext& pass);
  void declareShading(PassContext& pass, const Layer& solids);

 private:
  struct Stored {
    const Patch* patch = nullptr;
    std::array<std::optional<StoredModel>, 2> pictures;
    std::uint32_t firstCluster = 0;
    /// Zero if it had none.
    std::uint32_t firstRockCluster = 0;
    std::uint64_t drawnInFrame = 0;
  };

  void writeSamples(PatchSlot slot);
  void makeRoom(std::size_t cells);
  wgsl::GroundPatch layoutOf(const ChosenPatch& chosen, const SeenGround& seen) const;
  void listRocks(const SeenGround& seen, wgsl::Draw draw, DrawList& list);

  gpu::Device& device_;
  ModelStore& store_;
  gpu::Pipeline making_;
  gpu::Pipeline shading_;
  gpu::Pipeline seating_;
  gpu::Buffer samples_;
  CoverStore covers_;
  /// From the first patch that has a cover.
  std::optional<StoredModel> rockShapes_;
  std::vector<Stored> stored_;
  /// In the heap of cells: a row of triangles, and then this frame's clusters and rocks.
  gpu::Range rows_;

  wgsl::Ground ground_;
  wgsl::Recipe recipe_;
  std::vector<wgsl::GroundPatch> patches_;
  /// Those of them that have rocks.
  std::vector<std::uint32_t> stony_;
};

}  // namespace farside
