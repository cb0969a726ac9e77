#pragma once

#include <cstddef>
#include <span>

#include "core/bytes.h"

namespace farside {

/// A NumPy array file of 32-bit floats, or else whole numbers. The last axis of `shape` varies fastest, and the axes
/// multiply to the number of values.
Bytes encodeNpy(ByteView values, bool areFloats, std::span<const std::size_t> shape);

}  // namespace farside
