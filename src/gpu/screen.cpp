#include "gpu/screen.h"

#include <algorithm>
#include <span>

#include "gpu/native.h"

namespace farside::gpu {

std::shared_ptr<WGPUSurfaceImpl> createSurface(WGPUInstance instance, const NativeWindow& window) {
  const auto create = [&](const auto& source) {
    WGPUSurfaceDescriptor descriptor{};
    descriptor.nextInChain = &source.chain;
    return own(wgpuInstanceCreateSurface(instance, &descriptor), wgpuSurfaceRelease);
  };
  switch (window.system) {
    case NativeWindow::System::X11:
      return create(
          WGPUSurfaceSourceXlibWindow{{nullptr, WGPUSType_SurfaceSourceXlibWindow}, window.display, window.x11Window});
    case NativeWindow::System::Wayland:
      return create(WGPUSurfaceSourceWaylandSurface{
          {nullptr, WGPUSType_SurfaceSourceWaylandSurface}, window.display, window.surface});
    case NativeWindow::System::Windows:
      return create(
          WGPUSurfaceSourceWindowsHWND{{nullptr, WGPUSType_SurfaceSourceWindowsHWND}, window.display, window.surface});
    case NativeWindow::System::Metal:
      return create(WGPUSurfaceSourceMetalLayer{{nullptr, WGPUSType_SurfaceSourceMetalLayer}, window.surface});
  }
  return nullptr;
}

Screen::Screen(Device& device) : device_(device) {
  WGPUSurfaceCapabilities capabilities{};
  wgpuSurfaceGetCapabilities(device.native().surface.get(), device.native().adapter.handle.get(), &capabilities);
  if (std::ranges::count(std::span(capabilities.formats, capabilities.formatCount), nativeFormat(Format::Bgra8)) > 0) {
    format_ = Format::Bgra8;
  }
  wgpuSurfaceCapabilitiesFreeMembers(capabilities);
}

std::optional<Texture> Screen::acquire(std::uint32_t width, std::uint32_t height) {
  if (width == 0 || height == 0) return std::nullopt;
  Device::Native& native = device_.native();
  const TextureShape shape{format_, width, height};
  if (shape != configured_) {
    WGPUSurfaceConfiguration configuration{};
    configuration.device = native.device.get();
    configuration.format = nativeFormat(format_);
    configuration.usage = WGPUTextureUsage_RenderAttachment;
    configuration.width = width;
    configuration.height = height;
    configuration.alphaMode = WGPUCompositeAlphaMode_Auto;
    configuration.presentMode = WGPUPresentMode_Fifo;
    wgpuSurfaceConfigure(native.surface.get(), &configuration);
    configured_ = shape;
  }
  WGPUSurfaceTexture acquired{};
  wgpuSurfaceGetCurrentTexture(native.surface.get(), &acquired);
  const auto handle = own(acquired.texture, wgpuTextureRelease);
  if (acquired.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal) {
    configured_.width = 0;
    if (acquired.status != WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) return std::nullopt;
  }
  return Texture{handle, own(wgpuTextureCreateView(handle.get(), nullptr), wgpuTextureViewRelease), shape,
                 ++native.lastId};
}

void Screen::present() { wgpuSurfacePresent(device_.native().surface.get()); }

}  // namespace farside::gpu
