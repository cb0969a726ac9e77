#pragma once

#include <span>
#include <vector>

#include "formats/image.h"
#include "space/vectors.h"

namespace farside {

/// The levels below `image`, down to one texel. Each is half the last, rounded up.
/// `weights` is empty or has a byte a texel. Colours are averaged by it, so texels of no weight never bleed into
/// others.
std::vector<Image> buildMipmaps(const Image& image, bool isSrgb, Bytes weights);

/// Gives full weight to the texels that a triangle touches. Its corners run from 0 to 1 across the image.
void markCovered(std::span<const glm::vec2, 3> corners, const Image& image, Bytes& weights);

/// One channel, in [0, 1].
double linearFromSrgb(double value);

/// One channel, from linear light in [0, 1].
std::uint8_t encodeSrgb(float linear);
float decodeSrgb(std::uint8_t code);

}  // namespace farside
