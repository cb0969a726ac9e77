#include "cosmos/galaxy.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "cosmos/ephemeris.h"
#include "cosmos/photometry.h"
#include "cosmos/system_maker.h"
#include "farside/error.h"
#include "farside/sky.h"
#include "scene/camera.h"
#include "scene/seen_body.h"
#include "support/fixtures.h"
#include "ui/fly_camera.h"

namespace farside::test {
namespace {

constexpr double kMetresPerLightYear = 9.4607304725808e15;

std::vector<BodyId> generatedBodies(std::size_t systems) {
  std::vector<BodyId> all;
  for (const BodyId star : nearestStars(0, {}, {}, systems)) {
    for (BodyId id = star; star != kSun && indexOf(id) < systemOf(star).bodies.size(); ++id) all.push_back(id);
  }
  return all;
}

TEST(Galaxy, DarwinRadauGivesThePlanetsTheirFlattening) {
  // The published hours of each one's interior to turn, and its moment of inertia.
  for (const auto& [name, hours, inertia] : {std::tuple("earth", 23.934, 0.3307),
                                             {"jupiter", 9.925, 0.254},
                                             {"saturn", 10.656, 0.21},
                                             {"neptune", 16.11, 0.23}}) {
    const Body& body = bodyOf(bodyNamed(name));
    const glm::dvec3 radiiM = body.ellipsoid.radiiM;
    EXPECT_NEAR(flatteningOf(body.massKg, radiiM.x, 3600 * hours, inertia) / (1 - radiiM.z / radiiM.x), 1, 0.05)
        << name;
  }
}

TEST(Galaxy, RealStarsAreAtTheirDistancesAndSizes) {
  const auto lightYearsTo = [](const char* name) {
    return glm::length(poseOf(bodyNamed(name), {}).origin - UniversePosition()) / kMetresPerLightYear;
  };
  EXPECT_NEAR(lightYearsTo("Proxima"), 4.25, 0.05);
  EXPECT_NEAR(lightYearsTo("alpha Cen"), 4.37, 0.06);
  EXPECT_NEAR(lightYearsTo("sirius"), 8.6, 0.1);
  // Sirius has 1.71 times the Sun's radius, and 23 times its visible light.
  EXPECT_NEAR(bodyOf(bodyNamed("sirius")).ellipsoid.radiiM.x / bodyOf(kSun).ellipsoid.radiiM.x, 1.71, 0.2);
  EXPECT_NEAR(bodyOf(bodyNamed("sirius")).luminosity.g, 23, 2);
}

// Users keep addresses, so these must never change.
TEST(Galaxy, AnAddressAlwaysMeansTheSameWorld) {
  const std::tuple<const char*, const char*, double, Liquid> worlds[] = {
      {"g:w-0.2", "Lalande 21185.2", 5487.72e3, Liquid::Water},
      {"g:3-0.1.4", "Sirius.1.4", 2922.13e3, Liquid::None},
      {"g:3-0.7", "Sirius.7", 6252.83e3, Liquid::Hydrocarbon},
      {"g:1c-2.1", "g:1c-2.1", 6415.25e3, Liquid::Water}};
  for (const auto& [address, name, radiusM, liquid] : worlds) {
    const Body& body = bodyOf(bodyNamed(address));
    EXPECT_EQ(body.name, name);
    EXPECT_NEAR(body.ellipsoid.radiiM.x, radiusM, 10) << address;
    EXPECT_EQ(body.nature.liquid, liquid) << address;
  }
}

TEST(Galaxy, ASystemDoesNotDependOnWhatWasVisitedBefore) {
  const BodyId star = bodyNamed("g:1c-2");
  generatedBodies(20);
  const FieldStar field = starsAround(0, systemOf(star).star.positionPc, 0).at(2);
  const StarSystem again = makeSystem(field, "g:1c-2", 99 * kMostBodies);
  ASSERT_EQ(again.bodies.size(), systemOf(star).bodies.size());
  EXPECT_EQ(again.airs, systemOf(star).airs);
  for (std::uint32_t index = 0; index < again.bodies.size(); ++index) {
    const auto factsOf = [](const Body& it) {
      return std::tuple(it.address, it.massKg, it.ellipsoid.radiiM.z, it.orbitalPeriodS, it.nature.seed);
    };
    EXPECT_EQ(factsOf(again.bodies[index]), factsOf(bodyOf(star + index)));
  }
}

TEST(Galaxy, AddressesAreFoundAgainAndBadOnesAreNot) {
  for (const BodyId id : generatedBodies(12)) EXPECT_EQ(findBody(bodyOf(id).address), id);
  EXPECT_EQ(addressOf(" G:W-0.2 "), "g:w-0.2");
  EXPECT_EQ(addressOf("Lalande 21185.2"), "g:w-0.2");
  EXPECT_EQ(addressOf("sirius.1", 7), "g7:3-0.1");
  EXPECT_EQ(addressOf("g0:3-0.1", 7), "g:3-0.1");
  EXPECT_EQ(addressOf("mars", 7), "mars");
  EXPECT_NE(bodyOf(bodyNamed("g7:3-0.1")).massKg, bodyOf(bodyNamed("g:3-0.1")).massKg);
  for (const char* bad : {"g:", "g:-", "g:w", "g:w-99", "g:w-0.", "g:w-0.99", "g:0w-0", "w-0", "gx:w-0",
                          "g:zzzzzzzzzzzzzzzz-0", "g99999999999:w-0", "g:w-99999999999999999999", "g:earth", "."}) {
    EXPECT_EQ(findBody(bad), std::nullopt) << bad;
  }
}

TEST(Galaxy, StarsHaveTheDensityAndClassesOfTheDisc) {
  const auto around = [](const glm::dvec3& galacticPc) { return starsAround(3, galacticPc * galacticFromIcrf(), 6); };
  const std::vector<FieldStar> stars = around({0, 300, 0});
  const double volumePc3 = std::pow(13 * kCellPc, 3);
  EXPECT_NEAR(stars.size() / volumePc3, 0.1, 0.006);
  const auto dwarfs = std::ranges::count_if(stars, [](const FieldStar& it) { return massOf(it) < 0.45; });
  EXPECT_NEAR(dwarfs / static_cast<double>(stars.size()), 0.76, 0.03);
  EXPECT_NEAR(around({0, 0, 300}).size() / volumePc3, 0.1 / std::numbers::e, 0.003);
  EXPECT_NEAR(around({2600, 0, 0}).size() / volumePc3, 0.1 * std::numbers::e, 0.015);
}

TEST(Galaxy, EveryBodyIsPhysical) {
  std::set<Liquid> liquids;
  for (const BodyId id : generatedBodies(80)) {
    const Body& body = bodyOf(id);
    if (isStar(id)) continue;
    SCOPED_TRACE(body.address);
    const glm::dvec3 radiiM = body.ellipsoid.radiiM;
    EXPECT_EQ(body.isIrregular, std::cbrt(radiiM.x * radiiM.y * radiiM.z) < 200e3);
    EXPECT_GT(radiiM.z / radiiM.x, body.isIrregular ? 0.4 : 0.84);
    EXPECT_GE(body.rotationPeriodS, 2.2 * 3600);
    EXPECT_LT(std::max({surfaceAlbedo(body).r, surfaceAlbedo(body).g, surfaceAlbedo(body).b}), 1);
    const Body& parent = bodyOf(*body.parent);
    const double distanceM = glm::length(poseOf(id, {1e9}).origin - poseOf(*body.parent, {1e9}).origin);
    EXPECT_GT(distanceM, parent.ellipsoid.radiiM.x + radiiM.x);
    const double keplerS = 2 * kPi * std::sqrt(std::pow(distanceM, 3) / (kGravitation * parent.massKg));
    EXPECT_NEAR(keplerS / body.orbitalPeriodS, 1, 0.35);
    double outerM = radiiM.x;
    for (const RingBand& band : ringsOf(id)) EXPECT_GE(band.innerM, std::exchange(outerM, band.outerM));
    if (body.nature.liquid == Liquid::Water) {
      EXPECT_NE(airOf(id), nullptr);
      EXPECT_NEAR(body.nature.temperatureK, 306, 70);
    }
    liquids.insert(body.nature.liquid);
  }
  EXPECT_EQ(liquids.size(), 4U);
}

TEST(Galaxy, TheSunIsAStarInAnotherSky) {
  const Star& home = systemOf(bodyNamed("sirius")).star;
  const std::vector<Star> sky = skyAround(0, home);
  const auto sun = std::ranges::find(sky, -home.positionPc, &Star::positionPc);
  ASSERT_NE(sun, sky.end());
  // Its absolute magnitude is 4.83, and Sirius is 2.64 pc away.
  EXPECT_NEAR(-2.5 * std::log10(sun->illuminanceLux.g / 2.54e-6), 4.83 + 5 * std::log10(0.264), 0.1);
  EXPECT_FALSE(std::ranges::contains(sky, glm::vec3(0), &Star::positionPc));
}

TEST(Galaxy, ListsTheNearestSystemsByTheirTraits) {
  const std::vector<BodyFacts> ringed = listBodies({"sirius", 30, {"ringed", "giant"}});
  ASSERT_GT(ringed.size(), 5U);
  EXPECT_TRUE(std::ranges::is_sorted(ringed, {}, &BodyFacts::distanceLy));
  EXPECT_TRUE(std::ranges::all_of(ringed, &BodyFacts::hasRings));
  EXPECT_TRUE(std::ranges::contains(ringed, "saturn", &BodyFacts::address));
  EXPECT_EQ(listBodies({"g5:3-0.1", 1}).at(0).address, "g5:3-0");
  EXPECT_THROW(listBodies({"sun", 8, {"wet"}}), UsageError);
  EXPECT_THROW(listBodies({"sun", 1'000'000}), UsageError);
}

TEST(Galaxy, TheCameraFliesToAnotherStarWithNoJump) {
  const UniversePosition goal = poseOf(bodyNamed("sirius"), {}).origin;
  View view{.at = {0, 0, 1e9}};
  Stage stage;
  double leftM = INFINITY;
  for (int step = 0; step < 2000 && leftM > 1e11; ++step) {
    stage.set(view);
    const double nowM = glm::length(goal - stage.camera.origin);
    ASSERT_LT(nowM, leftM + 1e3);
    ASSERT_TRUE(step == 0 || nowM > 0.5 * leftM) << step;
    leftM = nowM;
    const glm::dvec3 towards = (goal - stage.camera.origin) * stage.pose(stage.viewBody).axes;
    view = fly(viewTowards(view, towards, datumOf(stage.viewBody)), {.forward = 1}, 0.1, leftM);
  }
  EXPECT_LE(leftM, 1e11);
  std::vector<SeenBody> seen;
  findSeenBodies(stage, lensOf(view), seen);
  EXPECT_TRUE(std::ranges::contains(seen, bodyNamed("sirius"), &SeenBody::id));
}

}  // namespace
}  // namespace farside::test
