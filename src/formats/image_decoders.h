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

/// False in a build that could not get the Basis Universal transcoder.
bool canDecodeKtx2();
/// The largest level of an ETC1S or UASTC texture.
Image decodeKtx2(ByteView bytes);

}  // namespace farside
