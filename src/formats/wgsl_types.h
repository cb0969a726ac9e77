#pragma once

#include <cstdint>

#include "space/vectors.h"

// WGSL's own names, for the headers that the build makes from layout files.
namespace farside::wgsl {

using f32 = float;
using i32 = std::int32_t;
using u32 = std::uint32_t;
using vec2f = glm::vec2;
using vec2i = glm::ivec2;
using vec2u = glm::uvec2;
using vec3f = glm::vec3;
using vec3i = glm::ivec3;
using vec4f = glm::vec4;
using vec4u = glm::uvec4;
using mat3x4f = glm::mat3x4;

}  // namespace farside::wgsl
