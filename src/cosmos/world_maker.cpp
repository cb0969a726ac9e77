#include "cosmos/world_maker.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "cosmos/blackbody.h"
#include "cosmos/seeded_rings.h"

namespace farside {
namespace {

constexpr double kEarthAirKgPerM2 = 1e4;
/// Gravity rounds nothing smaller.
constexpr double kLeastRoundM = 200e3;
/// Of the gas constant over the molar mass, for nitrogen and for hydrogen with helium.
constexpr double kHeavyGasJPerKgK = 290;
constexpr double kLightGasJPerKgK = 3600;

// Reflectances in linear sRGB.
constexpr std::array<glm::dvec3, 9> kRocks{{{0.13, 0.125, 0.115},  // Anorthosite and basalt, as the Moon.
                                            {0.07, 0.068, 0.066},  // Carbon.
                                            {0.16, 0.135, 0.105},  // Space-weathered silicate.
                                            {0.27, 0.15, 0.085},   // Rust.
                                            {0.33, 0.24, 0.14},    // Sandstone.
                                            {0.14, 0.135, 0.1},    // Olivine.
                                            {0.26, 0.22, 0.19},    // Granite.
                                            {0.19, 0.105, 0.075},  // Haematite.
                                            {0.36, 0.31, 0.24}}};  // Clay.
constexpr std::array<glm::dvec3, 5> kIces{{{0.74, 0.77, 0.8},      // Clean.
                                           {0.6, 0.53, 0.44},      // Salted, as Europa.
                                           {0.24, 0.22, 0.2},      // Dirty, as Callisto.
                                           {0.5, 0.41, 0.32},      // Tholins, as Pluto.
                                           {0.44, 0.45, 0.46}}};
constexpr glm::dvec3 kSulphur{0.58, 0.5, 0.22};
constexpr glm::dvec3 kSlag{0.06, 0.055, 0.052};

/// The cloud that a giant shows below each temperature (after Sudarsky 2000).
constexpr std::array<std::pair<double, glm::dvec3>, 6> kClouds{{{48, {0.22, 0.4, 0.62}},
                                                                {72, {0.4, 0.58, 0.63}},
                                                                {150, {0.58, 0.49, 0.37}},
                                                                {330, {0.68, 0.68, 0.66}},
                                                                {850, {0.1, 0.19, 0.4}},
                                                                {INFINITY, {0.14, 0.09, 0.09}}}};

template <class List>
auto oneOf(Dice& dice, const List& list) {
  return list[dice.whole(0, static_cast<int>(list.size()) - 1)];
}

void paint(Dice& dice, glm::dvec3 reflectance, Body& body) {
  const double warmer = dice.between(-0.07, 0.07);
  reflectance *= glm::dvec3(1 + warmer, 1, 1 - warmer) * dice.between(0.85, 1.1);
  const double luminance = luminanceOf(reflectance);
  body.color = reflectance / luminance;
  body.geometricAlbedo = luminance * (2 + body.lunarWeight) / 3;
}

/// Keeps the volume of a ball of that radius.
void shape(const Origin& origin, double radiusM, double inertia, Body& body) {
  body.kind = BodyKind::Planet;
  body.massKg = origin.massKg;
  body.ellipsoid.radiiM = glm::dvec3(radiusM);
  if (origin.rotationPeriodS == 0) return;
  // The equator keeps four fifths of its weight, as Saturn's just does.
  const double fastestS = 2 * kPi * std::sqrt(5 * std::pow(radiusM, 3) / (kGravitation * origin.massKg));
  body.rotationPeriodS = std::max(origin.rotationPeriodS, radiusM < kLeastRoundM ? 0 : fastestS);
  if (radiusM < kLeastRoundM) return;
  const double polar = 1 - flatteningOf(origin.massKg, radiusM, body.rotationPeriodS, inertia);
  body.ellipsoid.radiiM *= glm::dvec3(1, 1, polar) / std::cbrt(polar);
}

double scaleHeightM(const Body& body, double gasJPerKgK) {
  const double heightM = gasJPerKgK * body.nature.temperatureK / gravityMPerS2(body);
  return std::clamp(heightM, 4000.0, 0.008 * body.ellipsoid.radiiM.x + 4000);
}

void giveClimate(Dice& dice, const Origin& origin, Body& body) {
  Nature& nature = body.nature;
  // The cosmic shoreline: a body keeps air if it is cool for its escape speed.
  const double escapeKmPerS = std::sqrt(2 * gravityMPerS2(body) * body.ellipsoid.radiiM.x) / 1e3;
  const double hold = escapeKmPerS * dice.between(30, 75) / origin.warmthK;
  const double column = kEarthAirKgPerM2 * dice.scaled(0.25, 2.5) * std::pow(std::min(hold / 1.3, 1.0), 9);
  nature.airKgPerM2 = column > 60 && escapeKmPerS > 2 && origin.warmthK > 55 ? column : 0;
  nature.temperatureK = origin.warmthK * (1 + 0.13 * std::sqrt(nature.airKgPerM2 / kEarthAirKgPerM2));
  nature.youth = std::min(origin.tide, 1.0);

  const bool isWet = dice.chance(0.85) && nature.airKgPerM2 > 1000;
  if (isWet && nature.temperatureK > 238 && nature.temperatureK < 375) nature.liquid = Liquid::Water;
  if (isWet && nature.temperatureK > 72 && nature.temperatureK < 112) nature.liquid = Liquid::Hydrocarbon;
  if (nature.temperatureK > 1050) nature.liquid = Liquid::Magma;
  const double share = dice.between(0.2, 0.8);
  nature.seaShare = nature.liquid == Liquid::None ? 0 : nature.liquid == Liquid::Water ? share : 0.4 * share;
  const double lushness = dice.between(-0.1, 1.4);
  if (nature.liquid == Liquid::Water && nature.temperatureK < 335) nature.life = std::clamp(lushness, 0.0, 1.0);
}

/// Gas, with the dust of a dry world, the smog of a cold one or the haze of a wet one.
Air airFor(Dice& dice, const Body& body) {
  const Nature& nature = body.nature;
  const double heightM = scaleHeightM(body, kHeavyGasJPerKgK);
  const glm::dvec3 ground = glm::dvec3(body.color) * body.geometricAlbedo;
  Air air{.topM = 12 * heightM,
          .scaleHeightsM = {heightM, 0.2 * heightM},
          .molecules = kRayleigh * std::min(0.1 * nature.airKgPerM2 / kEarthAirKgPerM2, 0.16),
          .aerosol = glm::dvec3(0.9, 1, 1.2) * dice.scaled(0.012, 0.04),
          .absorber = glm::dvec3(0.0325, 0.0235, 0.0006) * nature.life,
          .absorberBandM = glm::dvec2(3.1, 1.9) * heightM,
          .aerosolAlbedo = glm::dvec3(0.93),
          .asymmetry = glm::dvec3(0.66),
          .aureole = glm::dvec3(0.25),
          .groundAlbedo = ground};
  if (nature.liquid == Liquid::Water) return air;
  const bool isSmog = nature.liquid == Liquid::Hydrocarbon;
  air.scaleHeightsM.y = heightM;
  air.aerosol = glm::dvec3(isSmog ? dice.scaled(0.15, 0.45) : dice.scaled(0.03, 0.25));
  air.aerosolAlbedo = isSmog ? glm::dvec3(0.95, 0.83, 0.55) : 0.95 * glm::pow(ground / ground.r, glm::dvec3(0.35));
  air.aerosolAlbedo = glm::min(air.aerosolAlbedo, 0.96);
  air.asymmetry = {0.52, 0.56, 0.61};
  return air;
}

}  // namespace

World makeSolid(Dice& dice, const Origin& origin) {
  World world;
  Body& body = world.body;
  body.nature = {.seed = dice.bits(), .temperatureK = origin.warmthK};
  // Strong tides boil the ice away, as on Io.
  const bool isIcy = dice.chance(0.8) && origin.warmthK < 150 && origin.tide < 2;
  body.nature.isIcy = isIcy;
  const double squeeze = 1 + 0.65 * std::sqrt(origin.massKg / kEarthKg);
  const double densityKgPerM3 = (isIcy ? dice.between(1100, 1800) : dice.between(2900, 3600)) * squeeze;
  const double radiusM = std::cbrt(0.75 * origin.massKg / (kPi * densityKgPerM3));
  shape(origin, radiusM, 0.34, body);
  body.isIrregular = radiusM < kLeastRoundM;
  if (body.isIrregular) {
    const double middle = dice.between(0.6, 0.95);
    const glm::dvec3 axes(1, middle, middle * dice.between(0.72, 0.97));
    body.ellipsoid.radiiM *= axes / std::cbrt(axes.y * axes.z);
  } else {
    giveClimate(dice, origin, body);
  }
  const bool hasAir = body.nature.airKgPerM2 > 0;
  body.lunarWeight = hasAir ? 0.15 : isIcy ? 0.7 : 1;
  // With no air, space weathers any rock darker and greyer.
  const glm::dvec3 mineral = oneOf(dice, std::span(kRocks).subspan(hasAir ? 2 : 0));
  const glm::dvec3 rock = hasAir ? mineral : 0.8 * glm::mix(mineral, glm::dvec3(luminanceOf(mineral)), 0.45);
  const glm::dvec3 ice = oneOf(dice, kIces);
  const bool isMolten = body.nature.liquid == Liquid::Magma;
  paint(dice, isMolten ? kSlag : isIcy ? ice : origin.tide >= 2 && !body.isIrregular ? kSulphur : rock, body);
  if (hasAir) world.air = airFor(dice, body);
  if (dice.chance(0.04) && radiusM > 2e6) world.rings = seededRings(dice, radiusM, 0.3);
  return world;
}

World makeGiant(Dice& dice, const Origin& origin) {
  World world;
  Body& body = world.body;
  body.nature = {.seed = dice.bits(), .isGiant = true, .temperatureK = origin.warmthK};
  // Past Saturn's mass, more gas only packs tighter.
  const double earths = origin.massKg / kEarthKg;
  const double radiusM = std::min(5.3e6 * std::pow(earths, 0.54), 7e7) * dice.between(0.92, 1.1);
  shape(origin, radiusM, 0.24, body);
  body.lunarWeight = 0;
  const double cloudK = origin.warmthK * dice.between(0.8, 1.25) + 0.25 * std::min(earths, 250.0);
  paint(dice, std::ranges::find_if(kClouds, [&](const auto& cloud) { return cloudK < cloud.first; })->second, body);
  world.air = airOverClouds(scaleHeightM(body, kLightGasJPerKgK), 0.015, 0.015);
  if (dice.chance(0.5) && origin.warmthK < 250) world.rings = seededRings(dice, radiusM, earths > 40 ? 0.7 : 0.35);
  return world;
}

}  // namespace farside
