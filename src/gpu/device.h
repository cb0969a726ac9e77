#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/bytes.h"
#include "core/result.h"
#include "farside/platform.h"
#include "gpu/resources.h"

namespace farside::gpu {

struct DeviceRequest {
  /// Part of an adapter's name, driver or kind in any case, or its number in `listAdapters`. Empty for the best.
  std::string adapter;
  /// The adapter must be able to draw into this.
  std::optional<NativeWindow> window;
  /// Allocations past this throw, since a software device that runs out of memory just crashes.
  std::uint64_t budgetBytes = 8ULL << 30;
};

/// An open adapter. Use it from one thread; only pipelines may be compiled on others.
class Device {
 public:
  struct Native;

  /// Calls `done` once: before it returns, except in a browser.
  static void open(const DeviceRequest& request, const std::function<void(Result<std::unique_ptr<Device>>)>& done);
  explicit Device(std::unique_ptr<Native> native);
  ~Device();

  const Adapter& adapter() const;
  std::uint64_t allocatedBytes() const;

  /// Filled with zeros. It can be bound, copied and used for indirect calls.
  Buffer createBuffer(std::string_view label, std::uint64_t sizeBytes);
  Texture createTexture(std::string_view label, const TextureShape& shape);
  /// The same texels of an sRGB texture, read without decoding.
  Texture rawView(const Texture& texture);
  /// Bilinear, and clamped unless it repeats.
  Sampler createSampler(bool repeats = false);

  /// These take effect before the next frame's passes.
  void write(const Buffer& buffer, std::uint64_t offsetBytes, ByteView bytes);
  void write(const Texture& texture, const TextureRegion& region, ByteView texels);
  /// Sends the writes so far on their way without waiting for a frame.
  void flush();
  /// Copies all layers of `from` over the first ones of `to`.
  void copyLayers(const Texture& from, const Texture& to);

  /// Runs the callbacks of work that has ended.
  void poll();
  /// Waits for all submitted work, and runs its callbacks. Not for a browser.
  void finish();
  /// Throws Error if the device is lost or has refused a call.
  void throwIfFailed() const;

  Native& native() const { return *native_; }

 private:
  std::unique_ptr<Native> native_;
};

}  // namespace farside::gpu
