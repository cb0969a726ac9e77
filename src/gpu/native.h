#pragma once

#include <webgpu.h>
#include <wgpu.h>

#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "gpu/device.h"

// What the files of gpu/ share, and nothing outside it may see.
namespace farside::gpu {

inline WGPUStringView stringView(std::string_view text) { return {text.data(), text.size()}; }

inline std::string toString(WGPUStringView text) {
  if (text.data == nullptr) return {};
  return text.length == WGPU_STRLEN ? std::string(text.data) : std::string(text.data, text.length);
}

template <class T>
std::shared_ptr<T> own(T* handle, void (*release)(T*)) {
  return handle == nullptr ? nullptr : std::shared_ptr<T>(handle, release);
}

WGPUTextureFormat nativeFormat(Format format);
std::shared_ptr<WGPUInstanceImpl> createInstance();
std::shared_ptr<WGPUSurfaceImpl> createSurface(WGPUInstance instance, const NativeWindow& window);

struct RankedAdapter {
  std::shared_ptr<WGPUAdapterImpl> handle;
  Adapter description;
};

/// Best first.
std::vector<RankedAdapter> rankAdapters(WGPUInstance instance);

struct Device::Native {
  std::mutex failureMutex;
  std::optional<std::string> failure;
  std::shared_ptr<std::atomic<std::uint64_t>> allocatedBytes = std::make_shared<std::atomic<std::uint64_t>>(0);
  std::uint64_t budgetBytes = 0;
  std::uint64_t unflushedBytes = 0;
  std::uint64_t lastId = 0;
  bool hasTimestamps = false;

  std::shared_ptr<WGPUInstanceImpl> instance;
  std::shared_ptr<WGPUSurfaceImpl> surface;
  RankedAdapter adapter;
  std::shared_ptr<WGPUDeviceImpl> device;
  std::shared_ptr<WGPUQueueImpl> queue;

  /// Keeps the first failure, for `Device::throwIfFailed`. Safe from any thread.
  void fail(std::string message);
};

Buffer createBuffer(Device& device, std::string_view label, std::uint64_t sizeBytes, WGPUBufferUsage usage);

/// Finishes and submits. An invalid command buffer would abort the process, so it throws in its place.
void submit(Device& device, WGPUCommandEncoder encoder);

}  // namespace farside::gpu
