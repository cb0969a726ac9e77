#include <algorithm>
#include <cmath>

#include "cli/cli.h"

namespace farside::test {
namespace {

constexpr const char* kEpoch = "--time=2026-08-23T00:00Z";

/// Made-up orbits: a station, one that has a body's name, one that has fallen, and a record with a bad field.
constexpr const char* kCatalogue =
    "OBJECT_NAME,OBJECT_ID,EPOCH,MEAN_MOTION,ECCENTRICITY,INCLINATION,RA_OF_ASC_NODE,ARG_OF_PERICENTER,MEAN_ANOMALY,"
    "NORAD_CAT_ID,BSTAR\n"
    "ISS (ZARYA),1998-067A,2026-08-23T00:00:00,15.5,0.0002,51.6,150,0,0,25544,0.0001\n"
    "TERRA,1999-068A,2026-08-23T00:00:00,14.6,0.0002,98,10,0,0,25994,0.0001\n"
    "FALLEN,2020-001A,2026-01-01T00:00:00,16.4,0.0002,53,10,0,0,90001,0.01\n"
    "BROKEN,2020-002A,2026-08-23T00:00:00,fast,0.0002,53,10,0,0,90002,0\n";

double lengthOf(const json& vector) {
  return std::hypot(vector[0].get<double>(), vector[1].get<double>(), vector[2].get<double>());
}

TEST_F(Cli, WhereFindsBodiesAndStarsFromAnyBody) {
  const json moon = answer(run({"where", "Moon", kEpoch, "--json"}));
  const json earth = answer(run({"where", "earth", "--body=moon", kEpoch, "--json"}));
  EXPECT_NEAR(lengthOf(moon["icrf_m"]), 3.85e8, 0.3e8);
  EXPECT_EQ(earth["icrf_m"][0], -moon["icrf_m"][0].get<double>());
  EXPECT_FALSE(moon.contains("azimuth_deg"));

  const json polaris = answer(run({"where", "Polaris", "--at=40,-100,0", kEpoch, "--json"}));
  EXPECT_NEAR(polaris["altitude_deg"], 40, 0.7);
  EXPECT_NEAR(answer(run({"where", "sun", "--body=mars", "--at=0,77,0", "--time=18", "--json"}))["altitude_deg"], 0,
              0.01);
  EXPECT_THAT(run({"where", "sirius"}).out, HasSubstr("declination -16.7"));
  expectRefusal(run({"where", "25544"}), 2, {"25544", "catalogue"});
}

TEST_F(Cli, BodiesListsTheTable) {
  const json bodies = answer(run({"bodies", "--json"}));
  const auto count = [&](const char* kind) {
    return std::ranges::count_if(bodies, [&](const json& body) { return body["kind"] == kind; });
  };
  EXPECT_GE(bodies.size(), 129);
  EXPECT_GE(count("moon"), 60);
  EXPECT_GE(count("asteroid") + count("comet"), 50);
  EXPECT_THAT(run({"bodies"}).out, testing::ContainsRegex("io +moon +jupiter +18[0-9][0-9]"));
}

TEST_F(Cli, WhereFindsSatellitesAndSaysWhatIsWrongWithThem) {
  folder.write("sats.csv", kCatalogue);
  const Ran terra = run({"where", "terra", "sats.csv", kEpoch, "--json"});
  EXPECT_EQ(terra.exitCode, 0);
  EXPECT_THAT(terra.errors, HasSubstr("MEAN_MOTION"));
  const json found = json::parse(terra.out);
  EXPECT_EQ(found["kind"], "satellite");
  EXPECT_NEAR(lengthOf(found["teme_m"]), 7.07e6, 2e4);
  EXPECT_NEAR(lengthOf(found["teme_m"]), lengthOf(found["icrf_m"]), 0.01);
  EXPECT_THAT(run({"where", "ISS", "sats.csv", "--time=2026-10-01T00:00Z"}).errors, HasSubstr("stale"));
  const Ran fallen = run({"where", "90001", "sats.csv", kEpoch});
  EXPECT_EQ(fallen.exitCode, 1);
  EXPECT_THAT(fallen.errors, HasSubstr("decayed"));
}

TEST_F(Cli, LookPutsABodyInTheMiddleAtItsTrueDepth) {
  const Words place{"--body=moon", "--at=10,20,5e4", kEpoch, "--json"};
  Words where{"where", "earth"};
  Words render{"render", "-o", "x.png", "--depth=d.npy", "--look=earth", "--fov=4", "--size=64x48"};
  for (Words* words : {&where, &render}) words->insert(words->end(), place.begin(), place.end());
  const json report = answer(run(render));
  EXPECT_EQ(report["body"], "moon");
  EXPECT_EQ(report["active_body"], "moon");
  const std::vector<float> depthsM = array("d.npy", "(48, 64)");
  EXPECT_NEAR(depthsM[kCentre], answer(run(where))["distance_m"].get<double>() - 6.37e6, 3e4);
  EXPECT_TRUE(std::isinf(depthsM[0]));
}

TEST_F(Cli, AModelStandsOnAnotherBody) {
  const json picked = answer(run({"pick", "square.glb", "--origin=45,77,10", "--body=mars", "--at=45,77,60",
                                  "--look=0,-90", "--size=65x49", "--json"}));
  EXPECT_NEAR(picked["depth_m"], 50, 0.01);
  EXPECT_NEAR(picked["at"]["height_m"], 10, 0.01);
  EXPECT_NEAR(picked["at"]["latitude_deg"], 45, 1e-5);
}

TEST_F(Cli, ShowsTheStationAndCountsTheSatellites) {
  folder.write("sats.csv", kCatalogue);
  const Ran ran =
      run({"render", "sats.csv", "-o", "x.png", "--depth=d.npy", "--look=ISS", "--size=64x48", kEpoch, "--json"});
  ASSERT_EQ(ran.exitCode, 0) << ran.errors;
  const json report = json::parse(ran.out);
  EXPECT_EQ(report["satellites"]["all"], 3);
  EXPECT_EQ(report["satellites"]["decayed"], 1);
  const std::vector<float> depthsM = array("d.npy", "(48, 64)");
  EXPECT_GT(std::ranges::count_if(depthsM, [](float depthM) { return depthM < 200; }), 100);
  const Ran bad = run({"render", "sats.csv", "-o", "x.png", "--set=satellites.station=sats.csv", kEpoch});
  expectRefusal(bad, 1, {"sats.csv"});
}

}  // namespace
}  // namespace farside::test
