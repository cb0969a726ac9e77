#pragma once

#include <functional>
#include <list>

#include "gpu/native.h"

namespace farside::gpu {

/// Brings buffers and textures back to the CPU through reused staging buffers.
class Readback {
 public:
  explicit Readback(Device& device) : device_(device) {}
  ~Readback();

  void read(WGPUCommandEncoder encoder, const Buffer& buffer, std::uint64_t sizeBytes, std::function<void(Bytes)> done);
  void read(WGPUCommandEncoder encoder, const Texture& texture, std::function<void(Bytes)> done);
  /// Call it once the encoder has been submitted.
  void mapRecorded();
  /// Call it instead if the encoder never will be.
  void dropRecorded();

 private:
  enum class Stage { Free, Recorded, Mapping };

  struct Transfer {
    Device* device = nullptr;
    Buffer staging;
    Stage stage = Stage::Free;
    std::uint64_t rowBytes = 0;
    std::uint64_t strideBytes = 0;
    std::uint32_t idleFrames = 0;
    std::function<void(Bytes)> done;
  };

  const Buffer& begin(std::uint64_t rows, std::uint64_t rowBytes, std::uint64_t strideBytes,
                      std::function<void(Bytes)> done);
  static void onMapped(WGPUMapAsyncStatus status, WGPUStringView message, void* data, void* unused);

  Device& device_;
  std::list<Transfer> transfers_;
};

void copyTextureToBuffer(WGPUCommandEncoder encoder, const Texture& from, const Buffer& to, std::uint32_t strideBytes);

}  // namespace farside::gpu
