#pragma once

#include <filesystem>
#include <vector>

#include "space/vectors.h"

namespace farside::bake {

/// An equirectangular map in floats, laid out as the atlas's are.
struct Raster {
  int width = 0;
  int height = 0;
  std::vector<glm::vec3> texels;

  /// Wraps round in longitude, and stops at the poles.
  const glm::vec3& at(int x, int y) const {
    return texels[glm::clamp(y, 0, height - 1) * width + (x % width + width) % width];
  }
  /// Bilinear, with texel centres at whole numbers.
  glm::vec3 between(double x, double y) const;
  glm::vec3 towards(const glm::dvec3& direction) const;

  double latitudeRad(int y) const;
  glm::dvec3 direction(int x, int y) const;
};

template <class TexelAt>
Raster makeRaster(int width, int height, TexelAt texelAt) {
  Raster raster{width, height, {}};
  raster.texels.reserve(width * height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) raster.texels.emplace_back(texelAt(x, y));
  }
  return raster;
}

glm::dvec3 directionFromDegrees(double longitude, double latitude);

/// Nearly Gaussian, and round on the sphere.
Raster blurred(Raster raster, double sigmaDegrees);

glm::vec3 meanOverSphere(const Raster& raster);

enum class Encoding : std::uint8_t { Linear, Srgb };

Raster readRaster(const std::filesystem::path& path, Encoding encoding);
/// A JPEG of this quality if the name ends in `.jpg`, and otherwise a PNG.
void writeRaster(const std::filesystem::path& path, const Raster& raster, Encoding encoding, int quality = 90);

}  // namespace farside::bake
