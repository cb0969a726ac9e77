#include <gtest/gtest.h>

#include "bodies/sky_geometry.h"
#include "cosmos/solar_system.h"
#include "support/fixtures.h"

namespace farside::test {
namespace {

double longitudeDegOf(const glm::dvec3& vector) { return degreesFromRadians(std::atan2(vector.y, vector.x)); }

TEST(Spin, MatchesTheIauFramesOfSpice) {
  const struct {
    const char* name;
    glm::dvec3 meridian, pole;
  } cases[] = {
      {"moon", {0.816805, -0.528019, -0.232433}, {0.017886, -0.379521, 0.925010}},
      {"mercury", {-0.887453, 0.361650, 0.285722}, {0.091309, -0.469682, 0.878101}},
      {"venus", {-0.947171, -0.302050, -0.107861}, {0.018691, -0.387709, 0.921592}},
      {"mars", {-0.587768, -0.804901, -0.081630}, {0.446119, -0.406628, 0.797265}},
      {"jupiter", {0.958887, 0.249829, 0.134616}, {-0.014594, -0.430316, 0.902560}},
      {"neptune", {-0.919178, -0.118181, 0.375692}, {0.360436, -0.636897, 0.681504}},
      {"pluto", {-0.728492, -0.684203, -0.034134}, {-0.677968, 0.727210, -0.107357}},
      {"vesta", {0.882555, 0.250161, -0.398140}, {0.466256, -0.575142, 0.672173}},
  };
  for (const auto& [name, meridian, pole] : cases) {
    const glm::dmat3 axes = poseOf(idOf(name), midnightOf("2027-03-20")).axes;
    EXPECT_LT(degreesBetween(axes[0], meridian), 5e-4) << name;
    EXPECT_LT(degreesBetween(axes[2], pole), 5e-4) << name;
  }
}

TEST(Spin, KeepsLockedMoonsFacingTheirParents) {
  Random random(5);
  int lockedCount = 0;
  for (BodyId id = 0; id < solarBodies().size(); ++id) {
    const Motion& motion = solarSystem().motions[id];
    if (!std::holds_alternative<LockedSpin>(motion.spin)) continue;
    ++lockedCount;
    // An eccentric orbit rocks the parent to and fro by twice the eccentricity.
    const double librationDeg = degreesFromRadians(2.01 * std::get<KeplerOrbit>(motion.orbit).eccentricity) + 1e-6;
    for (int trial = 0; trial < 20; ++trial) {
      const glm::dvec3 parentM = localOffsetM(*bodyOf(id).parent, id, {random.between(-1e12, 1e12)});
      ASSERT_LT(degreesBetween(parentM, {1, 0, 0}), librationDeg) << bodyOf(id).address;
    }
  }
  EXPECT_GT(lockedCount, 50);
}

TEST(Spin, LeadsAProgradeMoonWithItsWesternSide) {
  for (const auto& [name, leadingDeg] : {std::pair{"iapetus", -90}, {"io", -90}, {"triton", 90}, {"ariel", 90}}) {
    const BodyId moon = idOf(name);
    const glm::dvec3 stepM = fromParentM(moon, {8e8 + 1}) - fromParentM(moon, {8e8});
    EXPECT_NEAR(longitudeDegOf(glm::transpose(poseOf(moon, {8e8}).axes) * stepM), leadingDeg, 4) << name;
  }
}

TEST(Spin, KeepsTheMoonAndPlutoFacingTheirPartners) {
  Random random(6);
  for (int trial = 0; trial < 300; ++trial) {
    const Instant instant{random.between(-1e12, 1e12)};
    ASSERT_NEAR(longitudeDegOf(localOffsetM(kEarth, kMoon, instant)), 0, 10);
    ASSERT_LT(degreesBetween(localOffsetM(idOf("charon"), idOf("pluto"), instant), {1, 0, 0}), 0.001);
  }
}

// Meeus, Astronomical Algorithms, example 53.a.
TEST(Spin, LibratesTheMoon) {
  const glm::dvec3 earth = glm::normalize(localOffsetM(kEarth, kMoon, at("1992-04-11T23:59:01Z")));
  EXPECT_NEAR(longitudeDegOf(earth), -1.23, 0.03);
  EXPECT_NEAR(degreesFromRadians(std::asin(earth.z)), 4.20, 0.03);
}

TEST(Sundial, FollowsTheEquationOfTime) {
  const auto noonErrorS = [](const char* noon) {
    return instantAtSolarHour(kEarth, 12, 0, {at(noon).utcS + 30'000}).utcS - at(noon).utcS;
  };
  EXPECT_NEAR(noonErrorS("2027-11-03T11:43:33Z"), 0, 5);
  EXPECT_NEAR(noonErrorS("2027-02-11T12:14:12Z"), 0, 5);
}

// NASA's worked example of Mars24 for Spirit's landing site, at true midnight.
TEST(Sundial, KeepsMartianTime) {
  const Instant midnight = at("2004-01-03T13:46:31Z");
  EXPECT_NEAR(instantAtSolarHour(idOf("mars"), 0, radiansFromDegrees(-184.702), midnight).utcS, midnight.utcS, 20);
}

TEST(Sundial, FindsTheNearestSuchHourOnEveryBody) {
  Random random(7);
  for (BodyId id = kSun + 1; id < solarBodies().size(); ++id) {
    const Body& body = bodyOf(id);
    SCOPED_TRACE(body.address);
    const bool isSlow = id == idOf("mercury") || id == idOf("venus");
    const double halfDayS = (id == idOf("mercury") ? 1.51 : 0.56) * std::abs(body.rotationPeriodS);
    for (int trial = 0; trial < (isSlow ? 100 : 2); ++trial) {
      const double hour = random.between(0, 24);
      const double longitudeDeg = random.between(-180, 180);
      const Instant near{random.between(0, 1e9)};
      const Instant found = instantAtSolarHour(id, hour, radiansFromDegrees(longitudeDeg), near);
      const double westDeg = longitudeDeg - longitudeDegOf(localOffsetM(kSun, id, found));
      EXPECT_NEAR(std::remainder(std::copysign(1.0, body.rotationPeriodS) * westDeg / 15 + 12 - hour, 24), 0, 1e-6);
      EXPECT_LT(std::abs(found.utcS - near.utcS), halfDayS);
    }
  }
}

TEST(Sundial, HasTheSunClimbInTheMorningWhicheverWayTheBodyTurns) {
  for (const char* name : {"earth", "moon", "venus", "uranus", "triton", "pluto"}) {
    const BodyId body = idOf(name);
    const Instant morning = instantAtSolarHour(body, 9, 0, midnightOf("2010-03-20"));
    const auto height = [&](double laterS) {
      return glm::normalize(localOffsetM(kSun, body, {morning.utcS + laterS})).x;
    };
    EXPECT_GT(height(0), 0) << name;
    EXPECT_GT(height(60), height(0)) << name;
  }
  EXPECT_EQ(instantAtSolarHour(kSun, 9, 0, {123}).utcS, 123);
}

}  // namespace
}  // namespace farside::test
