#include <algorithm>
#include <cmath>

#include "core/units.h"
#include "heights.h"
#include "raster.h"
#include "recipes.h"
#include "space/ellipsoid.h"

namespace farside::bake {
namespace {

/// The Blue Marble paints the sea by its depth, in shades of one blue.
bool isPaintedSea(const glm::vec3& color) { return color.b > 1.15F * color.g && color.b > 1.6F * color.r; }

}  // namespace

glm::vec3 bakeEarthDay(const Path& blueMarble, const Path& land, const Path& out) {
  constexpr float kSnowReflectance = 0.8F;
  // The picture's blacks are too deep. With this, rain forest comes out at 0.035 and the Sahara at 0.35.
  const glm::vec3 darkestLand = glm::vec3(0.017F, 0.028F, 0.011F) / kSnowReflectance;
  const glm::vec3 ocean = glm::vec3(0.006F, 0.014F, 0.036F) / kSnowReflectance;

  const Raster picture = readRaster(blueMarble, Encoding::Srgb);
  const Raster dry = readRaster(land, Encoding::Linear);
  const int width = picture.width;
  const int height = picture.height;

  // A texel on the coast has painted sea mixed into it, so it takes its land's colour from inland.
  const Raster trust = makeRaster(
      width, height, [&](int x, int y) { return isPaintedSea(picture.at(x, y)) ? 0 : std::pow(dry.at(x, y).x, 8.0F); });
  const double reachDegrees = 360.0 / width;
  const Raster nearTrust = blurred(trust, reachDegrees);
  const Raster nearColor =
      blurred(makeRaster(width, height, [&](int x, int y) { return picture.at(x, y) * trust.at(x, y); }), reachDegrees);

  const Raster day = makeRaster(width, height, [&](int x, int y) {
    const glm::vec3 seen = picture.at(x, y);
    const glm::vec3 inland =
        nearTrust.at(x, y).x > 1e-4F ? glm::max(nearColor.at(x, y) / nearTrust.at(x, y), 0.0F) : seen;
    const glm::vec3 ground = glm::mix(darkestLand, glm::vec3(1), glm::mix(inland, seen, trust.at(x, y)));
    return glm::mix(ocean, ground, dry.at(x, y));
  });
  writeRaster(out, day, Encoding::Srgb);
  return glm::vec3(kSnowReflectance);
}

glm::vec3 bakeEarthRelief(const Path& etopo5, const Path& land, const Path& out) {
  constexpr float kSteepest = 0.25F;
  const HeightNodes nodes = readEtopo5(etopo5);
  const Raster heights = makeRaster(
      nodes.columns, nodes.rows(), [&](int x, int y) { return std::max(0.0F, nodes.heightsM[y * nodes.columns + x]); });
  const Raster dry = readRaster(land, Encoding::Linear);
  const double cellM = 2 * kPi * kWgs84.radiiM.x / heights.width;

  const Raster relief = makeRaster(dry.width, dry.height, [&](int x, int y) {
    const double column = (x + 0.5) / dry.width * heights.width;
    const double row = (y + 0.5) / dry.height * (heights.height - 1);
    const auto riseM = [&](double east, double north) {
      return heights.between(column + east, row - north).x - heights.between(column - east, row + north).x;
    };
    // Both differences span one cell's height on the ground.
    const glm::vec3 normal =
        glm::normalize(glm::vec3(-riseM(0.5 / std::cos(dry.latitudeRad(y)), 0), -riseM(0, 0.5), cellM));
    const float share = dry.at(x, y).x;
    return glm::vec3(0.5F + 0.5F * share * glm::vec2(normal) / kSteepest, 1 - share);
  });
  writeRaster(out, relief, Encoding::Linear);
  return glm::vec3(kSteepest);
}

glm::vec3 bakeEarthLights(const Path& night, const Path& out) {
  constexpr float kCityCentreCdPerM2 = 0.3F;
  const glm::vec3 sodium(1, 0.55F, 0.2F);
  const glm::vec3 centre(1, 0.8F, 0.55F);

  Raster map = readRaster(night, Encoding::Linear);
  for (glm::vec3& texel : map.texels) {
    // The ground is painted in a blue that has 0.42 as much red, and the lamps in a white that hides it.
    const float lit = glm::clamp((texel.r - 0.42F * texel.b - 0.04F) / 0.56F, 0.0F, 1.0F);
    texel = glm::mix(sodium, centre, lit) * std::pow(lit, 2.5F);
  }
  writeRaster(out, map, Encoding::Srgb);
  return glm::vec3(kCityCentreCdPerM2);
}

}  // namespace farside::bake
