#pragma once

#include <cstdint>
#include <span>

#include "formats/model.h"

namespace farside {

/// Keeps only these vertices, in this order. It does not touch the indices.
void selectVertices(Primitive& primitive, std::span<const std::uint32_t> vertices);

/// Removes the triangles and points whose positions are not finite, and zeroes other values that are not.
/// Returns whether it removed any.
bool removeNonFinite(Primitive& primitive);

inline constexpr const char* kNonFiniteWarning = "some positions are not finite numbers, and were left out";

}  // namespace farside
