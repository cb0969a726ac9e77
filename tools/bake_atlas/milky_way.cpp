#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "core/units.h"
#include "cosmos/blackbody.h"
#include "cosmos/stars.h"
#include "raster.h"
#include "recipes.h"

// Two pictures make the map. ESO's photograph has the dust and star clouds, but its faint parts are clipped and show
// the joins of its mosaic. NASA's drawing of the Tycho catalogues is even, and gives the wide faint glow.
namespace farside::bake {
namespace {

constexpr int kWidth = 4096;
constexpr int kHeight = 2048;
constexpr float kBrightestCdPerM2 = 1.2e-3F;
constexpr float kPoleCdPerM2 = 2e-5F;

/// A circle in galactic coordinates.
struct Patch {
  glm::dvec3 centre;
  double radiusDegrees;

  /// 1 inside, falling to 0 at twice the radius.
  float cover(const glm::dvec3& direction) const {
    const double degrees = degreesFromRadians(glm::distance(direction, centre));
    return static_cast<float>(1 - glm::smoothstep(radiusDegrees, 2 * radiusDegrees, degrees));
  }
};

/// Both pictures show the sky from inside, so longitude grows to the left.
Raster inGalactic(const Raster& picture, const glm::dmat3& pictureFromGalactic) {
  const Raster grid{kWidth, kHeight, {}};
  return makeRaster(kWidth, kHeight, [&](int x, int y) {
    return picture.towards(pictureFromGalactic * grid.direction(x, y) * glm::dvec3(1, -1, 1));
  });
}

/// Fitted to 403 bright stars, which it leaves a median of 0.1° from their places.
glm::dmat3 panoramaFromGalactic() {
  const glm::dvec3 turnDegrees(-1.042, -1.719, -3.211);
  return glm::mat3_cast(glm::angleAxis(radiansFromDegrees(glm::length(turnDegrees)), glm::normalize(turnDegrees)));
}

/// Stars only ever add light, so the darker texels round each one show the sky between them.
Raster betweenStars(const Raster& picture) {
  return makeRaster(picture.width, picture.height, [&](int x, int y) {
    const double stretch = 1 / std::cos(picture.latitudeRad(y));
    std::array<glm::vec4, 25> near{};
    for (int i = 0; i < 25; ++i) {
      const glm::vec3 texel = picture.at(x + static_cast<int>(std::lround((i % 5 - 2) * stretch)), y + i / 5 - 2);
      near[i] = {texel, luminanceOf(texel)};
    }
    constexpr int kKept = 13;
    std::ranges::nth_element(near, near.begin() + kKept, {}, [](const glm::vec4& texel) { return texel.w; });
    glm::vec3 sum(0);
    for (int i = 0; i < kKept; ++i) sum += glm::vec3(near[i]);
    return sum / float{kKept};
  });
}

/// The glare round bright stars, and Jupiter, which the photograph caught twice.
std::vector<Patch> glarePatches() {
  std::vector<Patch> patches = {{directionFromDegrees(75.23, -57.94), 1.6}, {directionFromDegrees(17.07, -17.95), 1}};
  for (const Star& star : allStars().first(1600)) {
    const double brightness = luminanceOf(star.illuminanceLux) / luminanceOf(allStars()[0].illuminanceLux);
    patches.push_back(
        {galacticFromIcrf() * glm::normalize(glm::dvec3(star.positionPc)), 0.7 * std::pow(brightness, 0.2)});
  }
  return patches;
}

/// Fills each patch from what surrounds it.
Raster withoutPatches(const Raster& map, const std::vector<Patch>& patches) {
  Raster keep = makeRaster(kWidth, kHeight, [](int, int) { return 1.0F; });
  for (const Patch& patch : patches) {
    const int middle = static_cast<int>(std::acos(patch.centre.z) / kPi * kHeight);
    const int reach = static_cast<int>(2 * patch.radiusDegrees / 180 * kHeight) + 1;
    for (int y = std::max(0, middle - reach); y <= std::min(kHeight - 1, middle + reach); ++y) {
      for (int x = 0; x < kWidth; ++x) keep.texels[y * kWidth + x] *= 1 - patch.cover(map.direction(x, y));
    }
  }
  const Raster kept = makeRaster(kWidth, kHeight, [&](int x, int y) { return map.at(x, y) * keep.at(x, y); });
  const auto near = std::array{blurred(kept, 0.3), blurred(keep, 0.3)};
  const auto far = std::array{blurred(kept, 1.5), blurred(keep, 1.5)};
  return makeRaster(kWidth, kHeight, [&](int x, int y) {
    const glm::vec3 around =
        (near[0].at(x, y) + 0.02F * far[0].at(x, y)) / (near[1].at(x, y) + 0.02F * far[1].at(x, y));
    return glm::mix(around, map.at(x, y), keep.at(x, y));
  });
}

/// How far the photograph is used: along the band, and for the nebulae and galaxies that lie off it.
float photographWeight(const glm::dvec3& direction) {
  static const std::array<Patch, 5> objects = {{
      {directionFromDegrees(280.3, -33), 5},      // The Large Magellanic Cloud
      {directionFromDegrees(302.8, -44.3), 2.5},  // The Small one
      {directionFromDegrees(121.2, -21.6), 1.5},  // Andromeda
      {directionFromDegrees(208, -18.5), 2.5},    // Orion's nebulae
      {directionFromDegrees(352, 17), 5},         // Rho Ophiuchi
  }};
  auto weight = static_cast<float>(1 - glm::smoothstep(0.2, 0.42, std::abs(direction.z)));
  for (const Patch& object : objects) weight = std::max(weight, object.cover(direction));
  return weight;
}

/// With a brightest star cloud of about 1.
Raster starClouds(const Path& panorama) {
  const Raster sharp =
      blurred(withoutPatches(inGalactic(betweenStars(readRaster(panorama, Encoding::Linear)), panoramaFromGalactic()),
                             glarePatches()),
              0.07);
  const Raster soft = blurred(sharp, 0.25);
  const Raster hue = blurred(sharp, 0.4);
  return makeRaster(kWidth, kHeight, [&](int x, int y) {
    // Faint parts are mostly noise, and so are blurred more.
    const float level = luminanceOf(soft.at(x, y));
    const float value = std::lerp(level, luminanceOf(sharp.at(x, y)), glm::smoothstep(0.0F, 0.16F, level));
    // The photograph leans to violet, where starlight is slightly yellow.
    const glm::vec3 tint = glm::pow(hue.at(x, y) + 0.04F, glm::vec3(1.1F)) * glm::vec3(1.04F, 1, 0.86F);
    const float light = std::pow(std::max(0.0F, value - 0.008F) / 0.55F, 1.2F);
    return tint / luminanceOf(tint) * light * photographWeight(sharp.direction(x, y));
  });
}

}  // namespace

glm::vec3 bakeMilkyWay(const Path& panorama, const Path& tychoMap, const Path& out) {
  const Raster clouds = starClouds(panorama);
  const Raster counts = blurred(inGalactic(betweenStars(readRaster(tychoMap, Encoding::Linear)), glm::dmat3(1)), 0.4);
  const float atPole = luminanceOf(blurred(counts, 8).at(0, 0));

  // Room above the star clouds for the few nebulae that outshine them.
  constexpr float kWhiteCdPerM2 = 1.25F * kBrightestCdPerM2;
  const Raster map = makeRaster(kWidth, kHeight, [&](int x, int y) {
    const float glow = kPoleCdPerM2 * std::pow(luminanceOf(counts.at(x, y)) / atPole, 1.3F);
    return (glm::vec3(1.04F, 0.99F, 0.96F) * glow + clouds.at(x, y) * (0.9F * kBrightestCdPerM2)) / kWhiteCdPerM2;
  });
  writeRaster(out, map, Encoding::Srgb, 95);
  return glm::vec3(kWhiteCdPerM2);
}

}  // namespace farside::bake
