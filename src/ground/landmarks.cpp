#include "ground/landmarks.h"

#include <algorithm>
#include <cmath>

#include "core/platform.h"
#include "cosmos/asset_table.h"
#include "cosmos/dice.h"
#include "ground/recipe.h"

namespace farside {
namespace {

/// In radii, as landmarks.wgsl shapes them.
constexpr double kEjectaReach = 2.2;
constexpr double kRayReach = 14;
constexpr double kMountainReach = 1.6;

/// The catalogue has no ages. These are the best known of the Moon's young craters, and of Mars's filled ones.
constexpr std::pair<std::string_view, double> kAges[] = {
    {"Tycho", 0.02},  {"Copernicus", 0.1},  {"Aristarchus", 0.03}, {"Kepler", 0.1},    {"Giordano Bruno", 0},
    {"Proclus", 0.1}, {"Theophilus", 0.15}, {"Shackleton", 0},     {"Langrenus", 0.2}, {"Eratosthenes", 0.2},
    {"Jezero", 0.6},  {"Gale", 0.35},       {"Gusev", 0.75},       {"Victoria", 0.2}};

wgsl::Landmark crater(const glm::ivec3& centre, double radiusM, double age, double rays = 0) {
  return {.centre = centre,
          .kind = wgsl::CRATER,
          .reachM = static_cast<float>(radiusM * (rays > 0 ? kRayReach : kEjectaReach)),
          .radiiM = glm::dvec2(radiusM),
          .age = static_cast<float>(age),
          .rays = static_cast<float>(rays)};
}

wgsl::Landmark mountain(const glm::ivec3& centre, std::uint32_t kind, double radiusM, double heightM) {
  return {.centre = centre,
          .kind = kind,
          .reachM = static_cast<float>(radiusM * kMountainReach),
          .radiiM = glm::dvec2(radiusM),
          .heightsM = glm::dvec2(heightM)};
}

/// A shield rises at about 4°, as far as the crust can bear it. Olympus Mons is at both limits.
wgsl::Landmark shield(const glm::ivec3& centre, double radiusM, const Body& body) {
  return mountain(centre, wgsl::SHIELD, radiusM, std::min({0.07 * radiusM, 8e4 / gravityMPerS2(body), 22e3}));
}

void addCatalogued(BodyId id, std::vector<wgsl::Landmark>& all) {
  const Body& body = bodyOf(id);
  AssetTable table(assetFile("places/features.csv.gz"), "name,body,latitude_deg,longitude_deg,size_km,form");
  while (table.nextRow()) {
    const std::string name(table.text());
    if (table.text() != body.address) continue;
    const Location at{table.number(), table.number()};
    const glm::ivec3 centre = placeOf(datumOf(id), upAt(geodeticFromLocation(at)));
    const double radiusM = std::min(500 * table.number(), 0.4 * body.ellipsoid.radiiM.z);
    if (radiusM == 0) continue;
    if (table.takes("crater")) {
      const auto* known = std::ranges::find(kAges, name, &std::pair<std::string_view, double>::first);
      // Large craters are mostly old.
      const double age = Dice(seedFromText(name)).between(0.1, 0.5) + 0.4 * glm::smoothstep(5e3, 8e4, radiusM);
      all.push_back(crater(centre, radiusM, known != std::end(kAges) ? known->second : age));
    } else if (table.takes("plain")) {
      all.push_back(mountain(centre, wgsl::PLAIN, 1.5 * radiusM, 0));
    } else if (table.takes("mountain")) {
      const bool isVolcano = body.address == "mars" && radiusM > 5e4;
      const double heightM = std::min({0.27 * radiusM, 1800 + 0.07 * radiusM, 7000.0});
      all.push_back(isVolcano ? shield(centre, radiusM, body) : mountain(centre, wgsl::MASSIF, radiusM, heightM));
    }
  }
}

void addSeeded(BodyId id, const wgsl::Recipe& recipe, std::vector<wgsl::Landmark>& all) {
  const Body& body = bodyOf(id);
  const double radiusM = body.ellipsoid.radiiM.x;
  Dice dice(hashCombine(body.nature.seed, 1));
  const auto somewhere = [&] { return placeOf(datumOf(id), dice.direction()); };
  // The ladder's own largest are about a fifteenth of the radius.
  for (int rank = 1; rank < 24 * recipe.craters; ++rank) {
    const glm::ivec3 centre = somewhere();
    const double basinM = radiusM * dice.between(0.24, 0.33) / std::sqrt(rank);
    all.push_back(crater(centre, basinM, dice.between(0.35, 0.85)));
  }
  for (int rank = 1; rank < 16 * recipe.craters && body.nature.airKgPerM2 == 0; ++rank) {
    const glm::ivec3 centre = somewhere();
    all.push_back(crater(centre, radiusM * 0.03 / std::sqrt(rank), 0.03, dice.between(0.5, 1)));
  }
  for (int count = recipe.cones > 0.05 ? dice.whole(3, recipe.plateCount > 0 ? 14 : 7) : 0; count > 0; --count) {
    const glm::ivec3 centre = somewhere();
    all.push_back(shield(centre, radiusM * dice.scaled(0.012, recipe.plateCount > 0 ? 0.03 : 0.09), body));
  }
}

}  // namespace

std::vector<wgsl::Landmark> landmarksOf(BodyId body, const wgsl::Recipe& recipe) {
  std::vector<wgsl::Landmark> all;
  if (!isGenerated(body) && body != kEarth) addCatalogued(body, all);
  if (recipe.isWhole != 0 && recipe.isGiant == 0) addSeeded(body, recipe, all);
  std::ranges::stable_sort(all, std::greater(), [](const wgsl::Landmark& it) { return it.radiiM.x; });
  return all;
}

}  // namespace farside
