#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "core/hash.h"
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

/// Stars only ever add light, so a texel is held down to the median of those round it. Dust keeps its sharp edges.
Raster betweenStars(const Raster& picture) {
  return makeRaster(picture.width, picture.height, [&](int x, int y) {
    const double stretch = 1 / std::cos(picture.latitudeRad(y));
    std::array<float, 25> around{};
    for (int i = 0; i < 25; ++i) {
      around[i] = luminanceOf(picture.at(x + static_cast<int>(std::lround((i % 5 - 2) * stretch)), y + i / 5 - 2));
    }
    std::ranges::nth_element(around, around.begin() + 12);
    const glm::vec3 own = picture.at(x, y);
    return own * std::min(1.0F, 1.15F * around[12] / (luminanceOf(own) + 1e-6F));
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

/// The Tycho map's glow as a multiple of that at the poles.
Raster wideGlow(const Path& tychoMap) {
  Raster glow = blurred(inGalactic(betweenStars(readRaster(tychoMap, Encoding::Linear)), glm::dmat3(1)), 0.2);
  // Shaves off what is left of the stars, and leaves the dust.
  for (int pass = 0; pass < 4; ++pass) {
    const Raster broad = blurred(glow, 0.7);
    for (std::size_t i = 0; i < glow.texels.size(); ++i) glow.texels[i] = glm::min(glow.texels[i], broad.texels[i]);
  }
  const Raster fine = blurred(glow, 0.15);
  const Raster coarse = blurred(glow, 2.5);
  const float atPole = luminanceOf(coarse.at(0, 0) + coarse.at(0, kHeight - 1)) / 2;
  return makeRaster(kWidth, kHeight, [&](int x, int y) {
    // Far from the band there is no dust, and all detail is noise.
    const double farness = glm::smoothstep(0.4, 0.9, std::abs(glow.latitudeRad(y)));
    return luminanceOf(glm::mix(fine.at(x, y), coarse.at(x, y), farness)) / atPole;
  });
}

/// The grain of stars too faint to tell apart, with a mean of 1. It also hides the steps of eight bits.
Raster grain() {
  const Raster grid{kWidth, kHeight, {}};
  const auto noise = [&](int x, int y) {
    // Towards the poles the blur averages more texels.
    return 1 + 0.45 * (unitFromHash(hashCombine(x, y)) - 0.5) / std::sqrt(std::cos(grid.latitudeRad(y)));
  };
  return blurred(makeRaster(kWidth, kHeight, noise), 0.055);
}

}  // namespace

glm::vec3 bakeMilkyWay(const Path& panorama, const Path& tychoMap, const Path& out) {
  const Raster sharp = withoutPatches(
      inGalactic(betweenStars(readRaster(panorama, Encoding::Linear)), panoramaFromGalactic()), glarePatches());
  const Raster soft = blurred(sharp, 0.2);
  const Raster broad = blurred(sharp, 2);
  const Raster glow = wideGlow(tychoMap);
  const Raster mottling = grain();

  // Room above the star clouds for the few nebulae that outshine them.
  constexpr float kWhiteCdPerM2 = 1.5F * kBrightestCdPerM2;
  const Raster map = makeRaster(kWidth, kHeight, [&](int x, int y) {
    const float weight = photographWeight(sharp.direction(x, y));
    // The photograph's faint parts are mostly noise, and so are blurred.
    const float level = luminanceOf(soft.at(x, y));
    const float value = std::lerp(level, luminanceOf(sharp.at(x, y)), glm::smoothstep(-0.03F, 0.25F, level));
    const float cloudsCdPerM2 = kBrightestCdPerM2 * std::pow(value / 0.52F, 1.3F);
    const float dust = std::min(1.2F, (value + 0.025F) / (luminanceOf(broad.at(x, y)) + 0.025F));
    const auto inBand = static_cast<float>(1 - glm::smoothstep(0.1, 0.3, std::abs(sharp.latitudeRad(y))));
    const float glowCdPerM2 = kPoleCdPerM2 * std::pow(glow.at(x, y).x, 0.85F) * std::lerp(1.0F, dust, 0.8F * inBand);

    // The photograph leans to violet, where starlight is slightly yellow.
    glm::vec3 hue = weight * glm::mix(soft.at(x, y), broad.at(x, y), 0.25F) + 0.09F;
    hue.b -= 0.45F * std::max(0.0F, hue.b - hue.g);
    const glm::vec3 tint = glm::pow(hue, glm::vec3(1.6F)) * glm::vec3(1.04F, 1, 0.99F);
    return tint / luminanceOf(tint) * mottling.at(x, y) * (glowCdPerM2 + weight * cloudsCdPerM2) / kWhiteCdPerM2;
  });
  writeRaster(out, map, Encoding::Srgb, 93);
  return glm::vec3(kWhiteCdPerM2);
}

}  // namespace farside::bake
