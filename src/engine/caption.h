#pragma once

#include <glm/gtc/type_precision.hpp>
#include <span>
#include <string>
#include <vector>

#include "formats/image.h"

namespace farside {

/// White text on a dark, clear band, sized for a picture and wrapped to its width. Empty if there are no words.
/// Each ■ takes the next of the swatches.
Image drawCaption(const std::vector<std::string>& paragraphs, std::span<const glm::u8vec3> swatches,
                  std::uint32_t pictureWidth, std::uint32_t pictureHeight);

}  // namespace farside
