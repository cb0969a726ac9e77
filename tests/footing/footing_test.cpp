#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "opened.h"

namespace farside::test {
namespace {

using Kind = Underside::Kind;

constexpr Location kTown{35, 139, 60};
constexpr GroundSample kSea{36, 20};
constexpr GroundSample kUpland{140, -1};
constexpr Datum kMars{{{3'396'190, 3'396'190, 3'376'200}}, true};

Location placeOf(const glm::dvec3& pointM, const Location& origin = kTown, const Datum& datum = {}) {
  const glm::dmat4 bodyFromLocal = datum.ellipsoid.bodyFromEnu(geodeticFromLocation(origin));
  return datum.locationOf(datum.ellipsoid.toGeodetic(transformPoint(bodyFromLocal, pointM)));
}

double hillM(glm::dvec2 pointM) { return 12 * std::sin(pointM.x / 200) * std::cos(pointM.y / 260); }
Location onHill(const glm::dvec2& pointM) { return placeOf({pointM, hillM(pointM)}); }

/// A house every 50 m over 1 km, in 16 tiles.
std::string writeTown(const TempFolder& folder, bool isClosed = true) {
  std::vector<Soup> tiles(16);
  for (int y = 0; y < 20; ++y) {
    for (int x = 0; x < 20; ++x) {
      const glm::dvec2 pointM = glm::dvec2(x, y) * 50.0 - 475.0;
      addBox(tiles[y / 5 * 4 + x / 5], {pointM, hillM(pointM)}, {16, 12, 8 + (x * 7 + y * 3) % 20}, isClosed);
    }
  }
  return writeTileset(folder, {}, tiles);
}

/// 1 km of hills. Its leaves have a gully that its root has not.
std::string writeSite(const TempFolder& folder, int across) {
  const auto fineM = [](glm::dvec2 pointM) { return hillM(pointM) - 4 * std::exp(-std::pow(pointM.x / 15, 2)); };
  const double widthM = 1000.0 / across;
  std::vector<Soup> tiles;
  for (int y = 0; y < across; ++y) {
    for (int x = 0; x < across; ++x)
      tiles.push_back(sheetOf(glm::dvec2(x, y) * widthM - 500.0, widthM, 64 / across, fineM));
  }
  return writeTileset(folder, sheetOf({-500, -500}, 1000, 15, hillM), tiles, 6);
}

/// How far the ground is below each vertex.
std::vector<double> clearancesM(Opened& site, GroundSample before, float measured) {
  std::vector<double> gapsM;
  for (const std::vector<Location>& feature : site.features()) {
    for (const Location& place : feature)
      gapsM.push_back(place.heightM - site.groundAt(place, before, measured).surfaceM);
  }
  return gapsM;
}

/// Walks east from the middle to 3 km, where the ground must be as it was, and gives the steepest slope on the way.
double steepestSlope(const Opened& opened, GroundSample before, float measured) {
  double steepest = 0;
  GroundSample last = opened.groundAt(kTown, before, measured);
  for (int step = 1; step <= 1500; ++step) {
    const GroundSample here = opened.groundAt(placeOf({2 * step, 0.6 * step, 0}), before, measured);
    steepest = std::max<double>(steepest, std::abs(here.surfaceM - last.surfaceM) / 2);
    if (here.waterDepthM > 0) {
      EXPECT_NEAR(here.surfaceM, before.surfaceM, 8) << "the sea slopes at step " << step;
    }
    last = here;
  }
  EXPECT_EQ(last.surfaceM, before.surfaceM);
  EXPECT_EQ(last.waterDepthM, before.waterDepthM);
  return steepest;
}

TEST(Plan, PlacesAndPointsAgree) {
  Random random(3);
  for (const Datum& datum : {Datum{}, kMars}) {
    for (const Location& centre : {kTown, Location{-89.99, 20, 0}, Location{10, 179.99, 4000}}) {
      const Plan plan(datum, datum.ellipsoid.toCartesian(geodeticFromLocation(centre)));
      for (int i = 0; i < 100; ++i) {
        const Location place = placeOf(random.inCube(4000), centre, datum);
        const glm::dvec3 pointM = plan.fromBody(datum.ellipsoid.toCartesian(datum.placeOf(place)));
        EXPECT_NEAR(pointM.z, place.heightM, 0.01);
        EXPECT_LT(glm::distance(glm::dvec2(pointM), plan.fromPlace({place.longitudeDeg, place.latitudeDeg})), 0.02);
      }
      EXPECT_TRUE(std::isinf(plan.fromPlace({centre.longitudeDeg - 180, -centre.latitudeDeg}).x));
    }
  }
}

TEST(Footing, CoarseGroundMeetsTheFeetOfBuildings) {
  for (const bool isClosed : {true, false}) {
    const TempFolder folder;
    const Opened town({writeTown(folder, isClosed), kTown});
    ASSERT_EQ(town.kind(), Kind::Buildings);
    for (const GroundSample& before : {kSea, kUpland}) {
      Random random(1);
      for (int i = 0; i < 200; ++i) {
        const Location foot = onHill(random.inCube(470));
        const GroundSample ground = town.groundAt(foot, before);
        EXPECT_NEAR(ground.surfaceM, foot.heightM, 1.5);
        EXPECT_LT(ground.waterDepthM, 0);
      }
      EXPECT_LT(steepestSlope(town, before, 0), 0.13);
    }
  }
}

TEST(Footing, WhatStandsOnARoofIsNoFoot) {
  const TempFolder folder;
  Soup towers;
  for (int i = 0; i < 9; ++i) {
    const glm::dvec2 pointM = glm::dvec2(i % 3 - 1, i / 3 - 1) * 300.0;
    addBox(towers, {pointM, 0}, {120, 120, 150}, false);
    addBox(towers, {pointM + 40.0, 150}, {20, 20, 10});
  }
  const Opened town({writeTileset(folder, towers, {}), kTown});
  EXPECT_NEAR(town.groundAt(placeOf({40, 40, 0}), kSea).surfaceM, kTown.heightM, 0.5);
}

TEST(Footing, BuildingsLeaveMeasuredGroundAlone) {
  const TempFolder folder;
  const Opened town({writeTown(folder), kTown});
  EXPECT_EQ(steepestSlope(town, kSea, 1), 0);
  EXPECT_EQ(town.groundAt(kTown, kSea, 1).waterDepthM, kSea.waterDepthM);
}

TEST(Footing, AnyGroundStaysUnderASiteAndMeetsItsRim) {
  // The second has more tiles than are read.
  for (const int across : {4, 16}) {
    const TempFolder folder;
    Opened site({writeSite(folder, across), kTown});
    ASSERT_EQ(site.kind(), Kind::Site);
    for (const float measured : {0.0F, 0.5F, 1.0F}) {
      for (const GroundSample& before : {kSea, kUpland}) {
        EXPECT_GT(quantile(clearancesM(site, before, measured), 0), 0.1);
        for (int northM = -500; northM <= 500; northM += 20) {
          const Location rim = onHill({500, northM});
          EXPECT_LT(rim.heightM - site.groundAt(rim, before, measured).surfaceM, across == 4 ? 1.5 : 5);
        }
        EXPECT_LT(steepestSlope(site, before, measured), 0.35);
      }
    }
  }
}

TEST(Footing, NoMoundRisesToASpeckBesideASite) {
  const TempFolder folder;
  Soup site = sheetOf({-100, -100}, 200, 8, [](glm::dvec2) { return 0; });
  addBox(site, {140, 0, 9}, glm::dvec3(0.5));
  addBox(site, {0, 102, 9}, {0.5, 3, 0.5});
  addBox(site, {-140, 0, -4}, glm::dvec3(0.5));
  const Opened opened({writeTileset(folder, site, {}), kTown});
  ASSERT_EQ(opened.kind(), Kind::Site);
  EXPECT_NEAR(opened.groundAt(placeOf({140, 0, 0}), kSea).surfaceM, kTown.heightM, 1);
  for (int northM = 100; northM < 120; ++northM) {
    EXPECT_LT(opened.groundAt(placeOf({0, northM, 0}), kSea).surfaceM, kTown.heightM + 1) << northM;
  }
  EXPECT_LT(opened.groundAt(placeOf({-140, 0, 0}), kSea).surfaceM, kTown.heightM - 4) << "a low one is not buried";
}

TEST(Footing, ACoarseMeshStaysUnderASiteBetweenItsVertices) {
  const TempFolder folder;
  const Opened site({writeSite(folder, 4), kTown});
  Random random(2);
  for (const double spacingM : {10, 40, 160}) {
    for (int i = 0; i < 500; ++i) {
      const glm::dvec2 pointM = random.inCube(500);
      const auto cornerM = [&](double side) {
        return site.groundAt(onHill(pointM + side * spacingM / 2), kUpland, 1, spacingM).surfaceM;
      };
      EXPECT_LT((cornerM(-1) + cornerM(1)) / 2, onHill(pointM).heightM) << spacingM;
    }
  }
}

TEST(Footing, HoldsAtAPoleOnTheAntimeridianAndOnMars) {
  const TempFolder folder;
  const std::string path = writeSite(folder, 2);
  for (const auto& [origin, datum] :
       {std::pair(Location{-90, 0, 60}, Datum{}), {{-17, 180, 60}, {}}, {{45, 10, -4000}, kMars}}) {
    Opened site({path, origin}, datum);
    const std::vector<double> gapsM = clearancesM(site, {static_cast<float>(origin.heightM + 50), -1}, 1);
    EXPECT_GT(quantile(gapsM, 0), 0.1);
    EXPECT_LT(quantile(gapsM, 0.5), 1.5);
  }
}

TEST(Footing, ASampleDoesNotDependOnItsSurvey) {
  const TempFolder townFolder;
  const TempFolder siteFolder;
  Opened both({writeTown(townFolder), placeOf({900, 0, 30})});
  Opened site({writeSite(siteFolder, 2), kTown});
  const Opened higher({writeSite(siteFolder, 2), placeOf({0, 1400, 80})});
  both.footing = footingOf(std::array{site.extent, both.extent, higher.extent}, {});
  Random random(4);
  std::vector<glm::dvec2> placesDeg(2000);
  for (glm::dvec2& placeDeg : placesDeg) placeDeg = glm::dvec2(139, 35) + glm::dvec2(random.inCube(0.06));
  std::vector<GroundSample> samples(placesDeg.size(), kSea);
  both.footing->adjust({.placesDeg = placesDeg, .spacingM = 7}, std::vector(samples.size(), 0.25F), samples);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const GroundSample alone = both.groundAt({placesDeg[i].y, placesDeg[i].x}, kSea, 0.25F, 7);
    EXPECT_EQ(alone.surfaceM, samples[i].surfaceM);
    EXPECT_EQ(alone.waterDepthM, samples[i].waterDepthM);
  }
  EXPECT_TRUE(std::isinf(both.footing->spacingM({0, 0, 10, 10})));
  EXPECT_LT(both.footing->spacingM({}), 12);

  site.footing = both.footing;
  EXPECT_GT(quantile(clearancesM(site, kSea, 0), 0), 0.1) << "a neighbour lifts the ground through it";
}

TEST(Footing, ModelsAndWhatFliesLeaveTheGroundAlone) {
  const TempFolder folder;
  Soup aircraft;
  addBox(aircraft, {0, 0, 0}, {70, 6, 6});
  addBox(aircraft, {0, 0, 2}, {9, 65, 1});
  const Opened flying({writeTileset(folder, aircraft, {}), Location{35, 139, 300}});
  EXPECT_EQ(flying.groundAt(kTown, kSea).surfaceM, kSea.surfaceM);

  const Opened cloud({writeSite(folder, 2), Location{35, 139, 3000}});
  EXPECT_EQ(steepestSlope(cloud, kSea, 0), 0);
  EXPECT_FALSE(Opened({(folder.path() / "root.glb").string(), kTown}).footing);
  EXPECT_FALSE(Opened({(folder.path() / "tileset.json").string()}).footing) << "it has no place on the globe";
}

TEST(Footing, OnlyAWorldOfGroundReplacesTheGround) {
  const TempFolder folder;
  const auto replaces = [&](const Soup& root, const std::vector<Soup>& leaves) {
    const Opened world({writeTileset(folder, root, leaves)});
    EXPECT_FALSE(world.footing);
    return replacesGround({&world.extent, 1});
  };
  Soup globe;
  addBox(globe, {0, 0, -6.4e6}, glm::dvec3(12.8e6));
  EXPECT_TRUE(replaces(globe, {}));
  Soup towers;
  for (int axis = 0; axis < 6; ++axis) addBox(towers, glm::dmat3(axis < 3 ? 6.4e6 : -6.4e6)[axis % 3], glm::dvec3(300));
  EXPECT_FALSE(replaces({}, {towers}));
  EXPECT_FALSE(replaces(sheetOf({-2e6, -2e6}, 4e6, 4, [](glm::dvec2) { return 6.2e6; }), {})) << "a continent";
}

TEST(Footing, PassesOverFilesThatFail) {
  const TempFolder folder;
  const std::string path = writeTown(folder);
  folder.write("3.glb", "glTF, but not really");
  std::filesystem::remove(folder.path() / "7.glb");
  EXPECT_NEAR(Opened({path, kTown}).groundAt(kTown, kSea).surfaceM, kTown.heightM, 1.5);
}

std::string outline(const glm::dvec2& lowM, const glm::dvec2& sizeM, std::string_view properties) {
  std::string ring;
  for (int corner = 0; corner <= 4; ++corner) {
    const Location place = placeOf({lowM + sizeM * glm::dvec2((corner + 1) / 2 % 2, corner / 2 % 2), 0});
    ring += fmt::format("{}[{},{}]", corner > 0 ? "," : "", place.longitudeDeg, place.latitudeDeg);
  }
  return fmt::format(R"({{"type":"Feature","properties":{{{}}},"geometry":{{"type":"Polygon","coordinates":[[{}]]}}}})",
                     properties, ring) +
         "\n";
}

/// 500 m up at the town's middle, and rising eastwards by 1 in 5.
void slope(std::span<const glm::dvec2> placesDeg, std::span<double> heightsM) {
  const double metresPerDeg = 100 / (placeOf({100, 0, 0}).longitudeDeg - kTown.longitudeDeg);
  for (std::size_t i = 0; i < placesDeg.size(); ++i) {
    heightsM[i] = 500 + (placesDeg[i].x - kTown.longitudeDeg) * metresPerDeg / 5;
  }
}

TEST(Footprints, StandOnTheGround) {
  const TempFolder folder;
  const std::string file =
      outline({0, 0}, {40, 20}, "") + outline({0, 0}, {20, 20}, R"("building:part":"yes","height":30)") +
      outline({20, 0}, {20, 20}, R"("building:part":"yes","height":50)") + outline({100, 0}, {50, 20}, R"("height":5)");
  Opened city({folder.write("city.geojson", file).string()}, {}, slope);
  std::vector<glm::dvec2> rangesM;
  const glm::dmat3 unitFromBody = glm::inverse(city.extent.box.halfAxesM);
  for (const std::vector<Location>& building : city.features()) {
    const auto [low, high] = std::ranges::minmax(building, {}, &Location::heightM);
    rangesM.emplace_back(low.heightM, high.heightM);
    for (const Location& place : building) {
      EXPECT_LT(std::min(place.heightM - low.heightM, high.heightM - place.heightM), 0.01) << "roofs are level";
      const glm::dvec3 pointM = kWgs84.toCartesian(geodeticFromLocation(place));
      EXPECT_TRUE(
          glm::all(glm::lessThanEqual(glm::abs(unitFromBody * (pointM - city.extent.box.centreM)), glm::dvec3(1))));
    }
  }
  std::ranges::sort(rangesM, {}, [](const glm::dvec2& rangeM) { return rangeM.y; });
  // The parts share a base. The shed would be buried, so it keeps a storey above its highest ground.
  const std::vector<glm::dvec2> expectedM{{498.5, 530}, {518.5, 533.2}, {498.5, 550}};
  ASSERT_EQ(rangesM.size(), expectedM.size());
  for (std::size_t i = 0; i < rangesM.size(); ++i) EXPECT_LT(glm::distance(rangesM[i], expectedM[i]), 0.02) << i;
}

TEST(Footprints, GetDryLandAndKeepTheirRiver) {
  const TempFolder folder;
  std::string file;
  for (int i = 0; i < 100; ++i) {
    const glm::ivec2 block(i % 10, i / 10);
    file += outline({block.x * 90 + (block.x < 5 ? -600 : -250), block.y * 90 - 450}, {40, 40}, "");
  }
  const Source source{folder.write("city.geojson", file).string()};
  Opened city(source, {}, slope);
  for (int eastM = -600; eastM <= 600; eastM += 10) {
    const GroundSample ground = city.groundAt(placeOf({eastM, 65, 0}), kSea);
    EXPECT_EQ(ground.surfaceM, kSea.surfaceM);
    if (std::abs(eastM) >= 190) {
      EXPECT_LT(ground.waterDepthM, 0) << eastM;
    } else if (std::abs(eastM) <= 70) {
      EXPECT_GT(ground.waterDepthM, 10) << eastM;
    }
  }
  const Opened carried({source.address, Location{10, 10, 80}}, {}, slope);
  EXPECT_NEAR(carried.groundAt({10, 10}, kSea).surfaceM, 80, 1);
}

TEST(Footing, MeetsTheFeetOfTokyo) {
  const auto path = sharedFile("data/cities/tokyo_minato_3dtiles/tileset.json");
  SKIP_WITHOUT(path);
  Opened tokyo({path.string()});
  ASSERT_EQ(tokyo.kind(), Kind::Buildings);
  std::vector<double> gapsM;
  for (const std::vector<Location>& building : tokyo.features()) {
    const Location foot = std::ranges::min(building, {}, &Location::heightM);
    const GroundSample ground = tokyo.groundAt(foot, kSea);
    gapsM.push_back(std::abs(ground.surfaceM - foot.heightM));
    EXPECT_LT(ground.waterDepthM, 0);
  }
  RecordProperty("medianGapM", fmt::format("{:.2f}", quantile(gapsM, 0.5)));
  RecordProperty("p95GapM", fmt::format("{:.2f}", quantile(gapsM, 0.95)));
  Random random(5);
  for (int i = 0; i < 5000; ++i) {
    const Location place{random.between(35.62, 35.69), random.between(139.7, 139.79)};
    ASSERT_LT(tokyo.groundAt(place, kSea).surfaceM, 75) << "Minato's hills are under 40 m above the sea";
  }
  EXPECT_LT(quantile(gapsM, 0.5), 0.6);
  EXPECT_LT(quantile(gapsM, 0.95), 3);
}

TEST(Footing, TellsRealTilesetsApart) {
  SKIP_WITHOUT(sharedFile("samples/real"));
  const auto sample = [](const char* name) {
    return Source{(sharedFile("samples/real") / name / "tileset.json").string()};
  };
  EXPECT_EQ(Opened(sample("dover-buildings")).kind(), Kind::Buildings);
  for (const char* name : {"agi-ktx2", "osaka-park-points", "osaka-roads"}) {
    Opened site(sample(name));
    ASSERT_EQ(site.kind(), Kind::Site) << name;
    EXPECT_GT(quantile(clearancesM(site, {200, 5}, 1), 0), 0.1) << name;
  }
}

}  // namespace
}  // namespace farside::test
