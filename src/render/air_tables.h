#pragma once

#include "render/draw_list.h"
#include "render/heavens_layout.h"

namespace farside {

/// Keeps each air's tables on the device, and makes one again only when what it depends on has changed.
class AirTables {
 public:
  explicit AirTables(gpu::Device& device);

  void prepare(Executor& executor) const;
  /// Shares them with later passes. `bodies` must be shared already.
  void declare(PassContext& pass, const HeavensLayout& layout, std::uint32_t lights);
  void forget();

 private:
  void declareSlot(PassContext& pass, std::uint32_t body, const Air& air, gpu::Resource& columns,
                   gpu::Resource& diffuse);

  gpu::Device& device_;
  gpu::Pipeline columning_;
  gpu::Pipeline diffusing_;
  gpu::Pipeline viewing_;
  gpu::Texture columns_;
  gpu::Texture diffuse_;
  gpu::Texture sky_;
  /// What each slot was made for.
  std::array<Air, wgsl::MAX_AIRS> airs_;
  /// The slot, height and angle that each run of the sky table's slices was made for, by its first.
  std::array<glm::vec3, wgsl::SKY_DEPTH> views_{};
  std::vector<wgsl::SkyJob> jobs_;
};

}  // namespace farside
