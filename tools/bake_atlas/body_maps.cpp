#include <algorithm>
#include <cmath>

#include "cosmos/blackbody.h"
#include "raster.h"
#include "recipes.h"

namespace farside::bake {
namespace {

Raster levelled(const Raster& map) {
  const Raster broad = blurred(map, 3);
  std::vector<glm::vec3> rowMeans(map.height, glm::vec3(0));
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) rowMeans[y] += broad.at(x, y) / static_cast<float>(map.width);
  }
  return makeRaster(map.width, map.height, [&](int x, int y) { return map.at(x, y) / luminanceOf(rowMeans[y]); });
}

/// The value that all but one texel in 2,000 stay below.
float nearlyBrightest(const Raster& map) {
  std::vector<float> values;
  values.reserve(map.texels.size());
  for (const glm::vec3& texel : map.texels) values.push_back(std::max({texel.r, texel.g, texel.b}));
  const auto nth = values.end() - 1 - std::ssize(values) / 2000;
  std::ranges::nth_element(values, nth);
  return *nth;
}

}  // namespace

glm::vec3 bakeColor(const Path& source, const Grade& grade, const Path& out) {
  Raster map = readRaster(source, Encoding::Srgb);
  if (grade.levelsLatitudes) map = levelled(map);
  const glm::vec3 mean = meanOverSphere(map);
  const auto turn = static_cast<int>(std::lround(grade.turnEastDegrees / 360 * map.width));

  Raster graded = makeRaster(map.width, map.height, [&](int x, int y) {
    // The offset keeps the noise in shadows from being colour, and the floor keeps them from being black.
    const glm::vec3 ratio = map.at(x - turn, y) / mean + 0.03F;
    const float brightness = luminanceOf(ratio);
    return glm::pow(ratio / brightness, glm::vec3(grade.saturation)) *
           std::max(0.08F, std::pow(brightness, grade.contrast));
  });
  const float white = nearlyBrightest(graded);
  for (glm::vec3& texel : graded.texels) texel /= white;
  writeRaster(out, graded, Encoding::Srgb);
  return 1.0F / meanOverSphere(readRaster(out, Encoding::Srgb));
}

glm::vec3 bakeNormals(const Path& source, float exaggeration, const Path& out) {
  constexpr float kSteepest = 0.5F;
  Raster map = readRaster(source, Encoding::Linear);
  for (glm::vec3& texel : map.texels) {
    const glm::vec3 normal = glm::normalize((2.0F * texel - 1.0F) * glm::vec3(1, 1, exaggeration));
    texel = {0.5F + 0.5F * glm::vec2(normal) / kSteepest, 0};
  }
  writeRaster(out, map, Encoding::Linear);
  return glm::vec3(kSteepest);
}

}  // namespace farside::bake
