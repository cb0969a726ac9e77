#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>

#include "formats/text_rows.h"
#include "ground/earth_atlas.h"
#include "ground/globe_grid.h"
#include "ground/raster.h"
#include "ground/sea_level.h"
#include "ground/shore_field.h"
#include "io/transport.h"
#include "terrain/grounds.h"

namespace farside::test {
namespace {

GroundLayer openFile(const std::filesystem::path& path, BodyId body, std::optional<HeightDatum> datum = {}) {
  JobPool pool(1);
  Transport transport({}, pool);
  const Source source{.address = path.string(), .datum = datum};
  RootPreview root(*transport.open(source));
  return openRaster(source, root, body).value_or(GroundLayer{});
}

/// The file's own number, if it was opened as above the ellipsoid.
double storedM(const GroundLayer& layer, const glm::dvec2& placeDeg) {
  Survey survey{{&placeDeg, 1}, 1, boxAround({&placeDeg, 1})};
  SourceHeight height;
  layer.heights->sample(survey, {&height, 1});
  return height.weight > 0 ? height.heightM : NAN;
}

glm::dvec2 anywhere(Random& random) {
  return {random.between(-180, 180), degreesFromRadians(std::asin(random.between(-1, 1)))};
}

/// Also records it, for the manual.
double quantileOf(const char* name, std::vector<double> values, double share) {
  std::ranges::sort(values);
  const double value = values.at(static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
  testing::Test::RecordProperty(name, std::to_string(value));
  return value;
}

bool isWater(const Terrain& terrain, const glm::dvec2& placeDeg, double spacingM = 0) {
  return sampleAt(terrain, placeDeg, spacingM).waterDepthM > 0;
}

TEST(GlobeGrid, GivesBackItsNodesAndFollowsASmoothFieldRoundTheGlobe) {
  const auto fieldM = [](const glm::dvec2& placeDeg) { return 900 * directionOf(placeDeg).y - 200; };
  HeightNodes nodes{72};
  for (int y = 0; y < nodes.rows(); ++y) {
    for (int x = 0; x < nodes.columns; ++x) nodes.heightsM.push_back(fieldM({5 * x - 180, 90 - 5 * y}));
  }
  const TempFolder folder;
  GlobeGrid::write(folder.path() / "grid.bin", {&nodes, 1}, {.stepMm = 10});
  const GlobeGrid grid(folder.path() / "grid.bin");
  GlobeGrid::Reader reader(grid, 0);
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const glm::dvec2 placeDeg(random.between(-180, 180), random.between(-85, 85));
    ASSERT_NEAR(reader.cubicM(placeDeg), fieldM(placeDeg), 0.05);
    const glm::dvec2 nodeDeg = 5.0 * glm::round(placeDeg / 5.0);
    ASSERT_NEAR(reader.linearM(nodeDeg), fieldM(nodeDeg), 0.006);
  }
  std::filesystem::resize_file(folder.path() / "grid.bin", 500);
  EXPECT_THROW(GlobeGrid(folder.path() / "grid.bin"), Error);
}

TEST(SeaLevel, TheGeoidHasEgm96sPublishedValues) {
  // The test points that come with NGA's interpolation program, as longitude, latitude and height.
  for (const glm::dvec3& point : {glm::dvec3(269.779155, 38.628155, -31.628),
                                  {305.021114, -14.621217, -2.969},
                                  {102.448729, 46.874319, -43.575},
                                  {133.874712, -23.617446, 15.871},
                                  {359.9995, 38.625473, 50.066},
                                  {0.0023, -0.466744, 17.329}}) {
    EXPECT_NEAR(seaLevelM(kEarth, point), point.z, 0.03);
  }
  EXPECT_NEAR(seaLevelM(kEarth, {78.75, 4.75}), -106.99, 0.02);
  EXPECT_NEAR(seaLevelM(kEarth, {147.25, -8.25}), 85.39, 0.02);
  EXPECT_EQ(seaLevelM(kMoon, {10, 20}), 0);
}

TEST(SeaLevel, TheAreoidIsWhatMolasRadiiAndTopographyDifferBy) {
  SKIP_WITHOUT(sharedFile("data/mars"));
  const BodyId mars = bodyNamed("mars");
  const GroundLayer radii = openFile(sharedFile("data/mars/mola_above_ellipsoid.tif"), mars);
  const GroundLayer topography = openFile(sharedFile("data/mars/mola_above_areoid.tif"), mars, HeightDatum::Ellipsoid);
  Random random(2);
  std::vector<double> errorsM;
  for (int i = 0; i < 3000; ++i) {
    const glm::dvec2 placeDeg = anywhere(random);
    errorsM.push_back(std::abs(storedM(radii, placeDeg) - storedM(topography, placeDeg) - seaLevelM(mars, placeDeg)));
  }
  EXPECT_LT(quantileOf("medianM", errorsM, 0.5), 15);
  EXPECT_LT(quantileOf("p99M", errorsM, 0.99), 200);
  EXPECT_LT(quantileOf("worstM", errorsM, 1), 600);
}

TEST(EarthAtlas, ItsHeightsAreThoseOfANewerSurvey) {
  SKIP_WITHOUT(sharedFile("data/earth/etopo2022.tif"));
  const GroundLayer survey = openFile(sharedFile("data/earth/etopo2022.tif"), kEarth, HeightDatum::Ellipsoid);
  const auto errorsM = [&](const glm::dvec2& shiftDeg, bool onLand) {
    Random random(3);
    std::vector<double> all;
    while (all.size() < 3000) {
      const glm::dvec2 placeDeg = anywhere(random) * 0.99;
      const double heightM = storedM(survey, placeDeg);
      if ((heightM > 0) == onLand) all.push_back(std::abs(earthAtlasHeightM(placeDeg + shiftDeg) - heightM));
    }
    return all;
  };
  const double medianM = quantileOf("landMedianM", errorsM({0, 0}, true), 0.5);
  EXPECT_LT(medianM, 50);
  EXPECT_LT(quantileOf("landP95M", errorsM({0, 0}, true), 0.95), 450);
  EXPECT_LT(quantileOf("seaMedianM", errorsM({0, 0}, false), 0.5), 150);
  for (const glm::dvec2& shiftDeg : {glm::dvec2(0.1, 0), {-0.1, 0}, {0, 0.1}, {0, -0.1}}) {
    EXPECT_GT(quantileOf("shiftedM", errorsM(shiftDeg, true), 0.5), medianM) << "it is out of place";
  }
}

TEST(EarthAtlas, LonePeaksAreInTheirPlaces) {
  // Fuji, Shasta and Rainier, against rings 11 km round them.
  for (const glm::dvec2& peakDeg : {glm::dvec2(138.727, 35.361), {-122.195, 41.409}, {-121.76, 46.853}}) {
    for (int way = 0; way < 8; ++way) {
      const glm::dvec2 stepDeg(0.13 * std::cos(way * kPi / 4), 0.1 * std::sin(way * kPi / 4));
      EXPECT_GT(earthAtlasHeightM(peakDeg), earthAtlasHeightM(peakDeg + stepDeg) + 100) << peakDeg.x;
    }
  }
}

TEST(EarthAtlas, WaterCoversItsShareOfTheGlobeAtEverySpacing) {
  const auto earth = builtInEarth();
  for (const double spacingM : {2e3, 2e4, 1.5e5}) {
    Random random(4);
    int wet = 0;
    const int count = spacingM < 1e4 ? 1500 : 6000;
    for (int i = 0; i < count; ++i) wet += isWater(*earth, anywhere(random), spacingM) ? 1 : 0;
    EXPECT_NEAR(1.0 * wet / count, 0.71, 0.025) << spacingM;
  }
}

TEST(EarthAtlas, CitiesAreOnLand) {
  const auto path = sharedFile("data/gazetteer/earth_cities15000.csv");
  SKIP_WITHOUT(path);
  std::ifstream file(path);
  std::vector<glm::dvec2> placesDeg;
  for (std::string line; placesDeg.size() < 1500 && std::getline(file, line);) {
    const std::vector<std::string> cells = csvCells(line, ',');
    if (const auto latitudeDeg = parseDecimal(cells.at(2))) placesDeg.emplace_back(std::stod(cells[3]), *latitudeDeg);
  }
  std::vector<AtlasSample> samples(placesDeg.size());
  sampleEarthAtlas({.placesDeg = placesDeg}, samples);
  const auto offshore = [&](float leastM) {
    return std::ranges::count_if(samples, [&](const AtlasSample& sample) { return sample.offshoreM > leastM; });
  };
  RecordProperty("wet", std::to_string(offshore(0)));
  EXPECT_LT(offshore(0), 30);
  EXPECT_LT(offshore(1000), 5);
}

TEST(EarthAtlas, ItsCoastIsWhereRadarFoundSurugaBay) {
  SKIP_WITHOUT(sharedFile("data/places/mt_fuji_90m.tif"));
  const GroundLayer srtm = openFile(sharedFile("data/places/mt_fuji_90m.tif"), kEarth, HeightDatum::Ellipsoid);
  const auto earth = builtInEarth();
  std::vector<double> errorsM;
  for (int step = 0; step <= 40; ++step) {
    // North from the open bay to the first land.
    const double longitudeDeg = 138.56 + 0.006 * step;
    double landDeg = 35.06;
    while (!(storedM(srtm, {longitudeDeg, landDeg}) > 1)) landDeg += 0.0002;
    const double shoreDeg = bisect(35.06, 35.2, [&](double deg) { return isWater(*earth, {longitudeDeg, deg}); });
    errorsM.push_back(std::abs(shoreDeg - landDeg) * kEarthMetresPerDeg);
  }
  EXPECT_LT(quantileOf("medianM", errorsM, 0.5), 250);
  EXPECT_LT(quantileOf("p90M", errorsM, 0.9), 600);
}

TEST(EarthAtlas, SeasAndLakesLieLevelAtTheirPublishedHeights) {
  const auto earth = builtInEarth();
  // Far from the points that name them when the atlas is baked.
  const std::pair<const char*, glm::dvec3> waters[] = {
      {"Pacific", {180, 0, 0}},           {"Arctic", {0, 90, 0}},           {"Black Sea", {34, 43, 0}},
      {"Caspian", {51.5, 38, -28}},       {"Superior", {-90.5, 47.3, 183}}, {"Michigan", {-87, 42.7, 176}},
      {"Victoria", {32.4, -1.7, 1135}},   {"Baikal", {105.5, 51.8, 456}},   {"Titicaca", {-69.25, -15.9, 3812}},
      {"Green Bay", {-87.4, 45.15, 176}}, {"Huron", {-82.3, 43.6, 176}},    {"Erie", {-79.9, 42.5, 174}},
      {"Ontario", {-76.8, 43.6, 75}},     {"Geneva", {6.7, 46.45, 372}},    {"Dead Sea", {35.5, 31.65, -430}}};
  for (const auto& [name, water] : waters) {
    for (const double spacingM : {0, 300, 1200}) {
      const GroundSample sample = sampleAt(*earth, water, spacingM);
      EXPECT_GT(sample.waterDepthM, 0) << name << " at " << spacingM;
      EXPECT_NEAR(sample.surfaceM - seaLevelM(kEarth, water), water.z, 0.5) << name << " at " << spacingM;
    }
  }
}

TEST(EarthAtlas, LandBelowTheSeaIsDry) {
  const auto earth = builtInEarth();
  // The Qattara Depression, and the shore of the Caspian.
  for (const glm::dvec2& placeDeg : {glm::dvec2(27.1, 29.5), {48, 46.6}}) {
    const GroundSample sample = sampleAt(*earth, placeDeg);
    EXPECT_LT(sample.waterDepthM, 0) << placeDeg.x;
    EXPECT_LT(sample.surfaceM, seaLevelM(kEarth, placeDeg)) << placeDeg.x;
  }
}

TEST(EarthAtlas, LandRisesFromTheWaterWithNoStep) {
  const auto earth = builtInEarth();
  // From water to land, in Norway, Chile, Holland and Lake Geneva.
  for (const glm::dvec4& walk :
       {glm::dvec4(4, 62, 6.5, 62), {-71, -24, -70, -24}, {4, 52.4, 4.8, 52.4}, {6.7, 46.45, 6.7, 46.2}}) {
    const auto placeAt = [&](double share) { return glm::mix(glm::dvec2(walk), {walk.z, walk.w}, share); };
    const double shore = bisect(0.0, 1.0, [&](double share) { return isWater(*earth, placeAt(share)); });
    const GroundSample wet = sampleAt(*earth, placeAt(shore - 1e-6));
    const GroundSample dry = sampleAt(*earth, placeAt(shore + 1e-6));
    EXPECT_NEAR(wet.waterDepthM, 0, 0.01) << walk.x;
    EXPECT_NEAR(dry.surfaceM, wet.surfaceM, 0.02) << walk.x;
    EXPECT_GT(sampleAt(*earth, placeAt(shore + 1e-3)).surfaceM, wet.surfaceM) << walk.x;
  }
}

TEST(EarthAtlas, HasNoSeamAtTheAntimeridianOrThePoles) {
  const auto earth = builtInEarth();
  for (const double spacingM : {0, 1000, 30'000}) {
    // It cuts Antarctica, Fiji, Chukotka and Wrangel Island.
    for (const double middleDeg : {-78.0, -16.6, 65.5, 69.0, 71.2}) {
      for (int step = -50; step <= 50; ++step) {
        const double latitudeDeg = middleDeg + 0.013 * step;
        const GroundSample west = sampleAt(*earth, {180, latitudeDeg}, spacingM);
        const GroundSample east = sampleAt(*earth, {-180, latitudeDeg}, spacingM);
        ASSERT_NEAR(west.surfaceM, east.surfaceM, 0.05) << latitudeDeg << " at " << spacingM;
        ASSERT_NEAR(west.waterDepthM, east.waterDepthM, 0.05) << latitudeDeg << " at " << spacingM;
      }
    }
    for (const double poleDeg : {-90, 90}) {
      for (int longitudeDeg = -180; longitudeDeg < 180; longitudeDeg += 37) {
        EXPECT_NEAR(sampleAt(*earth, {longitudeDeg, poleDeg}, spacingM).surfaceM,
                    sampleAt(*earth, {0, poleDeg}, spacingM).surfaceM, 0.05);
      }
    }
  }
}

TEST(Terrain, AFinerFileTakesOverWithNoCliffAndKeepsTheSea) {
  SKIP_WITHOUT(sharedFile("data/places/mt_fuji_90m.tif"));
  const GroundLayer srtm = openFile(sharedFile("data/places/mt_fuji_90m.tif"), kEarth);
  const GroundLayer coarse = openFile(sharedFile("data/earth/etopo2022.tif"), kEarth);
  const Terrain terrain(kEarth, {srtm, coarse});
  const glm::dvec2 summitDeg(138.7274, 35.3606);
  EXPECT_NEAR(drawnM(terrain, summitDeg), storedM(srtm, summitDeg), 20);
  EXPECT_EQ(drawnM(terrain, summitDeg), drawnM(Terrain(kEarth, {coarse, srtm}), summitDeg));

  const glm::dvec2 bayDeg(138.65, 35.07);
  EXPECT_GT(sampleAt(terrain, bayDeg, 20).waterDepthM, 10);
  EXPECT_NEAR(sampleAt(terrain, bayDeg, 20).surfaceM, seaLevelM(kEarth, bayDeg), 0.05);

  // Over its western edge in the Akaishi Mountains, in steps of 9 m.
  for (int step = -100; step < 400; ++step) {
    const auto heightM = [&](int at) { return sampleAt(terrain, {138 + 1e-4 * at, 35.45}, 20).surfaceM; };
    ASSERT_NEAR(heightM(step), heightM(step + 1), 20) << step;
  }
}

}  // namespace
}  // namespace farside::test
