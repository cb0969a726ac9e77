#include "ground/recipe.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "cosmos/atlas.h"
#include "cosmos/dice.h"
#include "cosmos/photometry.h"
#include "ground/cube.h"

namespace farside {
namespace {

/// The standard deviation of the continents' noise in tectonics.wgsl.
constexpr double kContinentSpread = 0.27;

/// Dry, and then lush.
constexpr std::array<std::array<glm::dvec3, 2>, 6> kPigments{{{{{0.15, 0.135, 0.055}, {0.028, 0.055, 0.018}}},
                                                              {{{0.11, 0.125, 0.05}, {0.035, 0.07, 0.02}}},
                                                              {{{0.12, 0.13, 0.08}, {0.02, 0.055, 0.04}}},
                                                              {{{0.18, 0.11, 0.05}, {0.085, 0.03, 0.018}}},
                                                              {{{0.19, 0.15, 0.06}, {0.075, 0.07, 0.015}}},
                                                              {{{0.12, 0.1, 0.075}, {0.04, 0.028, 0.04}}}}};

/// What shapes a surface, each from 0 to 1.
struct Drivers {
  double air = 0;
  double ice = 0;
  double youth = 0;
  /// Of its crust.
  double mobility = 0;
  /// Of its craters.
  double retention = 1;
  bool hasRain = false;
};

Drivers driversOf(const Body& body) {
  const Nature& nature = body.nature;
  Drivers it{std::min(std::log10(1 + nature.airKgPerM2) / 4.5, 1.0), nature.isIcy ? 1.0 : 0.0, nature.youth};
  it.hasRain = nature.liquid == Liquid::Water || nature.liquid == Liquid::Hydrocarbon;
  it.mobility =
      body.ellipsoid.radiiM.x / 6.371e6 * (0.3 + 0.7 * it.air) * (it.hasRain ? 1.6 : 0.5) * (1 + 2 * it.youth);
  it.retention = nature.liquid != Liquid::None ? 0 : (1 - 0.97 * it.air) * std::pow(1 - it.youth, 2);
  return it;
}

float single(double value) { return static_cast<float>(value); }

void setLandforms(BodyId id, const Drivers& it, Dice& dice, wgsl::Recipe& recipe) {
  const Body& body = bodyOf(id);
  const double radiusM = body.ellipsoid.radiiM.x;
  const double gravity = gravityMPerS2(body);
  const bool hasAir = it.air > 0;
  // What rock can hold up, on a body that is large enough to have had the heat.
  recipe.reliefM = single(std::min({5e4 / gravity, 0.006 * radiusM, 7000.0}) * (1 - 0.7 * it.youth));
  recipe.longestM = single(recipe.isWhole != 0 || body.isIrregular ? 4 * radiusM : radiusM / 150);
  recipe.shortestM = single(id == kEarth ? 10 : std::min(0.4, radiusM / 500));
  recipe.roughness = single(it.hasRain ? 0.085 : hasAir ? 0.055 : body.isIrregular ? 0.1 : 0.065);
  recipe.kneeM = single(it.hasRain ? 3000 : std::min(hasAir ? 5000 : 12'000.0, radiusM / 4));
  recipe.grit = single(it.hasRain ? 0.035 : 0.06);
  recipe.erosion = single(it.hasRain ? 1 : hasAir ? 0.35 + 0.6 * it.air * it.air : 0);
  const double terraceM = dice.between(150, 450);
  recipe.terraceM = single(dice.chance(it.hasRain ? 0.3 : 0.7) && hasAir && recipe.isWhole != 0 ? terraceM : 0);
  recipe.craters = single(it.retention * (body.isIrregular && radiusM < 2000 ? 0.2 : 1));
  recipe.leastCraterM = single(0.5 + 0.06 * body.nature.airKgPerM2);
  recipe.complexM = single(std::lerp(29'000, 3500, it.ice) / gravity);
  recipe.iceRidges = single(it.ice * (hasAir ? 0 : it.youth));
  recipe.dunes = single(dice.between(0.4, 1) * (hasAir && id != kEarth ? 1 : 0));
  recipe.rocks = single(id == kEarth       ? 0
                        : body.isIrregular ? 1
                        : hasAir           ? dice.between(it.hasRain ? 0.3 : 0.9, 1.3)
                                           : 0.35);
  if (recipe.isWhole == 0) return;

  recipe.roughness *= single(dice.scaled(hasAir && !it.hasRain ? 1.5 : 1, hasAir && !it.hasRain ? 2.6 : 1.6));
  recipe.rocks *= single(dice.scaled(0.4, 2.5));
  recipe.hasSea = body.nature.liquid == Liquid::Magma ? wgsl::MOLTEN : it.hasRain ? wgsl::FLOWING : 0;
  recipe.polarSeas = body.nature.liquid == Liquid::Hydrocarbon ? 0.7F : 0;
  const double basaltShare = dice.between(0.08, 0.4);
  recipe.basalt = recipe.hasSea == 0 && it.ice < 0.5 && radiusM > 8e5 ? 1 : 0;
  // The logistic curve stands for the normal one.
  const double lowShare = recipe.hasSea != 0 ? body.nature.seaShare : basaltShare;
  recipe.shore = single(kContinentSpread * std::log(lowShare / (1 - lowShare)) / 1.7);
  recipe.cones = single(it.ice > 0.5 ? 0 : std::min(it.mobility + it.youth, 1.0));
  recipe.plateCount = it.mobility < 0.35 ? 0 : dice.whole(9, wgsl::MAX_PLATES);
  for (std::uint32_t plate = 0; plate < recipe.plateCount; ++plate) {
    const glm::dvec3 centre = dice.direction();
    recipe.plates[plate] = glm::dvec4(centre, 0);
    recipe.drifts[plate] = glm::dvec4(glm::cross(centre, dice.direction()), 0);
  }
}

void setClimate(const Body& body, const Drivers& it, Dice& dice, wgsl::Recipe& recipe) {
  const Nature& nature = body.nature;
  const bool hasWater = nature.liquid == Liquid::Water;
  recipe.temperatureK = single(nature.temperatureK);
  recipe.lapseKPerM = single(it.air * nature.temperatureK * 2e-5);
  if (hasWater) recipe.frostK = single(std::min(262.0, nature.temperatureK - 14));
  if (!it.hasRain && nature.temperatureK < 270 && (it.air > 0 || recipe.isWhole != 0)) {
    recipe.frostK = single(nature.temperatureK * (it.air > 0 && recipe.isWhole != 0 ? 0.9 : 0.865));
  }
  if (recipe.isWhole == 0) return;
  recipe.rain = single(it.hasRain ? std::min(0.25 + nature.seaShare * dice.between(0.4, 0.9), 0.8) : 0);
  recipe.life = single(nature.life);
  recipe.clouds = single(hasWater ? dice.between(0.2, 0.45) : 0);
}

void setColors(const Body& body, Dice& dice, wgsl::Recipe& recipe) {
  recipe.rock = surfaceAlbedo(body);
  const double stain = dice.between(0.05, body.nature.airKgPerM2 > 0 || body.nature.youth > 0.3 ? 0.32 : 0.1);
  recipe.tint = glm::exp(glm::dvec3(0.4, dice.between(-0.5, 0.1), -1) * stain + dice.between(-0.28, 0.2));
  const bool isPale = dice.chance(0.6) || body.nature.liquid == Liquid::Water;
  recipe.sand =
      isPale ? glm::mix(recipe.rock, glm::vec3(0.42, 0.3, 0.17), 0.55) : recipe.rock * glm::vec3(0.45, 0.5, 0.56);
  // Green is the likeliest.
  const auto& pigment = kPigments[static_cast<std::size_t>(kPigments.size() * std::pow(dice.between(0, 1), 1.7))];
  recipe.dryPlants = pigment[0];
  recipe.lushPlants = pigment[1];
  const bool isWater = body.nature.liquid == Liquid::Water;
  recipe.sea = isWater ? glm::dvec3(0.003, dice.between(0.009, 0.018), 0.028) : glm::dvec3(0.012, 0.008, 0.005);
  recipe.seaExtinction = isWater ? glm::dvec3(0.3, 0.07, 0.055) : glm::dvec3(0.15, 0.25, 0.5);
  if (body.nature.liquid == Liquid::Magma) recipe.seaExtinction = glm::dvec3(10);
}

}  // namespace

bool hasGeology(BodyId body) {
  const Body& facts = bodyOf(body);
  return isGenerated(body) ? !isStar(body) : !facts.nature.isGiant && facts.address != "venus";
}

bool isWhollyInvented(BodyId body) {
  return hasGeology(body) && !bodyOf(body).isIrregular && !hasMap(body, MapKind::Color);
}

wgsl::Recipe recipeOf(BodyId body) {
  const Body& facts = bodyOf(body);
  const glm::dvec3 radiiM = facts.ellipsoid.radiiM;
  Dice dice(facts.nature.seed);
  wgsl::Recipe recipe;
  recipe.seed = static_cast<std::uint32_t>(dice.bits());
  recipe.unitM = single(radiiM.x / wgsl::PLACE_RADIUS);
  recipe.squeeze = radiiM.x * radiiM.x / (radiiM * radiiM);
  recipe.isWhole = isWhollyInvented(body) ? 1 : 0;
  recipe.isGiant = facts.nature.isGiant ? 1 : 0;
  const Drivers drivers = driversOf(facts);
  setColors(facts, dice, recipe);
  setLandforms(body, drivers, dice, recipe);
  setClimate(facts, drivers, dice, recipe);
  recipe.valleyM = single(drivers.hasRain && recipe.isWhole != 0 ? radiiM.x / 260 : 0);
  return recipe;
}

glm::ivec3 placeOf(const Datum& datum, const glm::dvec3& direction) {
  return glm::round(groundPointM(datum, direction, 0) * (wgsl::PLACE_RADIUS / datum.ellipsoid.radiiM.x));
}

}  // namespace farside
