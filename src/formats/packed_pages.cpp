#include "formats/packed_pages.h"

#include <algorithm>
#include <cstring>

#include "formats/mipmaps.h"
#include "formats/packed_layout.wgsl.h"

namespace farside {
namespace {

using wgsl::PAGE_SIDE;
using wgsl::PAGE_TEXELS;

constexpr std::size_t kPageBytes = std::size_t{4} * PAGE_SIDE * PAGE_SIDE;

bool isInTail(const Image& level) { return std::max(level.width, level.height) <= wgsl::TAIL_TEXELS; }

glm::uvec2 pageGrid(const Image& level) {
  return {divideUp(level.width, PAGE_TEXELS), divideUp(level.height, PAGE_TEXELS)};
}

// The border wraps around the image. A map that clamps or mirrors never samples that far.
void copyWithBorder(const Image& level, glm::uvec2 from, std::uint8_t* to) {
  const std::size_t width = std::min(PAGE_TEXELS, level.width - from.x);
  const std::size_t height = std::min(PAGE_TEXELS, level.height - from.y);
  const std::size_t before = (from.x + level.width - 1) % level.width;
  const std::size_t after = (from.x + width) % level.width;
  for (std::size_t y = 0; y < height + 2; ++y, to += 4 * PAGE_SIDE) {
    const std::uint8_t* row = &level.rgba[(from.y + y + level.height - 1) % level.height * level.width * 4];
    std::memcpy(to, row + 4 * before, 4);
    std::memcpy(to + 4, row + 4 * from.x, 4 * width);
    std::memcpy(to + 4 + 4 * width, row + 4 * after, 4);
  }
}

}  // namespace

PackedTexture packTexture(const Image& image, bool isSrgb, Bytes weights, PackedModel& packed) {
  const std::vector<Image> mipmaps = buildMipmaps(image, isSrgb, std::move(weights));
  std::vector<const Image*> levels{&image};
  for (const Image& level : mipmaps) levels.push_back(&level);

  auto page = static_cast<std::uint32_t>(packed.pages.size() / kPageBytes);
  std::size_t endPage = page + 1;
  for (const Image* level : levels) endPage += isInTail(*level) ? 0 : pageGrid(*level).x * pageGrid(*level).y;
  packed.pages.resize(endPage * kPageBytes);
  packed.texels += std::uint64_t{image.width} * image.height;

  const PackedTexture texture{static_cast<std::uint32_t>(packed.cells.size()),
                              static_cast<std::uint32_t>(levels.size())};
  packed.cells.resize(packed.cells.size() + levels.size());
  // The first level of the tail takes the page's corner, and the rest stack up beside it.
  glm::uvec2 inPage{0};
  // Not rounded, so that the levels of an odd size still line up.
  glm::vec2 size(image.width, image.height);
  for (std::uint32_t index = 0; index < levels.size(); ++index, size = glm::max(size / 2.0F, 1.0F)) {
    const Image& level = *levels[index];
    const glm::uvec2 grid = pageGrid(level);
    packed.cells[texture.levelAddress + index] = glm::uvec4(packed.cells.size(), grid.x, glm::floatBitsToUint(size));
    for (std::uint32_t i = 0; i < grid.x * grid.y; ++i) {
      copyWithBorder(level, glm::uvec2(i % grid.x, i / grid.x) * PAGE_TEXELS,
                     &packed.pages[page * kPageBytes + std::size_t{4} * (inPage.y * PAGE_SIDE + inPage.x)]);
      packed.pageAddresses.push_back(static_cast<std::uint32_t>(packed.cells.size()));
      packed.cells.emplace_back(inPage + 1U, page, 0);
      if (!isInTail(level)) ++page;
    }
    if (isInTail(level)) inPage = {wgsl::TAIL_TEXELS + 2, inPage.x == 0 ? 0 : inPage.y + level.height + 2};
  }
  return texture;
}

}  // namespace farside
