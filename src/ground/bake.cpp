#include "ground/bake.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/packing.hpp>

#include "core/units.h"

namespace farside {
namespace {

/// Landmarks are sorted out for each square, and one row of squares goes to the device at a time.
constexpr std::uint32_t kSquare = 64;

std::vector<wgsl::Sculpted> sculptTexels(const Geology& geology, glm::uvec2 size, double texelM) {
  std::vector<wgsl::Sculpted> texels(std::size_t{size.x} * size.y);
  std::vector<glm::dvec2> meridians;
  for (std::uint32_t x = 0; x < size.x; ++x) {
    const double longitudeRad = kPi * (2 * (x + 0.5) / size.x - 1);
    meridians.emplace_back(std::cos(longitudeRad), std::sin(longitudeRad));
  }
  // Texels are points, so they hold smaller landforms than a mesh of their size could.
  const std::vector<StakeGroup> squares(size.x / kSquare, {kSquare * kSquare, texelM / 1.5});
  for (std::uint32_t top = 0; top < size.y; top += kSquare) {
    const auto inRow = [](std::uint32_t x, std::uint32_t y) {
      return (x / kSquare * kSquare + y) * kSquare + x % kSquare;
    };
    std::vector<wgsl::Stake> stakes(std::size_t{size.x} * kSquare);
    for (std::uint32_t y = 0; y < kSquare; ++y) {
      const double fromPoleRad = kPi * (top + y + 0.5) / size.y;
      const glm::dvec2 parallel(std::sin(fromPoleRad), std::cos(fromPoleRad));
      for (std::uint32_t x = 0; x < size.x; ++x)
        stakes[inRow(x, y)] = geology.stakeAt({meridians[x] * parallel.x, parallel.y});
    }
    const std::vector<wgsl::Sculpted> row = geology.sculpt(std::move(stakes), squares, true);
    for (std::uint32_t i = 0; i < row.size(); ++i) texels[top * size.x + i] = row[inRow(i % size.x, i / size.x)];
  }
  return texels;
}

MapImage reliefOf(std::span<const wgsl::Sculpted> texels, glm::uvec2 size, double texelM) {
  std::vector<glm::vec2> tilts;
  double squares = 1e-8;
  for (std::uint32_t y = 0; y < size.y; ++y) {
    // Near a pole, texels are narrow, so the step is of several.
    const double narrowing = std::sin(kPi * (y + 0.5) / size.y);
    const auto step = std::min(static_cast<std::uint32_t>(1 / narrowing), size.x / 4);
    const glm::vec2 runM = 2 * texelM * glm::dvec2(step * narrowing, 1);
    const auto heightM = [&](std::uint32_t x, std::uint32_t row) { return texels[row * size.x + x % size.x].surfaceM; };
    for (std::uint32_t x = 0; x < size.x; ++x) {
      const glm::vec2 fallM(heightM(x + size.x - step, y) - heightM(x + step, y),
                            heightM(x, std::min(y + 1, size.y - 1)) - heightM(x, std::max(y, 1U) - 1));
      tilts.emplace_back(glm::normalize(glm::vec3(fallM / runM, 1)));
      squares += glm::dot(tilts.back(), tilts.back());
    }
  }
  // A byte is spent on the slopes that there are, which on a large body are slight.
  const auto scale = static_cast<float>(std::min(7 * std::sqrt(squares / static_cast<double>(tilts.size())), 1.0));
  MapImage relief{{size.x, size.y, Bytes(4 * tilts.size())}, glm::vec3(scale)};
  for (std::size_t i = 0; i < tilts.size(); ++i) {
    const glm::u8vec4 bytes =
        glm::packUnorm<std::uint8_t>(glm::vec4(0.5F + 0.5F * tilts[i] / scale, texels[i].waterDepthM, 1));
    std::copy_n(&bytes.x, 4, &relief.image.rgba[4 * i]);
  }
  return relief;
}

}  // namespace

BakedMaps bakeMaps(const Geology& geology, std::uint32_t width) {
  const glm::uvec2 size(width, width / 2);
  const double texelM = 2 * kPi * bodyOf(geology.body()).ellipsoid.radiiM.x / width;
  const std::vector<wgsl::Sculpted> texels = sculptTexels(geology, size, texelM);
  const Image white{size.x, size.y, Bytes(4 * texels.size(), 255)};
  BakedMaps maps{{white}, reliefOf(texels, size, texelM), {white}};
  for (std::size_t i = 0; i < texels.size(); ++i) {
    const glm::u8vec4 look = glm::unpackUint4x8(texels[i].cover.x);
    std::copy_n(&look.x, 3, &maps.color.image.rgba[4 * i]);
    std::fill_n(&maps.clouds.image.rgba[4 * i], 3, look.a);
  }
  return maps;
}

}  // namespace farside
