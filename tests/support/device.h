#pragma once

#include "gpu/device.h"

// For tests that link farside_gpu.
namespace farside::test {

inline std::unique_ptr<gpu::Device> openDevice(const gpu::DeviceRequest& request = {}) {
  std::unique_ptr<gpu::Device> device;
  gpu::Device::open(request, [&](Result<std::unique_ptr<gpu::Device>> opened) { device = *std::move(opened); });
  return device;
}

/// Never closed, since the driver may be unloaded before static objects are destroyed.
inline gpu::Device& sharedDevice() {
  static gpu::Device* const device = openDevice().release();
  return *device;
}

}  // namespace farside::test
