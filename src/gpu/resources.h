#pragma once

#include <cstdint>
#include <memory>

struct WGPUBufferImpl;
struct WGPUSamplerImpl;
struct WGPUTextureImpl;
struct WGPUTextureViewImpl;

// Copies share one GPU object, which lives as long as any of them. An `id` is never used twice.
namespace farside::gpu {

/// The most that standard WebGPU binds of one buffer.
inline constexpr std::uint64_t kMaxBindingBytes = 128 << 20;
inline constexpr std::uint32_t kMaxTextureSize = 8192;
inline constexpr std::uint32_t kMaxTextureLayers = 256;

struct Buffer {
  std::shared_ptr<WGPUBufferImpl> handle;
  std::uint64_t sizeBytes = 0;
  std::uint64_t id = 0;
};

enum class Format : std::uint8_t { Rgba8, Rgba8Srgb, Bgra8, Rgba16Float, R32Uint, Rg32Uint, Rgba32Uint, Depth32Float };

struct TextureShape {
  Format format = Format::Rgba8;
  std::uint32_t width = 1;
  std::uint32_t height = 1;
  std::uint32_t layers = 0;  ///< Zero for a texture that is not an array.
  std::uint32_t slices = 0;  ///< Zero for one that is not a volume.

  std::uint32_t texelBytes() const {
    return format == Format::Rgba32Uint ? 16 : format == Format::Rgba16Float || format == Format::Rg32Uint ? 8 : 4;
  }
  std::uint64_t layerBytes() const { return std::uint64_t{width} * height * texelBytes(); }
  bool operator==(const TextureShape&) const = default;
};

struct Texture {
  std::shared_ptr<WGPUTextureImpl> handle;
  std::shared_ptr<WGPUTextureViewImpl> view;
  TextureShape shape;
  std::uint64_t id = 0;
};

struct TextureRegion {
  std::uint32_t x = 0;
  std::uint32_t y = 0;
  std::uint32_t layer = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
};

struct Sampler {
  std::shared_ptr<WGPUSamplerImpl> handle;
  std::uint64_t id = 0;
};

}  // namespace farside::gpu
