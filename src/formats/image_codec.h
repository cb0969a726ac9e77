#pragma once

#include "core/bytes.h"
#include "core/result.h"
#include "formats/image.h"

namespace farside {

/// JPEG, PNG, WebP or KTX2, told apart by their first bytes. Values are as stored: colour profiles are not applied.
Result<Image> decodeImage(ByteView bytes);

/// These two are for opaque sRGB pictures, and drop the alpha channel.
Bytes encodePng(const Image& image);
/// `quality` runs from 1 to 100.
Bytes encodeJpeg(const Image& image, int quality);

}  // namespace farside
