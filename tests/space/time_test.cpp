#include <gtest/gtest.h>

#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/units.h"
#include "space/ellipsoid.h"
#include "space/lens.h"
#include "space/sun.h"
#include "support/fixtures.h"

namespace farside {
namespace {

Instant at(std::string_view text) { return parseInstant(text).value_or(Instant{NAN}); }

double declinationDeg(std::string_view instant) {
  return degreesFromRadians(std::asin(glm::normalize(sunInEarthFrameM(at(instant))).z));
}

TEST(Instant, ReadsTheFormsThatPeopleWrite) {
  // 1e9 seconds of Unix time, whose count reached 946,728,000 at the epoch.
  for (const char* text : {"2001-09-09T01:46:40Z", "2001-09-09 10:46:40+09:00", "2001-09-08t20:16:40.000-0530"}) {
    EXPECT_EQ(at(text).utcS, 1e9 - 946'728'000) << text;
  }
  EXPECT_EQ(at("2000-01-01T12:00:00.25Z").utcS, 0.25);
  EXPECT_EQ(parseDate("2000-03-01").value_or(Instant{}).utcS, 60 * kSecondsPerDay);
}

TEST(Instant, RefusesWhatIsNotOneMoment) {
  for (const char* text : {"", "2027-01-04", "2027-01-04T18:00:00", "2027-02-29T00:00Z", "2100-02-29T00:00Z",
                           "2027-13-01T00:00Z", "2027-01-04T25:00Z", "2027-01-04T18:00Z later"}) {
    EXPECT_FALSE(parseInstant(text)) << text;
  }
}

TEST(Instant, RoundTripsThroughText) {
  EXPECT_EQ(formatInstant(at("1969-07-20T20:17:40Z")), "1969-07-20T20:17:40.000Z");
  EXPECT_EQ(formatInstant(at("1999-12-31T23:59:59.9996Z")), "2000-01-01T00:00:00.000Z");
  test::Random random(1);
  for (int i = 0; i < 500; ++i) {
    const Instant instant{random.between(-3e10, 3e10)};
    ASSERT_NEAR(at(formatInstant(instant)).utcS, instant.utcS, 0.00051);
  }
}

// The US Naval Observatory's table of the Earth's seasons and apsides.
TEST(Sun, MatchesThePublishedSeasonsOf2024) {
  EXPECT_NEAR(declinationDeg("2024-03-20T03:06Z"), 0, 0.01);
  EXPECT_NEAR(declinationDeg("2024-06-20T20:51Z"), 23.438, 0.01);
  EXPECT_NEAR(declinationDeg("2024-09-22T12:44Z"), 0, 0.01);
  EXPECT_NEAR(glm::length(sunInEarthFrameM(at("2024-01-03T00:39Z"))) / kMetresPerAu, 0.983307, 1e-4);
  EXPECT_NEAR(glm::length(sunInEarthFrameM(at("2024-07-05T05:06Z"))) / kMetresPerAu, 1.016725, 1e-4);
}

TEST(Sun, MatchesAnEphemeris) {
  const std::filesystem::path file = test::sharedFile("checks/cases/ephemeris.json");
  SKIP_WITHOUT(file);
  int checked = 0;
  for (const nlohmann::json& row : nlohmann::json::parse(std::ifstream(file))) {
    if (row["name"] != "sun") continue;
    ++checked;
    const glm::dvec3 sunM = sunInEarthFrameM(at(row["time"].get<std::string>()));
    if (row.contains("icrf_m")) {
      const std::array<double, 3> icrfM = row["icrf_m"];
      EXPECT_NEAR(glm::length(sunM) / std::hypot(icrfM[0], icrfM[1], icrfM[2]), 1, 1e-4);
    } else {
      const glm::dmat3 axes = enuAxesAt(geodeticFromLocation({row["at"][0], row["at"][1]}));
      const glm::dvec3 expected =
          axes * enuDirection(radiansFromDegrees(row["azimuth_deg"]), radiansFromDegrees(row["altitude_deg"]));
      EXPECT_LT(degreesFromRadians(glm::distance(glm::normalize(sunM), expected)), 0.015) << row;
    }
  }
  EXPECT_GT(checked, 0);
}

TEST(SolarHour, NoonFollowsTheEquationOfTime) {
  const auto noonLateS = [](const char* noonUtc, double longitudeDeg) {
    return instantAtSolarHour(12, radiansFromDegrees(longitudeDeg), at(noonUtc)).utcS - at(noonUtc).utcS;
  };
  EXPECT_NEAR(noonLateS("2024-02-11T12:00Z", 0), 14 * 60 + 12, 6);
  EXPECT_NEAR(noonLateS("2024-11-03T12:00Z", 0), -(16 * 60 + 26), 6);
  EXPECT_NEAR(noonLateS("2024-11-03T12:00Z", 135), -(16 * 60 + 26) - 9 * 3600, 6);
}

}  // namespace
}  // namespace farside
