#include "scene/weather.h"

#include <algorithm>
#include <cmath>

#include "core/units.h"
#include "farside/options.h"
#include "ground/cube.h"
#include "ground/earth_atlas.h"
#include "ground/sea_level.h"

namespace farside {
namespace {

/// Their bases are above the region's mean ground.
constexpr std::pair<std::string_view, CloudDeck> kPresets[] = {
    {"auto", {0.2, 1500, 1700, 0.06, 1}},
    {"clear", {0, 1400, 2000, 0.06, 1}},
    {"fair", {0.14, 1500, 1100, 0.05, 1}},
    {"cumulus", {0.3, 1400, 2200, 0.06, 1}},
    {"stratocumulus", {0.65, 1100, 800, 0.04, 0.3}},
    {"overcast", {1, 700, 900, 0.035, 0}},
    {"storm", {0.6, 900, 5000, 0.08, 1}},
};

constexpr double kRegionStepDeg = 0.15;
/// Of a generated world.
constexpr double kUsualLandM = 1500;
/// The highest ground or cloud that a light may still catch after it has set.
constexpr double kHighestLitM = 14e3;

/// The least and the mean height of the land or sea round a place, above the ellipsoid.
glm::dvec2 regionHeightsM(const glm::dvec2& placeDeg) {
  glm::dvec2 heightsM(INFINITY, 0);
  for (int i = 0; i < 9; ++i) {
    const glm::dvec2 atDeg = placeDeg + kRegionStepDeg * glm::dvec2(glm::ivec2(i % 3, i / 3) - 1);
    const double heightM =
        std::max(earthAtlasHeightM({std::remainder(atDeg.x, 360), std::clamp(atDeg.y, -90.0, 90.0)}), 0.0);
    heightsM = {std::min(heightsM.x, heightM), heightsM.y + heightM / 9};
  }
  return heightsM + seaLevelM(kEarth, placeDeg);
}

}  // namespace

Weather weatherOf(const SeenBody& active, const Options& options, bool showsData) {
  const glm::dvec3 eyeM(active.bodyFromCamera[3]);
  const double eyeHeightM = bodyOf(active.id).ellipsoid.radialHeightM(eyeM);
  Weather weather;
  CloudDeck deck =
      std::ranges::find(kPresets, options.cloudPreset, &std::pair<std::string_view, CloudDeck>::first)->second;
  weather.mapCoverage = deck.coverage = options.cloudCoverage.value_or(deck.coverage);
  const Air* air = airOf(active.id);
  if (air == nullptr) return weather;
  if (options.visibilityKm) weather.air = air->withVisibility(1e3 * *options.visibilityKm);
  const double lowness = 1 - glm::smoothstep(25e3, 80e3, eyeHeightM);
  if (options.fogVisibilityKm > 0) weather.fogPerM = lowness * extinctionPerM(1e3 * options.fogVisibilityKm);
  weather.fogDepthM = options.fogDepthM;
  const bool isEarth = active.id == kEarth;
  if (isEarth) weather.aurora = options.aurora;
  if (lowness == 0 || bodyOf(active.id).nature.liquid != Liquid::Water) return weather;
  const glm::dvec2 regionM =
      isEarth ? regionHeightsM(placeDegOf(eyeM / kWgs84.radiiM / kWgs84.radiiM)) : glm::dvec2(0, kUsualLandM);
  weather.groundM = regionM.x;
  deck.baseM = regionM.y + options.cloudBaseM.value_or(deck.baseM);
  deck.windMPerS = options.windMPerS;
  deck.opacity = deck.coverage > 0 ? lowness : 0;
  deck.partsForView = !options.cloudCoverage && options.cloudPreset == "auto";
  if (showsData && deck.partsForView) deck.opacity *= 1 - glm::smoothstep(-300.0, 0.0, eyeHeightM - deck.baseM);
  weather.clouds = deck;
  return weather;
}

KeyLight keyLightOf(const SeenBody& active) {
  if (isStar(active.id)) return {};
  const glm::dvec3 eyeM(active.bodyFromCamera[3]);
  const Ellipsoid& ellipsoid = bodyOf(active.id).ellipsoid;
  const auto dipRad = [&](double heightM) { return std::acos(ellipsoid.radiiM.z / (ellipsoid.radiiM.z + heightM)); };
  const double lowestRad = dipRad(std::max(ellipsoid.radialHeightM(eyeM), 0.0) + kHighestLitM) + dipRad(kHighestLitM);
  const auto isUp = [&](const glm::dvec3& towards) {
    return glm::dot(towards, eyeM) > std::cos(std::min(kPi / 2 + lowestRad, kPi)) * glm::length(eyeM);
  };
  const glm::dvec3 toSun = glm::normalize(active.toSunM);
  if (isUp(toSun)) return {toSun, true, true};
  return {active.toShine, false, active.shineLux.g > 0 && isUp(active.toShine)};
}

}  // namespace farside
