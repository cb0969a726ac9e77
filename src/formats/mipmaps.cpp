#include "formats/mipmaps.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace farside {
namespace {

// Fourteen bits keep all 256 sRGB codes apart, and let four weighted texels be summed in an integer.
constexpr std::uint32_t kLinearMax = (1 << 14) - 1;

struct Transfer {
  std::array<std::uint16_t, 256> decode{};
  std::array<std::uint8_t, kLinearMax + 1> encode{};

  explicit Transfer(bool isSrgb) {
    const auto linear = [&](double code) {
      const double value = code / 255;
      return (isSrgb ? linearFromSrgb(value) : value) * kLinearMax;
    };
    for (std::uint32_t code = 0, level = 0; code < 256; ++code) {
      decode[code] = static_cast<std::uint16_t>(std::lround(linear(code)));
      const double end = std::min<double>(linear(code + 0.5), kLinearMax + 1);
      while (level < end) encode[level++] = static_cast<std::uint8_t>(code);
    }
  }
};

const Transfer& transferFor(bool isSrgb) {
  static const Transfer srgb(true);
  static const Transfer raw(false);
  return isSrgb ? srgb : raw;
}

// `lastShare` is how much of the last column and row lies inside the image, whose size may not have halved evenly.
Image halve(const Image& from, glm::vec2 lastShare, const Transfer& transfer, const Bytes& weights,
            Bytes& halvedWeights) {
  Image to{divideUp(from.width, 2U), divideUp(from.height, 2U)};
  to.rgba.resize(std::size_t{4} * to.width * to.height);
  halvedWeights.resize(weights.empty() ? 0 : to.rgba.size() / 4);
  // Plain pointers, since a store of a byte could otherwise be changing the vectors themselves.
  const std::uint8_t* in = from.rgba.data();
  const std::uint8_t* weightIn = weights.empty() ? nullptr : weights.data();
  std::uint8_t* out = to.rgba.data();
  std::uint8_t* weightOut = halvedWeights.data();
  const std::size_t width = from.width;
  for (std::size_t y = 0; y < from.height; y += 2) {
    const std::size_t down = y + 1 < from.height ? width : 0;
    for (std::size_t x = 0; x < width; x += 2, out += 4) {
      const std::size_t first = y * width + x;
      const std::size_t across = x + 1 < width ? 1 : 0;
      const std::array<std::size_t, 4> at{first, first + across, first + down, first + down + across};
      const auto light = [&](std::size_t corner, std::size_t channel) -> std::uint32_t {
        return transfer.decode[in[4 * at[corner] + channel]];
      };
      std::array<std::uint32_t, 4> shares{255, 255, 255, 255};
      if (weightIn != nullptr) {
        shares = {weightIn[at[0]], weightIn[at[1]], weightIn[at[2]], weightIn[at[3]]};
        *weightOut++ = static_cast<std::uint8_t>(divideUp(shares[0] + shares[1] + shares[2] + shares[3], 4U));
      }
      if (x + 2 == width || y + 2 == from.height) {
        const glm::vec2 last(x + 2 == width ? lastShare.x : 1, y + 2 == from.height ? lastShare.y : 1);
        const std::array<float, 4> areas{1, last.x, last.y, last.x * last.y};
        for (std::size_t corner = 1; corner < 4; ++corner) shares[corner] = std::lround(shares[corner] * areas[corner]);
      }
      const std::uint32_t total = shares[0] + shares[1] + shares[2] + shares[3];
      const bool even = total == 0 || total == 4 * 255;
      for (std::size_t channel = 0; channel < 3; ++channel) {
        std::uint32_t sum = 0;
        if (even) {
          sum = (light(0, channel) + light(1, channel) + light(2, channel) + light(3, channel) + 2) / 4;
        } else {
          for (std::size_t corner = 0; corner < 4; ++corner) sum += light(corner, channel) * shares[corner];
          sum /= total;
        }
        out[channel] = transfer.encode[sum];
      }
      out[3] = (in[4 * at[0] + 3] + in[4 * at[1] + 3] + in[4 * at[2] + 3] + in[4 * at[3] + 3] + 2) / 4;
    }
  }
  return to;
}

// A filter reaches past the edge of a chart, so what lies there takes the colour of the charts nearby.
void fillGaps(Image& image, const Bytes& weights, const Image& coarser) {
  for (std::size_t y = 0; y < image.height; ++y) {
    for (std::size_t x = 0; x < image.width; ++x) {
      const std::size_t at = y * image.width + x;
      if (weights[at] == 0) std::memcpy(&image.rgba[4 * at], &coarser.rgba[4 * (y / 2 * coarser.width + x / 2)], 3);
    }
  }
}

}  // namespace

std::vector<Image> buildMipmaps(const Image& image, bool isSrgb, Bytes weights) {
  std::vector<Image> levels;
  std::vector<Bytes> levelWeights;
  levelWeights.push_back(std::move(weights));
  glm::vec2 size(image.width, image.height);
  for (const Image* last = &image; last->width > 1 || last->height > 1; last = &levels.back()) {
    Bytes halved;
    const glm::vec2 lastShare = size - glm::vec2(last->width - 1, last->height - 1);
    size /= 2;
    levels.push_back(halve(*last, lastShare, transferFor(isSrgb), levelWeights.back(), halved));
    levelWeights.push_back(std::move(halved));
  }
  if (levelWeights[0].empty()) return levels;
  for (std::size_t coarser = levels.size(); coarser-- > 1;) {
    fillGaps(levels[coarser - 1], levelWeights[coarser], levels[coarser]);
  }
  return levels;
}

void markCovered(std::span<const glm::vec2, 3> corners, const Image& image, Bytes& weights) {
  const glm::vec2 size(image.width, image.height);
  std::array<glm::vec2, 3> at{};
  std::ranges::transform(corners, at.begin(), [&](glm::vec2 corner) { return corner * size; });
  std::ranges::sort(at, {}, [](glm::vec2 corner) { return corner.y; });
  const auto along = [](glm::vec2 from, glm::vec2 to, float y) {
    return to.y > from.y ? from.x + (to.x - from.x) * std::clamp((y - from.y) / (to.y - from.y), 0.0F, 1.0F) : to.x;
  };
  const auto texel = [](float position, float end) { return static_cast<int>(std::clamp(position, 0.0F, end - 1)); };
  // A chart that ends on a texel's edge must not claim the gutter beyond it.
  constexpr float kInset = 0.25F;
  for (int row = texel(at[0].y + kInset, size.y); row <= texel(at[2].y - kInset, size.y); ++row) {
    const float y = static_cast<float>(row) + 0.5F;
    const float longSide = along(at[0], at[2], y);
    const float shortSide = y < at[1].y ? along(at[0], at[1], y) : along(at[1], at[2], y);
    const int first = texel(std::min(longSide, shortSide) + kInset, size.x);
    const int last = texel(std::max(longSide, shortSide) - kInset, size.x);
    if (first <= last) std::memset(&weights[std::size_t{image.width} * row + first], 255, last - first + 1);
  }
}

float decodeSrgb(std::uint8_t code) { return static_cast<float>(transferFor(true).decode[code]) / kLinearMax; }

double linearFromSrgb(double value) {
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

std::uint8_t encodeSrgb(float linear) {
  return transferFor(true).encode[linear > 0 ? static_cast<std::size_t>(std::min(linear, 1.0F) * kLinearMax) : 0];
}

}  // namespace farside
