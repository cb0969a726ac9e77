#include <fmt/format.h>

#include <algorithm>

#include "gpu/native.h"

namespace farside::gpu {
namespace {

// Writes wait in staging memory until something is submitted.
constexpr std::uint64_t kMaxUnflushedBytes = 32 << 20;

// Counts an allocation against the budget for as long as the returned pointer lives.
template <class T, class Create>
std::shared_ptr<T> allocate(Device& device, std::string_view label, std::uint64_t bytes, Create create,
                            void (*release)(T*)) {
  const Device::Native& native = device.native();
  if (*native.allocatedBytes + bytes > native.budgetBytes) {
    throw Error(device.adapter().name,
                fmt::format("{} would take the device past {} MB; lower tiles.memory or the size, or raise gpu.memory",
                            label, native.budgetBytes >> 20));
  }
  *native.allocatedBytes += bytes;
  std::shared_ptr<T> handle(create(), [total = native.allocatedBytes, bytes, release](T* object) {
    release(object);
    *total -= bytes;
  });
  device.throwIfFailed();
  return handle;
}

WGPUTextureUsage usageOf(const TextureShape& shape) {
  const WGPUTextureUsage always = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst;
  if (shape.slices > 0) return always | WGPUTextureUsage_StorageBinding;
  if (shape.layers > 0) return always | (shape.format == Format::Rgba32Uint ? WGPUTextureUsage_StorageBinding : 0);
  const bool storable = shape.format != Format::Depth32Float && shape.format != Format::Rgba8Srgb;
  return always | WGPUTextureUsage_RenderAttachment | (storable ? WGPUTextureUsage_StorageBinding : 0);
}

Texture viewed(Device& device, const std::shared_ptr<WGPUTextureImpl>& handle, const TextureShape& shape) {
  WGPUTextureViewDescriptor view{};
  view.format = nativeFormat(shape.format);
  view.dimension = shape.slices > 0   ? WGPUTextureViewDimension_3D
                   : shape.layers > 0 ? WGPUTextureViewDimension_2DArray
                                      : WGPUTextureViewDimension_2D;
  view.mipLevelCount = 1;
  view.arrayLayerCount = std::max(shape.layers, 1U);
  view.aspect = WGPUTextureAspect_All;
  return {handle, own(wgpuTextureCreateView(handle.get(), &view), wgpuTextureViewRelease), shape,
          ++device.native().lastId};
}

std::shared_ptr<WGPUCommandEncoderImpl> newEncoder(Device& device) {
  return own(wgpuDeviceCreateCommandEncoder(device.native().device.get(), nullptr), wgpuCommandEncoderRelease);
}

}  // namespace

WGPUTextureFormat nativeFormat(Format format) {
  switch (format) {
    case Format::Rgba8:
      return WGPUTextureFormat_RGBA8Unorm;
    case Format::Rgba8Srgb:
      return WGPUTextureFormat_RGBA8UnormSrgb;
    case Format::Bgra8:
      return WGPUTextureFormat_BGRA8Unorm;
    case Format::Rgba16Float:
      return WGPUTextureFormat_RGBA16Float;
    case Format::R32Uint:
      return WGPUTextureFormat_R32Uint;
    case Format::Rg32Uint:
      return WGPUTextureFormat_RG32Uint;
    case Format::Rgba32Uint:
      return WGPUTextureFormat_RGBA32Uint;
    case Format::Depth32Float:
      return WGPUTextureFormat_Depth32Float;
  }
  return WGPUTextureFormat_Undefined;
}

Buffer createBuffer(Device& device, std::string_view label, std::uint64_t sizeBytes, WGPUBufferUsage usage) {
  WGPUBufferDescriptor descriptor{};
  descriptor.label = stringView(label);
  descriptor.usage = usage;
  descriptor.size = sizeBytes;
  const auto create = [&] { return wgpuDeviceCreateBuffer(device.native().device.get(), &descriptor); };
  return {allocate(device, label, sizeBytes, create, wgpuBufferRelease), sizeBytes, ++device.native().lastId};
}

Buffer Device::createBuffer(std::string_view label, std::uint64_t sizeBytes) {
  return gpu::createBuffer(*this, label, sizeBytes,
                           WGPUBufferUsage_Storage | WGPUBufferUsage_Uniform | WGPUBufferUsage_Indirect |
                               WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst);
}

Texture Device::createTexture(std::string_view label, const TextureShape& shape) {
  const WGPUTextureFormat raw = nativeFormat(Format::Rgba8);
  WGPUTextureDescriptor descriptor{};
  descriptor.label = stringView(label);
  descriptor.usage = usageOf(shape);
  descriptor.dimension = shape.slices > 0 ? WGPUTextureDimension_3D : WGPUTextureDimension_2D;
  descriptor.size = {shape.width, shape.height, std::max({shape.layers, shape.slices, 1U})};
  descriptor.format = nativeFormat(shape.format);
  descriptor.mipLevelCount = 1;
  descriptor.sampleCount = 1;
  descriptor.viewFormatCount = shape.format == Format::Rgba8Srgb ? 1 : 0;
  descriptor.viewFormats = &raw;
  const auto create = [&] { return wgpuDeviceCreateTexture(native_->device.get(), &descriptor); };
  const std::uint64_t bytes = shape.layerBytes() * descriptor.size.depthOrArrayLayers;
  return viewed(*this, allocate(*this, label, bytes, create, wgpuTextureRelease), shape);
}

Texture Device::rawView(const Texture& texture) {
  TextureShape shape = texture.shape;
  shape.format = Format::Rgba8;
  return viewed(*this, texture.handle, shape);
}

Sampler Device::createSampler(bool repeats) {
  WGPUSamplerDescriptor descriptor{};
  descriptor.addressModeU = descriptor.addressModeV = descriptor.addressModeW =
      repeats ? WGPUAddressMode_Repeat : WGPUAddressMode_ClampToEdge;
  descriptor.magFilter = descriptor.minFilter = WGPUFilterMode_Linear;
  descriptor.mipmapFilter = WGPUMipmapFilterMode_Nearest;
  descriptor.maxAnisotropy = 1;
  return {own(wgpuDeviceCreateSampler(native_->device.get(), &descriptor), wgpuSamplerRelease), ++native_->lastId};
}

std::uint64_t Device::allocatedBytes() const { return *native_->allocatedBytes; }

void Device::write(const Buffer& buffer, std::uint64_t offsetBytes, ByteView bytes) {
  if (bytes.empty()) return;
  wgpuQueueWriteBuffer(native_->queue.get(), buffer.handle.get(), offsetBytes, bytes.data(), bytes.size());
}

void Device::write(const Texture& texture, const TextureRegion& region, ByteView texels) {
  WGPUTexelCopyTextureInfo to{};
  to.texture = texture.handle.get();
  to.origin = {region.x, region.y, region.layer};
  to.aspect = WGPUTextureAspect_All;
  WGPUTexelCopyBufferLayout layout{};
  layout.bytesPerRow = region.width * texture.shape.texelBytes();
  layout.rowsPerImage = region.height;
  const WGPUExtent3D extent{region.width, region.height, 1};
  wgpuQueueWriteTexture(native_->queue.get(), &to, texels.data(), texels.size(), &layout, &extent);
  native_->unflushedBytes += texels.size();
  if (native_->unflushedBytes > kMaxUnflushedBytes) flush();
}

void Device::flush() { submit(*this, newEncoder(*this).get()); }

void Device::copyLayers(const Texture& from, const Texture& to) {
  WGPUTexelCopyTextureInfo source{};
  source.texture = from.handle.get();
  source.aspect = WGPUTextureAspect_All;
  WGPUTexelCopyTextureInfo target = source;
  target.texture = to.handle.get();
  const WGPUExtent3D extent{from.shape.width, from.shape.height, from.shape.layers};
  const auto encoder = newEncoder(*this);
  wgpuCommandEncoderCopyTextureToTexture(encoder.get(), &source, &target, &extent);
  submit(*this, encoder.get());
}

}  // namespace farside::gpu
