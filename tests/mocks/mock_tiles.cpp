#include "mocks/mock_tiles.h"

#include <png.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <sstream>
#include <vector>

namespace farside::test {
namespace {

template <class T>
void put(std::string& bytes, T value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void putExtension(std::string& bytes, std::uint8_t id, const std::string& body) {
  put(bytes, id);
  put(bytes, static_cast<std::uint32_t>(body.size()));
  bytes += body;
}

std::string waterMask(const MapTile& tile, const std::function<bool(glm::dvec2)>& isWater) {
  std::string mask;
  for (int i = 0; i < 256 * 256; ++i) {
    mask += isWater(tile.placeDeg((glm::dvec2(glm::ivec2(i % 256, i / 256)) + 0.5) / 256.0)) ? '\xff' : '\0';
  }
  return mask.find_first_not_of(mask[0]) == std::string::npos ? mask.substr(0, 1) : mask;
}

}  // namespace

std::optional<MapTile> MapTile::inPath(const std::string& path, const std::string& order, bool isMercator) {
  std::string digits = path;
  std::ranges::replace_if(digits, [](char c) { return c < '0' || c > '9'; }, ' ');
  std::istringstream words(digits);
  const std::vector<int> numbers{std::istream_iterator<int>(words), {}};
  if (numbers.size() < 3) return std::nullopt;
  const auto named = [&](char name) { return numbers[numbers.size() - 3 + order.find(name)]; };
  const int level = named('z');
  if (level > 28) return std::nullopt;
  const int rows = 1 << level;
  const MapTile tile{level, named('x'), order.contains('s') ? rows - 1 - named('s') : named('y'), isMercator};
  if (tile.row < 0 || tile.row >= rows || tile.column >= (isMercator ? rows : 2 * rows)) return std::nullopt;
  return tile;
}

glm::dvec2 MapTile::placeDeg(glm::dvec2 share) const {
  const glm::dvec2 roots = (glm::dvec2(column, row) + share) / std::ldexp(1, level);
  if (!isMercator) return {180 * roots.x - 180, 90 - 180 * roots.y};
  return {360 * roots.x - 180, 2 * glm::degrees(std::atan(std::exp(glm::radians(180 - 360 * roots.y)))) - 90};
}

std::string colorTile(const MapTile& tile, const ColorField& color, int sidePx) {
  std::vector<glm::u8vec4> pixels;
  for (int y = 0; y < sidePx; ++y) {
    const glm::dvec2 westDeg = tile.placeDeg({0, (y + 0.5) / sidePx});
    const double stepDeg = (tile.placeDeg({1, 0}).x - westDeg.x) / sidePx;
    for (int x = 0; x < sidePx; ++x) pixels.push_back(color({westDeg.x + (x + 0.5) * stepDeg, westDeg.y}, tile.level));
  }
  png_image image{.version = PNG_IMAGE_VERSION, .format = PNG_FORMAT_RGBA, .flags = PNG_IMAGE_FLAG_FAST};
  image.width = image.height = sidePx;
  std::string png(8 * pixels.size() + 1024, '\0');
  png_alloc_size_t size = png.size();
  png_image_write_to_memory(&image, png.data(), &size, 0, pixels.data(), 0, nullptr);
  return png.substr(0, size);
}

std::string terrariumTile(const MapTile& tile, const HeightField& heightM, int sidePx) {
  const auto color = [&](glm::dvec2 placeDeg, int) {
    const double code = std::round((heightM(placeDeg) + 32768) * 256);
    const int whole = std::isnan(code) ? 0 : static_cast<int>(code);
    return glm::u8vec4(whole >> 16, whole >> 8 & 255, whole & 255, 255);
  };
  return colorTile(tile, color, sidePx);
}

std::string meshTile(const MapTile& tile, const HeightField& heightM, const MeshParts& parts) {
  const glm::dvec2 southWestDeg = tile.placeDeg({0, 1});
  const glm::dvec2 northEastDeg = tile.placeDeg({1, 0});
  const int side = parts.cells + 1;
  // The format wants vertices in the order of their first use.
  std::vector<int> indexOf(static_cast<std::size_t>(side) * side, -1);
  std::vector<glm::dvec3> vertices;
  std::string codes;
  for (int cell = 0; cell < parts.cells * parts.cells; ++cell) {
    for (const int corner : {0, 1, side + 1, 0, side + 1, side}) {
      const int node = cell / parts.cells * side + cell % parts.cells + corner;
      const auto mark = static_cast<int>(vertices.size());
      if (indexOf[node] < 0) {
        indexOf[node] = mark;
        const glm::dvec2 share = glm::dvec2(glm::ivec2(node % side, node / side)) / (side - 1.0);
        vertices.emplace_back(share, heightM(glm::mix(southWestDeg, northEastDeg, share)));
      }
      put(codes, static_cast<std::uint16_t>(mark - indexOf[node]));
    }
  }
  const auto [lowest, highest] = std::ranges::minmax(vertices, {}, [](const glm::dvec3& vertex) { return vertex.z; });

  std::string bytes(24, '\0');
  put(bytes, std::array{static_cast<float>(lowest.z), static_cast<float>(highest.z)});
  bytes.resize(88);
  put(bytes, static_cast<std::uint32_t>(vertices.size()));
  for (int axis = 0; axis < 3; ++axis) {
    long last = 0;
    for (const glm::dvec3& vertex : vertices) {
      const double share = axis < 2 ? vertex[axis] : (vertex.z - lowest.z) / std::max(highest.z - lowest.z, 1e-9);
      const long step = std::lround(share * 32767) - last;
      put(bytes, static_cast<std::uint16_t>(step < 0 ? -2 * step - 1 : 2 * step));
      last += step;
    }
  }
  put(bytes, static_cast<std::uint32_t>(codes.size() / 6));
  bytes += codes;
  for (const auto& [first, step] : {std::pair{0, side}, {0, 1}, {side - 1, side}, {side * (side - 1), 1}}) {
    put(bytes, static_cast<std::uint32_t>(side));
    for (int i = 0; i < side; ++i) put(bytes, static_cast<std::uint16_t>(indexOf[first + i * step]));
  }

  putExtension(bytes, 1, std::string(2 * vertices.size(), '\x80'));
  if (parts.isWater) putExtension(bytes, 2, waterMask(tile, parts.isWater));
  if (!parts.metadata.empty()) {
    std::string body;
    put(body, static_cast<std::uint32_t>(parts.metadata.size()));
    putExtension(bytes, 4, body + parts.metadata);
  }
  return bytes;
}

std::string allAvailable(int deepestLevel) {
  std::string levels;
  for (int level = 0; level <= deepestLevel; ++level) {
    levels += R"(,[{"startX": 0, "startY": 0, "endX": )" + std::to_string((2 << level) - 1) + R"(, "endY": )" +
              std::to_string((1 << level) - 1) + "}]";
  }
  return '[' + levels.substr(1) + ']';
}

}  // namespace farside::test
