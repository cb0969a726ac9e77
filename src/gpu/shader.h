#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace farside::gpu {

/// WGSL with its includes expanded. The build makes one for each shader file.
struct Shader {
  std::string_view name;
  std::string_view code;
};

/// One `@group(0) @binding(n) var` of a shader.
struct Slot {
  enum class Kind { Uniform, ReadBuffer, WriteBuffer, Sampler, ReadTexture, WriteTexture };

  std::uint32_t binding = 0;
  Kind kind = Kind::Uniform;
  std::string_view name;
  std::string_view type;

  bool writes() const { return kind == Kind::WriteBuffer || kind == Kind::WriteTexture; }
};

/// The shader is the one place that says what a pass reads and writes. Layouts and the frame graph follow from it.
std::vector<Slot> slotsOf(const Shader& shader);

}  // namespace farside::gpu
