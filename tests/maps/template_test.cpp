#include <fmt/format.h>

#include <future>

#include "formats/image_codec.h"
#include "ground/sea_level.h"
#include "maps/maps.h"
#include "mocks/mock_services.h"

namespace farside::test {
namespace {

class Templates : public Maps {
 protected:
  /// Writes the Mercator tiles of `plaid` down to a level, as `{z}/{x}/{y}.png`.
  void writePlaid(const std::string& name, int deepestLevel) const {
    for (int level = 0; level <= deepestLevel; ++level) {
      for (int i = 0; i < 1 << 2 * level; ++i) {
        const MapTile tile{level, i >> level, i % (1 << level)};
        folder_.write(fmt::format("{}/{}/{}/{}.png", name, level, tile.column, tile.row), colorTile(tile, plaid));
      }
    }
  }
};

MockServer plaidServer(const std::string& order, bool isMercator, int deepestLevel) {
  return MockServer([=](const Asked& asked) { return plaidAnswer(asked, order, isMercator, deepestLevel); });
}

MockServer terrariumServer(const HeightField& heightM) {
  return MockServer([=](const Asked& asked) {
    const std::optional<MapTile> tile = MapTile::inPath(asked.path, "zxy", true);
    return tile && tile->level <= 1 ? Answer{200, terrariumTile(*tile, heightM)} : Answer{403};
  });
}

TEST_F(Templates, EachSpellingPutsColoursInTheirPlaces) {
  for (const auto& [order, tail] : {std::pair{"zxy", "/{z}/{x}/{y}.png"},
                                    {"zxy", "/{s}/%7Bz%7D/%7Bx%7D/%7By%7D{r}.png"},
                                    {"zxs", "/{z}/{x}/{-y}.png"},
                                    {"zyx", "/{TileMatrix}/{TileRow}/{TileCol}"}}) {
    SCOPED_TRACE(tail);
    const MockServer server = plaidServer(order, true, 1);
    expectPlaid(open({server.url(tail)}), 1);
    EXPECT_EQ(server.count(), distinctRequests(server));
  }
  const MockServer server = plaidServer("zxy", false, 1);
  expectPlaid(open({"geographic:" + server.url("/{z}/{x}/{y}.png")}), 1, {});
}

TEST_F(Templates, AWholeGridIsFilteredAcrossTilesAndTheAntimeridian) {
  const MockServer server = plaidServer("zxy", true, 2);
  const GroundLayer layer = open({server.url("/{z}/{x}/{y}.png")});
  std::vector<glm::dvec2> placesDeg;
  for (int y = 0; y < 100; ++y) {
    for (int x = 0; x < 100; ++x) placesDeg.emplace_back(std::remainder(177 + 0.061 * x, 360), 69 - 0.053 * y);
  }
  Survey survey{placesDeg, 100, {177, 63, 184, 69}, 5000};
  std::vector<glm::u8vec4> colors(placesDeg.size());
  layer.colors->sample(survey, colors);
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const glm::ivec4 error = glm::abs(glm::ivec4(colors[i]) - glm::ivec4(plaid(placesDeg[i], 2)));
    ASSERT_LE(std::max({error.r, error.g, error.b, error.a}), 1) << i;
  }
}

TEST_F(Templates, TheLevelFollowsTheSpacingAndMercatorsScale) {
  const MockServer server = plaidServer("zxy", true, 6);
  const GroundLayer layer = open({server.url("/{z}/{x}/{y}.png")});
  const double level4M = 360.0 / 16 / 256 * kDegreeM;
  EXPECT_EQ(colorAt(layer, {10, 3}, level4M).b, 40);
  EXPECT_EQ(colorAt(layer, {10, 60}, level4M).b, 30);
  EXPECT_EQ(colorAt(layer, {10, 3}, 1e6).b, 0);
  EXPECT_EQ(colorAt(layer, {10, 88}, 1e6).a, 0) << "Mercator ends at 85°";
  const int before = server.count();
  EXPECT_EQ(colorAt(layer, {10, 3}, 0.01).b, 60);
  EXPECT_EQ(server.count() - before, 3) << "levels 5 and 6, and one tile to find that there is no level 7";
}

TEST_F(Templates, ACoarserLevelStandsInAndOnlyAFailureIsReported) {
  const MockServer server([](const Asked& asked) {
    if (asked.path == "/1/0/0") return Answer{404};
    if (asked.path == "/1/1/0") return Answer{204};
    return asked.path == "/1/0/1" ? Answer{500} : plaidAnswer(asked, "zxy", true, 1);
  });
  const GroundLayer layer = open({server.url("/{z}/{x}/{y}?key=secret")});
  expectPlaid(layer, 0, {-170, 10, 170, 60});
  expectPlaid(layer, 1, {10, -60, 170, -10});
  EXPECT_EQ(colorAt(layer, {-90, -40}).b, 0);
  ASSERT_EQ(missing_.size(), 1);
  EXPECT_EQ(missing_[0].where, server.url("/{z}/{x}/{y}"));
  EXPECT_THAT(missing_[0].message, HasSubstr("HTTP 500"));
}

TEST_F(Templates, AServerThatGoesDownIsLeftAlone) {
  const MockServer server([](const Asked& asked) {
    if (asked.path == "/t.json") return Answer{200, R"({"tiles": ["{z}/{x}/{y}"], "maxzoom": 18})"};
    return asked.path == "/0/0/0" ? plaidAnswer(asked, "zxy", true, 0) : Answer{503};
  });
  const GroundLayer layer = open({server.url("/t.json")});
  for (int i = 0; i < 20; ++i) EXPECT_NEAR(colorAt(layer, {7.1 * i, 20.1}).r, plaid({7.1 * i, 0}, 0).r, 2);
  EXPECT_EQ(missing_.size(), 1);
  EXPECT_LT(server.count(), 10);
}

TEST_F(Templates, ThreadsShareATileAndOneThatIsCancelledStopsWaiting) {
  const MockServer server([](const Asked& asked) { return plaidAnswer(asked, "zxy", true, 1); },
                          {.latencyS = 0.02, .silentPath = "/1/0/0"});
  const GroundLayer layer = open({server.url("/{z}/{x}/{y}")});
  std::atomic<bool> isCancelled = false;
  const auto ask = [&](glm::dvec2 placeDeg) {
    Survey survey{{&placeDeg, 1}, 1, boxAround({&placeDeg, 1}), 60'000, &isCancelled};
    glm::u8vec4 color;
    layer.colors->sample(survey, {&color, 1});
    EXPECT_THAT(survey.missing, IsEmpty());
    return color.b;
  };
  auto stuck = std::async(std::launch::async, ask, glm::dvec2(-90, 20));
  std::vector<std::future<std::uint8_t>> others(8);
  for (auto& other : others) other = std::async(std::launch::async, ask, glm::dvec2(90, 20));
  for (auto& other : others) EXPECT_EQ(other.get(), 10);
  EXPECT_EQ(server.count("/1/1/0"), 1);
  isCancelled = true;
  EXPECT_EQ(stuck.get(), 0);
}

TEST_F(Templates, AClearPixelLendsNoColourToItsNeighbour) {
  folder_.write("0/0/0.png", colorTile({}, [](glm::dvec2 placeDeg, int) {
                  return placeDeg.x < 0 ? glm::u8vec4(200, 0, 0, 255) : glm::u8vec4(0, 255, 0, 0);
                }));
  const GroundLayer layer = open({.address = folder_.path(), .opacity = 0.25});
  const glm::ivec4 edge = colorAt(layer, {0, 10});
  EXPECT_NEAR(edge.r, 200, 1);
  EXPECT_EQ(edge.g, 0);
  EXPECT_NEAR(edge.a, 128, 1);
  EXPECT_TRUE(layer.colors->isOverlay());
  EXPECT_EQ(layer.opacity, 0.25);
  EXPECT_FALSE(open({folder_.path()}).colors->isOverlay());
}

TEST_F(Templates, AFolderOpensByItsNameOrByATemplate) {
  const std::string name = "my mäps+100%";
  writePlaid(name, 1);
  folder_.write(name + "/1/0/.DS_Store", "");
  folder_.write(name + "/openlayers.html", "");
  const GroundLayer layer = open({folder_.path() / name});
  expectPlaid(layer, 1);
  EXPECT_THAT(layer.assumptions, ElementsAre(HasSubstr("{-y}")));
  expectPlaid(open({folder_.path() / name / "{z}/{x}/{y}.png"}), 1);
}

TEST_F(Templates, ASmallDeepFolderKnowsItsExtent) {
  const MapTile tile{12, 2200, 1343};
  folder_.write(fmt::format("12/2200/{}.png", 4095 - tile.row), colorTile(tile, plaid, 512));
  const GroundLayer layer = open({folder_.path() / "{z}/{x}/{-y}.png"});
  EXPECT_NEAR(layer.colors->extent().westDeg, tile.placeDeg({0, 0}).x, 1e-9);
  EXPECT_NEAR(layer.colors->extent().northDeg, tile.placeDeg({0, 0}).y, 1e-9);
  EXPECT_EQ(colorAt(layer, tile.placeDeg({0.5, 0.5}), 1e5).b, 120);
  Survey survey{.box = layer.colors->extent()};
  const double widthM = 360.0 / 4096 * kDegreeM * std::cos(glm::radians(tile.placeDeg({0, 0.5}).y));
  EXPECT_NEAR(layer.colors->spacingM(survey), widthM / 512, 0.01);
}

TEST_F(Templates, EachLayoutOfGdalsTilerOpensByItsFolderAlone) {
  const MapTile area{3, 2, 2, false};
  folder_.write("area.png", colorTile(area, plaid));
  folder_.write("area.vrt", R"(<VRTDataset rasterXSize="256" rasterYSize="256"><SRS>EPSG:4326</SRS>
    <GeoTransform>-135, 0.087890625, 0, 45, 0, -0.087890625</GeoTransform><VRTRasterBand dataType="Byte"><SimpleSource>
    <SourceFilename>area.png</SourceFilename><SourceBand>2</SourceBand></SimpleSource></VRTRasterBand></VRTDataset>)");
  for (const std::string grid : {"WebMercatorQuad", "WorldCRS84Quad"}) {
    for (const std::string rows : {"xyz", "tms"}) {
      const Ran ran = runIn(folder_.path(), {FARSIDE_GDAL, "raster", "tile", "--tiling-scheme", grid, "--convention",
                                             rows, "--min-zoom=4", "--max-zoom=4", "area.vrt", grid + rows});
      ASSERT_EQ(ran.exitCode, 0) << ran.errors;
      const GroundLayer layer = open({folder_.path() / (grid + rows)});
      for (const glm::dvec2 placeDeg : {glm::dvec2(-130, 40), {-120, 27}}) {
        EXPECT_NEAR(colorAt(layer, placeDeg).g, plaid(placeDeg, 0).g, 1) << grid << rows;
      }
    }
  }
}

TEST_F(Templates, RealTilesGiveTheirOwnPixelsAndTheRightContinents) {
  const std::filesystem::path folder = sharedFile("data/earth/xyz");
  SKIP_WITHOUT(folder);
  const MockServer server(folder);
  const Image image = *decodeImage(*readFile(folder / "4/8/5.jpeg"));
  for (const std::string& address : {folder.string(), server.url("/{z}/{x}/{y}.jpeg")}) {
    const GroundLayer layer = open({address});
    Random random(4);
    for (int i = 0; i < 200; ++i) {
      const glm::ivec2 pixel(random.below(256), random.below(256));
      const glm::ivec4 color = colorAt(layer, MapTile{4, 8, 5}.placeDeg((glm::dvec2(pixel) + 0.5) / 256.0));
      ASSERT_NEAR(color.g, image.rgba[4 * (256 * pixel.y + pixel.x) + 1], 1);
    }
    EXPECT_GT(colorAt(layer, {-40, 75}).r, 200) << "Greenland";
    EXPECT_LT(colorAt(layer, {-140, -20}).r, 50) << "the Pacific";
  }
}

TEST_F(Templates, TerrariumHeightsAreAboveTheSeaUnlessToldOtherwise) {
  const MockServer server = terrariumServer(swellM);
  const GroundLayer byName = open({server.url("/terrarium/{z}/{x}/{y}.png")});
  const GroundLayer told =
      open({.address = "terrarium:" + server.url("/{z}/{x}/{y}.png"), .shiftM = 10, .datum = HeightDatum::Ellipsoid});
  EXPECT_THAT(byName.assumptions, ElementsAre(HasSubstr("sea level")));
  EXPECT_THAT(told.assumptions, IsEmpty());
  Random random(6);
  for (int i = 0; i < 200; ++i) {
    const glm::dvec2 placeDeg(i == 0 ? 180 : random.between(-180, 180), random.between(-80, 80));
    ASSERT_NEAR(heightAt(byName, placeDeg).heightM, swellM(placeDeg) + seaLevelM(kEarth, placeDeg), 0.07);
    ASSERT_NEAR(heightAt(told, placeDeg, 100).heightM, swellM(placeDeg) + 10, 0.01);
  }
  EXPECT_THAT(missing_, IsEmpty()) << "a bucket's 403 beyond its depth is no failure";
}

TEST_F(Templates, BlackInTerrariumIsAHoleAndNotAPit) {
  const MockServer server = terrariumServer([](glm::dvec2 at) { return glm::length(at) < 20 ? NAN : 500; });
  const GroundLayer layer = open({"terrarium:" + server.url("/{z}/{x}/{y}.png")}, kMoon);
  EXPECT_EQ(heightAt(layer, {0, 0}).weight, 0);
  EXPECT_EQ(heightAt(layer, {50, 0}, 100).weight, 1);
  for (int i = 0; i < 500; ++i) {
    const SourceHeight height = heightAt(layer, {0.1 * i, 0}, 100);
    ASSERT_NEAR(height.weight > 0 ? height.heightM : 500, 500, 1e-6) << i;
  }
}

TEST_F(Templates, TileJsonGivesTheBoundsSchemeCreditAndEncoding) {
  const MockServer server([](const Asked& asked) {
    if (asked.path != "/t.json") return plaidAnswer(asked, "zxs", true, 9);
    return Answer{200, R"({"tilejson": "3.0.0", "tiles": ["{z}/{x}/{y}"], "scheme": "tms", "minzoom": 2, "maxzoom": 3,
                           "bounds": [175, -25, -170, -10], "attribution": "<a href='x'>&copy; Fiji</a>"})"};
  });
  const GroundLayer layer = open({server.url("/t.json")});
  expectPlaid(layer, 3, {176, -24, 189, -11});
  EXPECT_EQ(colorAt(layer, {0, -20}).a, 0);
  EXPECT_THAT(layer.colors->credits(), ElementsAre(Credit{"© Fiji"}));

  folder_.write("terrain-rgb/0/0/0.png", colorTile({}, plain({1, 150, 136, 255})));
  const auto json = folder_.write("terrain-rgb/t.json", R"({"tiles": ["{z}/{x}/{y}.png"], "encoding": "mapbox"})");
  for (const std::filesystem::path& path : {json, json.parent_path()}) {
    EXPECT_NEAR(heightAt(open({path}, kMoon), {0, 0}).heightM, 407.2, 1e-3);
  }
}

TEST_F(Templates, BingComesThroughIonByQuadkeys) {
  writePlaid("bing", 2);
  const MockServer ion = mockIon(folder_.path() / "bing");
  settings_ = {.ionUrl = ion.url(), .ionToken = kIonToken};
  const GroundLayer layer = open({"ion:world-imagery"});
  expectPlaid(layer, 2);
  EXPECT_THAT(layer.colors->credits(), testing::Contains(Credit{"Cesium ion"}));
}

TEST_F(Templates, SayWhatIsWrong) {
  const MockServer server([](const Asked& asked) -> Answer {
    if (asked.path.starts_with("/login/")) return {200, "<html>Log in</html>"};
    return {asked.path.starts_with("/locked/") ? 401 : 404};
  });
  EXPECT_THAT(refusalOf(server.url("/{z}/{x}.png")), HasSubstr("a template needs"));
  EXPECT_THAT(refusalOf(server.url("/{z}/{x}/{y}.png?key={key}")), HasSubstr("fill in any other"));
  EXPECT_THAT(refusalOf("terrarium:" + server.url("/x.png")), HasSubstr("must be followed by a template"));
  EXPECT_THAT(refusalOf(folder_.path() / "none/{z}/{x}/{y}.png"), HasSubstr("no such folder"));
  EXPECT_THAT(refusalOf(server.url("/login/{z}/{x}/{y}")), HasSubstr("/login/0/0/0"));
  EXPECT_THAT(refusalOf(server.url("/locked/{z}/{x}/{y}?key=secret")),
              testing::AllOf(HasSubstr("refused access"), Not(HasSubstr("secret"))));
  EXPECT_THAT(refusalOf(folder_.write("v.json", R"({"tiles": ["{z}/{x}/{y}.pbf"], "vector_layers": []})")),
              HasSubstr("vector tiles"));
  const GroundLayer wrong = open({server.url("/typo/{z}/{x}/{y}")});
  ASSERT_EQ(wrong.warnings.size(), 1);
  EXPECT_THAT(wrong.warnings[0].message, HasSubstr("check the address"));
}

}  // namespace
}  // namespace farside::test
