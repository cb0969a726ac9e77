#include "raster.h"

#include <array>
#include <cmath>
#include <glm/gtc/color_space.hpp>

#include "core/units.h"
#include "formats/image_codec.h"
#include "io/files.h"

namespace farside::bake {
namespace {

/// Replaces each of `count` values with the mean of a window `width` wide, which need not be a whole number.
template <class ValueAt>
void boxFilter(int count, double width, ValueAt valueAt, glm::vec3* out, std::size_t stride) {
  const int margin = static_cast<int>(width / 2) + 2;
  std::vector<glm::dvec3> sums{glm::dvec3(0)};
  sums.reserve(count + 2 * margin + 1);
  for (int i = -margin; i < count + margin; ++i) sums.push_back(sums.back() + glm::dvec3(valueAt(i)));
  const auto sumTo = [&](double end) {
    const auto whole = static_cast<std::size_t>(end);
    return glm::mix(sums[whole], sums[whole + 1], end - static_cast<double>(whole));
  };
  for (int i = 0; i < count; ++i) {
    const double centre = i + margin + 0.5;
    out[i * stride] = (sumTo(centre + width / 2) - sumTo(centre - width / 2)) / width;
  }
}

}  // namespace

glm::vec3 Raster::between(double x, double y) const {
  const int left = static_cast<int>(std::floor(x));
  const int top = static_cast<int>(std::floor(y));
  const auto along = [&](int row) { return glm::mix(at(left, row), at(left + 1, row), x - left); };
  return glm::mix(along(top), along(top + 1), y - top);
}

glm::vec3 Raster::towards(const glm::dvec3& direction) const {
  return between((std::atan2(direction.y, direction.x) / (2 * kPi) + 0.5) * width - 0.5,
                 std::acos(glm::clamp(direction.z, -1.0, 1.0)) / kPi * height - 0.5);
}

double Raster::latitudeRad(int y) const { return kPi * (0.5 - (y + 0.5) / height); }

glm::dvec3 Raster::direction(int x, int y) const {
  return directionFromDegrees(360 * (x + 0.5) / width - 180, degreesFromRadians(latitudeRad(y)));
}

glm::dvec3 directionFromDegrees(double longitude, double latitude) {
  const double across = std::cos(radiansFromDegrees(latitude));
  return {across * std::cos(radiansFromDegrees(longitude)), across * std::sin(radiansFromDegrees(longitude)),
          std::sin(radiansFromDegrees(latitude))};
}

Raster blurred(Raster raster, double sigmaDegrees) {
  // Three boxes, each 2σ wide, have a variance of σ².
  const double box = 2 * sigmaDegrees / 360 * raster.width;
  for (int pass = 0; pass < 3; ++pass) {
    for (int x = 0; x < raster.width; ++x) {
      boxFilter(raster.height, box, [&](int y) { return raster.at(x, y); }, &raster.texels[x], raster.width);
    }
    for (int y = 0; y < raster.height; ++y) {
      const double wide = std::min<double>(box / std::cos(raster.latitudeRad(y)), raster.width);
      boxFilter(raster.width, wide, [&](int x) { return raster.at(x, y); }, &raster.texels[y * raster.width], 1);
    }
  }
  return raster;
}

glm::vec3 meanOverSphere(const Raster& raster) {
  glm::dvec3 sum(0);
  double area = 0;
  for (int y = 0; y < raster.height; ++y) {
    const double weight = std::cos(raster.latitudeRad(y));
    for (int x = 0; x < raster.width; ++x) sum += glm::dvec3(raster.at(x, y)) * weight;
    area += weight * raster.width;
  }
  return sum / area;
}

Raster readRaster(const std::filesystem::path& path, Encoding encoding) {
  std::array<float, 256> values{};
  for (int i = 0; i < 256; ++i) {
    const glm::vec3 stored(static_cast<float>(i) / 255);
    values[i] = (encoding == Encoding::Srgb ? glm::convertSRGBToLinear(stored) : stored).x;
  }
  const Image image = *decodeImage(*readFile(path));
  return makeRaster(static_cast<int>(image.width), static_cast<int>(image.height), [&](int x, int y) {
    const std::uint8_t* texel = &image.rgba[4 * (y * image.width + x)];
    return glm::vec3(values[texel[0]], values[texel[1]], values[texel[2]]);
  });
}

void writeRaster(const std::filesystem::path& path, const Raster& raster, Encoding encoding, int quality) {
  Image image{static_cast<std::uint32_t>(raster.width), static_cast<std::uint32_t>(raster.height), {}};
  for (const glm::vec3& texel : raster.texels) {
    const glm::vec3 stored = encoding == Encoding::Srgb ? glm::convertLinearToSRGB(texel) : texel;
    for (int i = 0; i < 3; ++i) image.rgba.push_back(std::lround(255 * glm::clamp(stored[i], 0.0F, 1.0F)));
    image.rgba.push_back(255);
  }
  writeFile(path, path.extension() == ".jpg" ? encodeJpeg(image, quality) : encodePng(image));
}

}  // namespace farside::bake
