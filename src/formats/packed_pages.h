#pragma once

#include "formats/packed_model.h"

namespace farside {

/// Where a texture's level cells are.
struct PackedTexture {
  std::uint32_t levelAddress = 0;
  std::uint32_t levelCount = 0;
};

/// Cuts an image and its mipmaps into bordered pages. `weights` is as for buildMipmaps.
PackedTexture packTexture(const Image& image, bool isSrgb, Bytes weights, PackedModel& packed);

}  // namespace farside
