#include "cosmos/rings.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "bodies/sky_geometry.h"

namespace farside::test {
namespace {

RingBand saturnsBandAt(double radiusKm) {
  const auto bands = ringsOf(idOf("saturn"));
  const auto band = std::ranges::upper_bound(bands, 1000 * radiusKm, {}, &RingBand::outerM);
  return band != bands.end() && band->innerM <= 1000 * radiusKm ? *band : RingBand();
}

TEST(Rings, RunOutwardsWithoutOverlap) {
  std::set<std::string> ringed;
  for (BodyId id = 0; id < solarBodies().size(); ++id) {
    double edgeM = bodyOf(id).ellipsoid.radiiM.x;
    for (const RingBand& band : ringsOf(id)) {
      ringed.insert(bodyOf(id).address);
      ASSERT_TRUE(edgeM <= band.innerM && band.innerM < band.outerM) << band.innerM;
      ASSERT_GT(band.opticalDepth, 0);
      ASSERT_TRUE(band.albedo.b > 0 && band.albedo.r < 0.8) << band.innerM;
      edgeM = band.outerM;
    }
  }
  EXPECT_EQ(ringed, (std::set<std::string>{"chariklo", "chiron", "haumea", "jupiter", "neptune", "quaoar", "saturn",
                                           "uranus"}));
  EXPECT_GT(ringsOf(idOf("saturn")).size(), 250);
  EXPECT_EQ(ringsOf(idOf("uranus")).size(), 13);
}

TEST(Rings, HaveSaturnsZones) {
  const RingBand c = saturnsBandAt(82'000);
  const RingBand b = saturnsBandAt(108'000);
  EXPECT_NEAR(c.opticalDepth, 0.1, 0.04);
  EXPECT_GT(b.opticalDepth, 3);
  EXPECT_NEAR(saturnsBandAt(119'000).opticalDepth, 0.1, 0.04);
  EXPECT_NEAR(saturnsBandAt(130'000).opticalDepth, 0.5, 0.1);
  EXPECT_NEAR(b.albedo.g, 0.55, 0.05);
  EXPECT_LT(c.albedo.g, b.albedo.g / 2);
  EXPECT_LT(c.albedo.r / c.albedo.b, b.albedo.r / b.albedo.b);
}

TEST(Rings, HaveGapsWhereTheirMoonsRun) {
  for (const char* moon : {"pan", "daphnis"}) {
    const glm::dvec3 placeKm = localOffsetM(idOf(moon), idOf("saturn"), midnightOf("2027-03-20")) / 1000.0;
    EXPECT_EQ(saturnsBandAt(glm::length(placeKm)).opticalDepth, 0) << moon;
    EXPECT_GT(saturnsBandAt(glm::length(placeKm) + 200).opticalDepth, 0.3) << moon;
    EXPECT_NEAR(placeKm.z, 0, 15) << moon;
  }
}

TEST(Rings, TurnEdgeOnToTheSunAtTheirEquinoxes) {
  const struct {
    const char* name;
    const char* date;
  } equinoxes[] = {{"saturn", "2009-08-11"}, {"saturn", "2025-05-06"}, {"uranus", "2007-12-07"}};
  for (const auto& [name, date] : equinoxes) {
    EXPECT_NEAR(degreesBetween(localOffsetM(kSun, idOf(name), midnightOf(date)), {0, 0, 1}), 90, 0.03) << date;
  }
}

TEST(Rings, AreAsOpenAsOccultationsFoundThem) {
  const auto openingDeg = [](const char* name, const char* date) {
    return std::abs(90 - degreesBetween(localOffsetM(kEarth, idOf(name), midnightOf(date)), {0, 0, 1}));
  };
  EXPECT_NEAR(openingDeg("chariklo", "2013-06-03"), 33.8, 1);
  EXPECT_NEAR(openingDeg("haumea", "2017-01-21"), 13.8, 1);
  EXPECT_NEAR(openingDeg("quaoar", "2022-08-09"), 20, 2);
}

}  // namespace
}  // namespace farside::test
