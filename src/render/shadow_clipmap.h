#pragma once

#include "render/visibility.h"

namespace farside {

/// The key light's shadow maps: nested levels round the eye, of which only the pages that a frame reads are drawn.
/// A page is kept until its level moves, or the light or the casters change.
class ShadowClipmap {
 public:
  explicit ShadowClipmap(gpu::Device& device);

  void prepare(Executor& executor) const;
  /// Gives the camera the levels, or none if nothing is lit. Without `usesHistory`, only the very same view keeps
  /// pages.
  void begin(PassContext& pass, const FrameDescription& frame, bool isWanted, bool usesHistory);
  /// Draws what a layer reads and is not there yet, and shares the maps.
  void declare(PassContext& pass, Visibility& visibility, const Layer& layer);
  void forget() { casters_ = 0; }

 private:
  gpu::Device& device_;
  gpu::Pipeline marking_;
  gpu::Pipeline paging_;
  gpu::Pipeline culling_;
  gpu::Buffer depthsBuffer_;
  gpu::Buffer drawnBuffer_;
  gpu::Resource depths_;
  gpu::Resource drawn_;
  gpu::Resource masks_;

  /// What the drawn pages are of: a hash, the way to the light, and each level's face and width in the body's frame.
  std::uint64_t casters_ = 0;
  glm::dvec3 toLight_{0};
  std::array<glm::dvec4, wgsl::MAX_SHADOW_LEVELS> placesM_{};
  std::uint32_t changedLevels_ = 0;
};

}  // namespace farside
