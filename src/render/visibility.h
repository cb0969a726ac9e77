#pragma once

#include <array>

#include "render/rasteriser.h"

namespace farside {

enum class RasterPath { Compute, Hardware };

/// Culls a frame's clusters and finds what each pixel sees.
class Visibility {
 public:
  static constexpr std::uint32_t kBlendedLayers = 4;

  Visibility(gpu::Device& device, std::uint64_t queueLimitBytes);

  void prepare(Executor& executor, RasterPath path) const;

  /// Call this first. It adds `owners` to what the passes share.
  Layer drawSolids(PassContext& pass, RasterPath path, bool cullsHidden);
  /// The blended surfaces that lie next behind `inFront`, and before the solid ones. Layers count from 1.
  Layer drawBlended(PassContext& pass, std::uint32_t number, const Layer& solids, const Layer& inFront);

  /// For another pass that lists clusters. It must share them again.
  gpu::Resource& owners() { return owners_; }
  Rasteriser& rasteriser() { return rasteriser_; }

 private:
  gpu::Resource cull(PassContext& pass, std::uint32_t phase, std::optional<gpu::Resource> pyramid = {});
  gpu::Resource buildPyramid(PassContext& pass, const Layer& layer);
  Layer drawInHardware(PassContext& pass);

  gpu::Device& device_;
  gpu::Pipeline cull_;
  gpu::Pipeline pyramid_;
  gpu::Pipeline hardwareList_;
  gpu::Pipeline hardware_;
  gpu::Pipeline askingHardware_;
  Rasteriser rasteriser_;
  /// Which clusters were seen: this frame, then the one before.
  std::array<gpu::Buffer, 2> history_;
  gpu::Resource seen_;
  gpu::Resource seenBefore_;
  gpu::Resource owners_;
  /// One for each phase of culling.
  std::array<gpu::Resource, 4> lists_;
  gpu::Resource blended_;
};

}  // namespace farside
