#pragma once

#include <vector>

#include "render/frame_layout.wgsl.h"
#include "render/model_store.h"
#include "scene/frame_description.h"

namespace farside {

/// A frame's models as the GPU takes them. This is where doubles become floats, relative to the camera.
struct DrawList {
  std::vector<wgsl::Draw> draws;
  /// For each draw, its place in `FrameDescription::models`. A patch of the ground has none.
  std::vector<std::optional<std::uint32_t>> models;
  std::uint32_t clusterEnd = 1;
  /// The ground's clusters are those below this.
  std::uint32_t groundEnd = 1;
  bool asksPixels = false;
  bool hasBlending = false;
  bool hasDetailMaps = false;
  /// A hash of what is drawn, but not of where.
  std::uint64_t contents = 0;
  std::uint64_t frameNumber = 1;

  /// Empties it for the next frame.
  void begin();
  /// Numbers the clusters, and notes in `store` what the next frame needs to find its own in this one.
  void addModels(const FrameDescription& frame, ModelStore& store, float pointLimitPx);
};

/// What every pass of one frame shares.
struct PassContext {
  gpu::FrameGraph& graph;
  const DrawList& list;
  wgsl::Camera camera;
  std::vector<gpu::Binding> shared;

  /// Instead of anything of that name. `name` must be a literal.
  void share(std::string_view name, gpu::Resource resource);

  std::uint64_t layerBytes() const { return std::uint64_t{4} * camera.stridePx * camera.sizePx.y; }
  gpu::Grid overPixels() const {
    return {divideUp(camera.sizePx.x, wgsl::PIXEL_GROUP_WIDTH), divideUp(camera.sizePx.y, wgsl::PIXEL_GROUP_HEIGHT)};
  }
  gpu::TextureShape pictureShape(gpu::Format format) const { return {format, camera.sizePx.x, camera.sizePx.y}; }
  /// For passes that take one pixel of each square of four.
  gpu::Grid overHalfPixels() const { return {divideUp(overPixels().x, 2U), divideUp(overPixels().y, 2U)}; }
  gpu::TextureShape halfShape(gpu::Format format) const {
    return {format, divideUp(camera.sizePx.x, 2U), divideUp(camera.sizePx.y, 2U)};
  }
  gpu::Grid overClusters() const { return gpu::foldedGrid(divideUp(list.clusterEnd, 64U)); }
};

}  // namespace farside
