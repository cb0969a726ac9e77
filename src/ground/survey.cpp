#include "ground/survey.h"

#include <algorithm>

namespace farside {
namespace {

constexpr std::uint32_t kBlock = 16;

}  // namespace

bool GeoBox::touches(const GeoBox& other) const {
  const auto overlaps = [&](double turnDeg) {
    return westDeg <= other.eastDeg + turnDeg && other.westDeg + turnDeg <= eastDeg;
  };
  return southDeg <= other.northDeg && other.southDeg <= northDeg && (overlaps(0) || overlaps(360) || overlaps(-360));
}

GeoBox boxAround(std::span<const glm::dvec2> placesDeg) {
  glm::dvec2 low{180, 90};
  glm::dvec2 high{-180, -90};
  for (const glm::dvec2& placeDeg : placesDeg) {
    low = glm::min(low, placeDeg);
    high = glm::max(high, placeDeg);
  }
  return {low.x, low.y, high.x, high.y};
}

std::vector<glm::dvec2> mapGrid(std::uint32_t columns, std::uint32_t rows, double tolerance,
                                const std::function<glm::dvec2(std::uint32_t)>& exact) {
  std::vector<glm::dvec2> mapped(std::size_t{columns} * rows);
  const auto at = [&](std::uint32_t x, std::uint32_t y) { return exact(y * columns + x); };
  for (std::uint32_t top = 0; top < rows; top += kBlock) {
    for (std::uint32_t left = 0; left < columns; left += kBlock) {
      const glm::uvec2 first(left, top);
      const glm::uvec2 last = glm::min(first + (kBlock - 1), glm::uvec2(columns, rows) - 1U);
      const glm::dvec2 corners[] = {at(left, top), at(last.x, top), at(left, last.y), at(last.x, last.y)};
      const glm::dvec2 perNode = 1.0 / glm::max(glm::dvec2(last - first), 1.0);
      const auto between = [&](glm::uvec2 node) {
        const glm::dvec2 share = glm::dvec2(node - first) * perNode;
        return glm::mix(glm::mix(corners[0], corners[1], share.x), glm::mix(corners[2], corners[3], share.x), share.y);
      };
      // The centre alone would pass a saddle.
      const auto holds = [&](glm::uvec2 node) { return glm::distance(between(node), at(node.x, node.y)) <= tolerance; };
      const glm::uvec2 middle = (first + last) / 2U;
      const bool isSmooth = holds(middle) && holds({middle.x, top});
      for (std::uint32_t y = top; y <= last.y; ++y) {
        for (std::uint32_t x = left; x <= last.x; ++x) mapped[y * columns + x] = isSmooth ? between({x, y}) : at(x, y);
      }
    }
  }
  return mapped;
}

}  // namespace farside
