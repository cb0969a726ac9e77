#pragma once

#include <span>
#include <string>

#include "core/bytes.h"

namespace farside {

/// An OpenEXR file with no loss. `values` has four bytes for each channel of each pixel: floats, or else whole numbers.
Bytes encodeExr(ByteView values, bool areFloats, std::uint32_t width, std::uint32_t height,
                std::span<const char* const> channels);

}  // namespace farside
