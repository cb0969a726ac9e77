#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "core/units.h"
#include "footprint_fixtures.h"
#include "io/gzip.h"
#include "support/fixtures.h"

namespace farside::test {
namespace {

using testing::HasSubstr;

const Polygon kHouse{rectangle({0, 0}, {20, 10})};

Survey house(std::string_view properties) { return survey(collection({feature(kHouse, properties)})); }

TEST(Footprints, ACourtyardIsOpenWhicheverWayTheRingsWind) {
  for (int reversed = 0; reversed < 4; ++reversed) {
    Polygon block{rectangle({0, 0}, {30, 20}), rectangle({10, 5}, {8, 6})};
    if ((reversed & 1) != 0) std::ranges::reverse(block[0]);
    if ((reversed & 2) != 0) std::ranges::reverse(block[1]);
    const Survey city = survey(collection({feature(block, R"("height":10)")}));
    EXPECT_NEAR(city.roofAreaM2, 600 - 48, 0.01);
    EXPECT_NEAR(city.wallAreaM2, (100 + 28) * 10, 0.01);
    EXPECT_NEAR(city.volumeM3, 5520, 0.1);
    EXPECT_LT(glm::distance(city.lowM, glm::dvec3(0)), 1e-3);
    EXPECT_LT(glm::distance(city.highM, glm::dvec3(30, 20, 10)), 1e-3);
  }
}

TEST(Footprints, ReadsHeightsAsPeopleWriteThem) {
  const std::pair<const char*, double> cases[] = {{R"("height":12.5)", 12.5},
                                                  {R"("height":"12.5")", 12.5},
                                                  {R"("Height":" 12,5 m")", 12.5},
                                                  {R"("HEIGHT":"100ft")", 30.48},
                                                  {R"("height":"1,250 ft")", 381},
                                                  {R"("height":"12'6\"")", 3.81},
                                                  {R"("height":"15;18")", 15},
                                                  {R"("render_height":21)", 21},
                                                  {R"("building:levels":"5")", 16},
                                                  {R"("height":7,"levels":5)", 7},
                                                  {R"("height":"tall","levels":2)", 6.4},
                                                  {R"("height":-1)", 9.6},
                                                  {R"("height":"nan")", 9.6},
                                                  {R"("height":1e30)", 9.6},
                                                  {R"("height":null)", 9.6},
                                                  {"", 9.6}};
  for (const auto& [properties, heightM] : cases) EXPECT_NEAR(house(properties).highM.z, heightM, 1e-3) << properties;
}

TEST(Footprints, ARaisedPartIsClosedBelow) {
  for (const char* properties : {R"("min_height":"6.4 m","height":16)", R"("building:min_level":2,"levels":5)"}) {
    const Survey city = house(properties);
    EXPECT_NEAR(city.lowM.z, 6.4, 1e-3);
    EXPECT_NEAR(city.volumeM3, 200 * 9.6, 0.1);
    EXPECT_LT(glm::length(city.areaSumM2), 0.01);
  }
}

TEST(Footprints, PartsStandInForTheirBuilding) {
  const std::string whole = feature(kHouse, R"("building":"yes","height":50)");
  const std::string low = feature({rectangle({0, 0}, {12, 10})}, R"("building:part":"yes","height":10)");
  const std::string tower = feature({rectangle({12, 0}, {8, 10})}, R"("kind":"building_part","height":50)");
  EXPECT_NEAR(survey(collection({whole, low, tower})).volumeM3, 1200 + 4000, 0.1);
  // With only the tower mapped, the rest of the building stays.
  EXPECT_NEAR(survey(collection({feature(kHouse, R"("height":10)"), tower})).volumeM3, 2000 + 4000, 0.1);
}

TEST(Footprints, RoofsHaveTheVolumeOfTheirShape) {
  // Over 20 m by 10 m, and 4 m high. Curved ones are cut into five steps of 18 degrees.
  const double stepRad = kPi / 10;
  const std::pair<const char*, double> cases[] = {{"flat", 800},
                                                  {"skillion", 400},
                                                  {"gabled", 400},
                                                  {"hipped", 400.0 / 2 + 400.0 / 3},
                                                  {"pyramidal", 800.0 / 3},
                                                  {"round", 800 * 2.5 * std::sin(stepRad)},
                                                  {"dome", 800 * (1 + std::cos(stepRad)) / 3}};
  for (const auto& [shape, volumeM3] : cases) {
    SCOPED_TRACE(shape);
    const Survey city = house(fmt::format(R"("height":10,"roof:height":4,"roof:shape":"{}")", shape));
    EXPECT_NEAR(city.volumeM3, 1200 + volumeM3, 0.1);
    EXPECT_NEAR(city.highM.z, 10, 1e-3);
  }
}

TEST(Footprints, APartWithNoHeightTakesItsBuildingsOnlyIfNoOtherHasOne) {
  const std::string whole = feature(kHouse, R"("height":50)");
  const std::string west = feature({rectangle({0, 0}, {10, 10})}, R"("building:part":"yes")");
  const Polygon east{rectangle({10, 0}, {10, 10})};
  EXPECT_NEAR(survey(collection({whole, west, feature(east, R"("building:part":"yes")")})).volumeM3, 10'000, 0.1);
  EXPECT_NEAR(survey(collection({whole, west, feature(east, R"("building:part":"yes","height":50)")})).volumeM3, 5960,
              0.1);
}

TEST(Footprints, RoofsSlopeTheWayTheyAreTagged) {
  // A slope shows in the walls: each is as tall as the roof above it.
  const auto wallAreaM2 = [](std::string_view roof) {
    return house(fmt::format(R"("height":10,"roof:height":4,{})", roof)).wallAreaM2 - 60 * 6;
  };
  EXPECT_NEAR(wallAreaM2(R"("roof:shape":"gabled")"), 40, 0.01);
  EXPECT_NEAR(wallAreaM2(R"("roof:shape":"gabled","roof:orientation":"across")"), 80, 0.01);
  // This outline holds more when its wide south side is the high one.
  const auto volumeM3 = [&](std::string_view direction) {
    const Polygon trapezium{{{0, 0}, {20, 0}, {10, 10}, {0, 10}}};
    const char* roof = R"("height":3,"roof:height":3,"roof:shape":"skillion","roof:direction":)";
    return survey(feature(trapezium, fmt::format("{}{}", roof, direction))).volumeM3;
  };
  EXPECT_NEAR(volumeM3(R"("N")"), 250, 0.1);
  EXPECT_NEAR(volumeM3("175"), 200, 0.1);
}

TEST(Footprints, AnyRoofClosesAnyOutline) {
  const Polygon ell{{{0, 0}, {31, 2}, {30, 9}, {11, 10}, {9, 27}, {-2, 25}}, rectangle({2, 3}, {4, 5})};
  for (const char* shape : {"skillion", "gabled", "hipped", "pyramidal", "round", "dome"}) {
    const Survey city = survey(feature(ell, fmt::format(R"("min_height":1,"height":20,"roof_shape":"{}")", shape)));
    EXPECT_LT(glm::length(city.areaSumM2), 0.01) << shape;
    EXPECT_NEAR(city.roofAreaM2, areaOf(tidied(ell)), 0.01) << shape;
    EXPECT_EQ(city.verticesOutsideBoxes, 0) << shape;
  }
}

TEST(Footprints, WallsTakeTheColourThatIsGiven) {
  const std::string file = feature(kHouse, R"("building:colour":"#FF8000")");
  const Model model = (*openFootprints(asBytes(file), "test", kWgs84))->build(0);
  EXPECT_LT(glm::distance(model.meshes[0].primitives[0].colors[0], glm::vec4(1, 0.21586, 0, 1)), 1e-4);
}

TEST(Footprints, EveryWayOfSavingGivesTheSameCity) {
  const std::string a = feature(kHouse, R"("height":10)");
  const std::string b = feature({rectangle({40, 0}, {10, 10})}, R"("height":5)");
  const std::string others = R"({"type":"Feature","properties":null,"geometry":null},
      {"type":"Feature","properties":[],"geometry":{"type":"Point","coordinates":[1,2,3]}},
      {"type":"Feature","geometry":{"type":"Polygon","coordinates":[[[1,2],[1,2],[1,3],[1,2]]]}},
      {"type":"Feature","geometry":{"type":"MultiPolygon","coordinates":[[],[[]]]}})";
  for (const std::string& file :
       {collection({a, b}), "\xef\xbb\xbf\r\n" + collection({a, b}) + "\r\n", collection({a, others, b}),
        fmt::format("{}\r\n{}\r\n", a, b), fmt::format("\x1e{}\n\x1e{}\n", a, b),
        fmt::format(R"({{"crs":{{"properties":{{"name":"urn:ogc:def:crs:OGC:1.3:CRS84"}}}},"features":[{},{}],
                       "type":"FeatureCollection"}})",
                    a, b)}) {
    EXPECT_NEAR(survey(file).volumeM3, 2500, 0.1) << file;
    EXPECT_THAT(survey(file).warnings, testing::IsEmpty()) << file;
  }
}

TEST(Footprints, ABuildingMayCrossTheAntimeridian) {
  const Geodetic fiji{-0.293, kPi, 0};
  const Survey city = survey(feature({rectangle({-10, 0}, {20, 10})}, R"("height":10)", fiji), "test", fiji);
  EXPECT_NEAR(city.volumeM3, 2000, 0.1);
  EXPECT_EQ(city.verticesOutsideBoxes, 0);
}

TEST(Footprints, EachBuildingIsInOneTileWithItsOwnProperties) {
  Random random(1);
  std::vector<std::string> features;
  for (int id = 0; id < 4000; ++id) {
    const Geodetic origin = id % 100 == 0 ? Geodetic{random.between(-1.5, 1.5), random.between(-3, 3)} : kOrigin;
    features.push_back(feature({rectangle(random.inCube(1500), glm::dvec2(random.inCube(10)) + 15.0)},
                               fmt::format(R"("id":{},"height":{})", id, random.between(3, 200)), origin));
  }
  const std::string file = collection(features);
  const Survey city = survey(file);
  EXPECT_EQ(city.verticesOutsideBoxes, 0);
  std::vector<int> seen(features.size());
  for (const auto& [properties, topM] : city.features) {
    ++seen.at(static_cast<std::size_t>(std::get<double>(properties.at("id"))));
    ASSERT_NEAR(topM, std::get<double>(properties.at("height")), 0.01);
  }
  EXPECT_THAT(seen, testing::Each(1));

  const auto tileset = *openFootprints(asBytes(file), "test", kWgs84);
  for (const GeneratedTile& tile : tileset->tiles()) {
    EXPECT_EQ(tile.geometricErrorM == 0, tile.children.empty());
    for (const std::uint32_t child : tile.children) {
      EXPECT_LE(tileset->tiles()[child].geometricErrorM, tile.geometricErrorM);
    }
  }
}

TEST(Footprints, OtherFilesAreNotTakenForFootprints) {
  for (const std::string_view file :
       {"", "{", "glTF\2", "\x1a\x7f", "<html>", R"({"a":"\)", R"({"extras":{"features":[]},"asset":{},"root":{}})"}) {
    EXPECT_FALSE(looksLikeFootprints(asBytes(file))) << file;
  }
}

TEST(Footprints, ErrorsNameTheCause) {
  EXPECT_THAT(failureOf(collection({})), HasSubstr("holds no building outlines"));
  EXPECT_THAT(failureOf(collection({feature(kHouse, "")}).substr(0, 90)), HasSubstr("JSON"));
  EXPECT_THAT(failureOf(collection({R"({"type":"Feature","geometry":{"type":"Polygon","coordinates":[[[1]]]}})"})),
              HasSubstr("features[0].geometry.coordinates[0][0]"));
  EXPECT_THAT(failureOf(R"({"type":"Polygon","coordinates":[[[585000,4511000],[585010,4511000],[585010,4511010]]]})"),
              HasSubstr("EPSG:4326"));
  EXPECT_THAT(failureOf(R"({"type":"Polygon","coordinates":[[[0,0],[5,0],[5,5]]]})"), HasSubstr("keep only buildings"));
}

TEST(Footprints, ABadOutlineCostsOnlyItselfAndAWarning) {
  const std::string house = feature(kHouse, R"("height":10)");
  const std::pair<const char*, const char*> cases[] = {
      {"[[[1]]]", "features[0].geometry.coordinates[0][0]"},
      {"[[[1,null],[2,2],[3,1]]]", "expected a number"},
      {"[[1,1],[1,2],[2,2]]", "expected an array"},
      {"[[[585000,4511000],[585010,4511000],[585010,4511010]]]", "(585000, 4511000)"},
      {"[[[-80,35],[-70,35],[-70,45],[-80,45]]]", "keep only buildings"}};
  for (const auto& [rings, cause] : cases) {
    const std::string bad =
        fmt::format(R"({{"type":"Feature","geometry":{{"type":"Polygon","coordinates":{}}}}})", rings);
    const Survey city = survey(collection({bad, house}));
    EXPECT_EQ(city.volumeM3, survey(house).volumeM3);
    ASSERT_EQ(city.warnings.size(), 1) << rings;
    EXPECT_THAT(city.warnings[0].where + city.warnings[0].message, HasSubstr(cause));

    std::vector<std::string> many(1000, bad);
    many.push_back(house);
    EXPECT_THAT(survey(collection(many)).warnings.back().message, HasSubstr("1000 outlines"));
    many.push_back(bad);
    EXPECT_THAT(failureOf(collection(many)), HasSubstr("over 1000 faults"));
  }
  EXPECT_THAT(survey(collection({house, R"({"geometry":{"type":"polygon","coordinates":[]}})"})).warnings,
              testing::SizeIs(1));
  const Survey cut = survey(fmt::format("{}\n{}", house, house.substr(0, 90)));
  ASSERT_EQ(cut.warnings.size(), 1);
  EXPECT_EQ(cut.warnings[0].where, "record 2");
}

TEST(Footprints, AFileWithNoHeightsSaysSo) {
  const std::string unknown = feature(kHouse, R"("hoogte":30)");
  EXPECT_THAT(survey(unknown).warnings.at(0).message, HasSubstr("no building has a height"));
  EXPECT_THAT(survey(collection({unknown, feature({rectangle({40, 0}, {10, 10})}, R"("levels":2)")})).warnings,
              testing::IsEmpty());
}

TEST(Footprints, OpenStreetMapIsCreditedWhereTheFileShowsItsOrigin) {
  for (const char* properties : {R"("source":"OpenStreetMap")", R"("sources":[{"dataset":"OpenStreetMap"}])",
                                 R"("@id":"way/12")", R"("osm_id":12)", R"("note":"www.openstreetmap.org")"}) {
    EXPECT_EQ(survey(feature(kHouse, properties)).copyright, "© OpenStreetMap contributors") << properties;
  }
  EXPECT_EQ(survey(feature(kHouse, R"("source":"cadastre","name":"Cosmos Way")")).copyright, "");
}

TEST(Footprints, NewYorkHasItsSkyline) {
  const auto path = sharedFile("data/cities/new_york_buildings.geojson.gz");
  SKIP_WITHOUT(path);
  const auto city = *openFootprints(*gunzip(*readFile(path)), "new_york", kWgs84);
  std::size_t buildings = 0;
  double tallestM = 0;
  for (std::uint32_t tile = 0; tile < city->tiles().size(); ++tile) {
    if (!city->tiles()[tile].hasContent) continue;
    const Model model = city->build(tile);
    buildings += model.features->size();
    for (const Primitive& primitive : model.meshes[0].primitives) {
      const glm::vec3 topM = std::ranges::max(primitive.positionsM, {}, [](const glm::vec3& p) { return p.z; });
      const glm::dvec3 inBodyM = transformPoint(model.meshes[0].instances[0].modelFromMesh, topM);
      tallestM = std::max(tallestM, kWgs84.toGeodetic(inBodyM).heightM);
    }
  }
  EXPECT_GT(buildings, 88'000);
  EXPECT_NEAR(tallestM, 541, 1);  // One World Trade Center.
}

}  // namespace
}  // namespace farside::test
