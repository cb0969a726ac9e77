#pragma once

#include <cstddef>
#include <span>

#include "core/bytes.h"

namespace farside {

/// A NumPy array file. The last axis of `shape` varies fastest, and the axes multiply to the number of values.
Bytes encodeNpy(std::span<const float> values, std::span<const std::size_t> shape);

}  // namespace farside
