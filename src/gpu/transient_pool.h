#pragma once

#include <string_view>
#include <vector>

#include "gpu/device.h"
#include "gpu/schedule.h"

namespace farside::gpu {

/// Lends buffers and textures for part of a frame. The same requests get the same objects every frame, so that bind
/// groups can be kept; resources whose lifetimes do not overlap share one.
class TransientPool {
 public:
  explicit TransientPool(Device& device) : device_(device) {}

  Buffer buffer(std::string_view label, std::uint64_t sizeBytes, Schedule::Lifetime lifetime);
  Texture texture(std::string_view label, const TextureShape& shape, Schedule::Lifetime lifetime);
  /// Takes everything back, and frees what has not been lent for a while.
  void endFrame();

 private:
  struct Entry {
    Buffer buffer;
    Texture texture;
    std::vector<Schedule::Lifetime> loans;
    std::uint32_t idleFrames = 0;

    bool lend(Schedule::Lifetime lifetime);
  };

  Device& device_;
  std::vector<Entry> entries_;
};

/// Frames after which an unused resource or bind group is freed.
inline constexpr std::uint32_t kIdleFramesKept = 4;

}  // namespace farside::gpu
