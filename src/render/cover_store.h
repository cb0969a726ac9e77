#pragma once

#include <span>
#include <vector>

#include "gpu/device.h"
#include "ground/patch_cache.h"

namespace farside {

/// The patches' covers in one texture, as ground_cover.wgsl reads them.
class CoverStore {
 public:
  explicit CoverStore(gpu::Device& device);

  /// As in Patch. They must live until the slot is set again.
  void set(PatchSlot slot, std::span<const glm::uvec2> covers);
  const gpu::Texture& texture() const { return texture_; }

 private:
  void write(PatchSlot slot);

  gpu::Device& device_;
  gpu::Texture texture_;
  std::vector<std::span<const glm::uvec2>> kept_;
};

}  // namespace farside
