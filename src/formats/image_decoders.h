#pragma once

#include <cstdint>

#include "core/bytes.h"
#include "formats/image.h"

// The parts of decodeImage. All throw Error.
namespace farside {

/// Room for a decoder's output. Refuses a size past the limit before it allocates.
Image allocateImage(std::uint32_t width, std::uint32_t height);

Image decodeJpeg(ByteView bytes);
Image decodePng(ByteView bytes);

}  // namespace farside
