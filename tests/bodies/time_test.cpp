#include <gtest/gtest.h>

#include "bodies/sky_geometry.h"
#include "space/earth_orientation.h"
#include "space/time_scales.h"
#include "support/fixtures.h"

namespace farside::test {
namespace {

TEST(TimeScales, CountLeapSeconds) {
  EXPECT_DOUBLE_EQ(terrestrialLessUtcS(at("1972-01-01T00:00:00Z")), 42.184);
  EXPECT_DOUBLE_EQ(terrestrialLessUtcS(at("2000-01-01T12:00:00Z")), 64.184);
  EXPECT_DOUBLE_EQ(terrestrialLessUtcS(at("2016-12-31T23:59:59Z")), 68.184);
  EXPECT_DOUBLE_EQ(terrestrialLessUtcS(at("2017-01-01T00:00:00Z")), 69.184);
  EXPECT_DOUBLE_EQ(terrestrialLessUtcS(at("2049-01-01T00:00:00Z")), 69.184);
}

TEST(TimeScales, FollowTheEarthsSlowingOutsideUtc) {
  EXPECT_NEAR(terrestrialLessUtcS(at("1969-07-20T20:17:40Z")), 39.7, 0.5);
  EXPECT_NEAR(terrestrialLessUtcS(at("1919-05-29T13:08:00Z")), 21, 0.7);
  EXPECT_NEAR(terrestrialLessUtcS({-20 * kSecondsPerCentury}), 10'580, 100);
  EXPECT_NEAR(terrestrialLessUtcS({10 * kSecondsPerCentury}), 4435, 100);
}

TEST(TimeScales, NeverJumpByMoreThanALeapSecond) {
  constexpr double kStepS = 7 * kSecondsPerDay;
  double worstS = 0;
  for (int step = -150'000; step < 10'000; ++step) {
    const double changeS = terrestrialLessUtcS({(step + 1) * kStepS}) - terrestrialLessUtcS({step * kStepS});
    worstS = std::max(worstS, std::abs(changeS));
  }
  EXPECT_NEAR(worstS, 1, 1e-9);
}

TEST(EarthOrientation, MatchesErfa) {
  const struct {
    const char* date;
    glm::dvec3 greenwich, pole;
  } cases[] = {
      {"1910-04-20", {-0.880009437, -0.474893322, -0.007728146}, {-0.008747218, -0.000063628, 0.999961740}},
      {"2027-03-20", {-0.998583607, 0.053138467, 0.002661276}, {0.002666547, 0.000028294, 0.999996444}},
  };
  for (const auto& [date, greenwich, pole] : cases) {
    const glm::dmat3 axes = icrfFromEarth(midnightOf(date));
    EXPECT_LT(degreesBetween(axes[0], greenwich), 0.05 * kArcsecondDeg) << date;
    EXPECT_LT(degreesBetween(axes[2], pole), 0.05 * kArcsecondDeg) << date;
  }
}

TEST(EarthOrientation, PutsThePoleNearVegaHalfAPrecessionAway) {
  const glm::dvec3 vega(0.1251, -0.7694, 0.6264);
  EXPECT_LT(degreesBetween(icrfFromEarth({120 * kSecondsPerCentury})[2], vega), 7);
}

// Meeus, Astronomical Algorithms, example 12.b.
TEST(EarthOrientation, TurnsTemeByMeanSiderealTime) {
  const glm::dvec3 equinox = earthFromTeme(at("1987-04-10T19:21:00Z"))[0];
  EXPECT_NEAR(degreesFromRadians(std::atan2(-equinox.y, equinox.x)), 128.7378734, 1e-6);
}

}  // namespace
}  // namespace farside::test
