#pragma once

#include <optional>

#include "gpu/device.h"

namespace farside::gpu {

/// The window that a device was opened for.
class Screen {
 public:
  explicit Screen(Device& device);

  /// One that does no encoding of its own.
  Format format() const { return format_; }
  /// The texture to draw into next. Nothing while the window has no area or is being resized.
  std::optional<Texture> acquire(std::uint32_t width, std::uint32_t height);
  void present();

 private:
  Device& device_;
  Format format_ = Format::Rgba8;
  TextureShape configured_{.width = 0};
};

}  // namespace farside::gpu
