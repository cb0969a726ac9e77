#pragma once

#include <string>
#include <vector>

#include "formats/image.h"

namespace farside {

/// White text on a dark, clear band, sized for a picture and wrapped to its width. Empty if there are no words.
Image drawCaption(const std::vector<std::string>& paragraphs, std::uint32_t pictureWidth, std::uint32_t pictureHeight);

}  // namespace farside
