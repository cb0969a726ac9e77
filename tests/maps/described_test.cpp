#include <fmt/format.h>

#include "maps/maps.h"
#include "mocks/mock_services.h"

namespace farside::test {
namespace {

using Tms = Maps;
using Wmts = Maps;

/// As gdal2tiles writes it, with the data's corner as the origin.
std::string tileMap(const std::string& profile, double topUnitsPerPx, int deepestLevel, const GeoBox& box) {
  std::string sets;
  for (int level = 0; level <= deepestLevel; ++level) {
    sets += fmt::format(R"(<TileSet href="{0}" units-per-pixel="{1}" order="{0}"/>)", level,
                        std::ldexp(topUnitsPerPx, -level));
  }
  return fmt::format(R"(<?xml version="1.0"?><TileMap version="1.0.0"><SRS>EPSG:900913</SRS>
    <BoundingBox minx="{0}" miny="{1}" maxx="{2}" maxy="{3}"/><Origin x="{0}" y="{1}"/>
    <TileFormat width="256" height="256" mime-type="image/png" extension="png"/>
    <TileSets profile="{4}">{5}</TileSets></TileMap>)",
                     box.westDeg, box.southDeg, box.eastDeg, box.northDeg, profile, sets);
}

TEST_F(Tms, ReadsEachOfGdal2tilesHabits) {
  constexpr GeoBox kData{100, -40, 140, -15};
  constexpr double kTopM = 156543.0339;
  struct Habit {
    const char* name;
    std::string xml;
    std::string order = "zxs";
    bool isMercator = true;
    int rootLevel = 0;
  };
  for (const Habit& habit : {
           Habit{"degrees under Mercator", tileMap("mercator", kTopM, 3, kData)},
           {"metres", tileMap("mercator", kTopM, 3, {11131949, -4865942, 15584729, -1689200})},
           {"swapped axes", tileMap("mercator", kTopM, 3, {-40, 100, -15, 140})},
           {"XYZ rows", tileMap("mercator", kTopM, 3, kData), "zxy"},
           {"two roots", tileMap("geodetic", 0.703125, 3, kData), "zxs", false},
           {"one root", tileMap("geodetic", 0.703125, 4, kData), "zxs", false, 1},
       }) {
    SCOPED_TRACE(habit.name);
    const MockServer server([&](const Asked& asked) -> Answer {
      if (asked.path.ends_with(".xml")) return {200, habit.xml};
      const std::string path = fmt::format("{}{}", asked.path[1] - '0' - habit.rootLevel, asked.path.substr(2));
      const std::optional<MapTile> tile = MapTile::inPath(path, habit.order, habit.isMercator);
      if (!tile || !kData.touches(boxAround(std::array{tile->placeDeg({0, 0}), tile->placeDeg({1, 1})}))) return {404};
      return {200, colorTile(*tile, plaid)};
    });
    const GroundLayer layer = open({server.url("/tilemapresource.xml")});
    EXPECT_THAT(layer.warnings, IsEmpty());
    expectPlaid(layer, 3, {101, -39, 139, -16});
    EXPECT_EQ(colorAt(layer, {99, -30}).a, 0);
  }
}

TEST_F(Tms, ARealMapIsTheSameFromAFolderAndFromIon) {
  const std::filesystem::path folder = sharedFile("samples/imagery/NaturalEarthII");
  SKIP_WITHOUT(folder);
  const MockServer ion = mockIon(folder);
  settings_ = {.ionUrl = ion.url(), .ionToken = kIonToken};
  for (const std::string& address : {folder.string(), std::string("ion:sentinel-2")}) {
    const GroundLayer layer = open({address});
    const glm::ivec4 sahara = colorAt(layer, {10, 22});
    const glm::ivec4 amazon = colorAt(layer, {-65, -5});
    const glm::ivec4 pacific = colorAt(layer, {180, 5});
    EXPECT_GT(sahara.r, sahara.b + 20);
    EXPECT_GT(amazon.g, amazon.r + 10);
    EXPECT_GT(pacific.b, pacific.r + 40);
    EXPECT_EQ(colorAt(layer, {0, -90}).a, 255);
  }
  EXPECT_THAT(missing_, IsEmpty());
}

TEST_F(Tms, SaysWhatIsWrong) {
  const auto path = [&](const std::string& xml) { return folder_.write("tilemapresource.xml", xml).string(); };
  const std::string good = tileMap("mercator", 156543, 1, {0, 0, 10, 10});
  EXPECT_THAT(refusalOf(path(replaced(replaced(good, "mercator", "raster"), "900913", "27700"))), HasSubstr("SRS"));
  EXPECT_THAT(refusalOf(path(good.substr(0, good.size() - 30))), HasSubstr("not well-formed"));
  EXPECT_THAT(refusalOf(path(replaced(good, "156543", "0"))), HasSubstr("units-per-pixel"));
  const GroundLayer empty = open({path(good)});
  ASSERT_EQ(empty.warnings.size(), 1);
  EXPECT_THAT(empty.warnings[0].message, HasSubstr("no tile"));
}

/// A sample's capabilities, with every address turned to the server's own.
MockServer wmtsServer(const std::filesystem::path& file, const std::string& origin, const Handler& tiles) {
  return MockServer([=](const Asked& asked) {
    if (asked.path != "/wmts.xml") return tiles(asked);
    return Answer{200, replaced(textOf(file), origin, "http://" + asked.header("host"))};
  });
}

/// A tile of a geographic matrix that starts at 180° W, 90° N.
Answer plaidOfSpan(double spanDeg, glm::dvec2 tile, int sidePx, int level) {
  const auto color = [&](glm::dvec2 inWestDeg, int) {
    const glm::dvec2 share = glm::dvec2(inWestDeg.x + 180, 90 - inWestDeg.y) / 180.0;
    return plaid(glm::dvec2(-180, 90) + (tile + share) * glm::dvec2(spanDeg, -spanDeg), level);
  };
  return {200, colorTile({.isMercator = false}, color, sidePx)};
}

TEST_F(Wmts, ReadsAMercatorLayerByItsResourceUrl) {
  const std::filesystem::path file = sharedFile("samples/imagery/wmts/with_tilematrix.xml");
  SKIP_WITHOUT(file);
  const MockServer server =
      wmtsServer(file, "https://some.provider", [](const Asked& asked) { return plaidAnswer(asked, "zyx", true, 1); });
  expectPlaid(open({server.url("/wmts.xml?SERVICE=WMTS&REQUEST=GetCapabilities&key=K#Some_Layer1")}), 1);
  EXPECT_THAT(server.log().back().target,
              testing::MatchesRegex(R"(/wmts/Some_Layer1/default/GoogleMapsCompatible_Level9/./.+\.png\?key=K)"));

  EXPECT_THAT(refusalOf(server.url("/wmts.xml")), HasSubstr("has 3 layers; end the address with # and one of Some_"));
  EXPECT_THAT(refusalOf(server.url("/wmts.xml#Other")), HasSubstr("has no such layer"));
  EXPECT_THAT(refusalOf(server.url("/wmts.xml#Layer_With_Bad_Tilematrixset")), HasSubstr("no Web Mercator or geo"));
}

TEST_F(Wmts, ReadsGibssGeographicGridWhoseTilesOverhangTheGlobe) {
  const std::filesystem::path file = sharedFile("samples/imagery/wmts/eosdis-wmts-cap.xml");
  SKIP_WITHOUT(file);
  const MockServer server = wmtsServer(file, "http://map1b.vis.earthdata.nasa.gov", [](const Asked& asked) {
    if (asked.parameter("REQUEST") != "GetTile" || asked.parameter("LAYER") != "AIRS_CO_Total_Column_Day" ||
        asked.parameter("TILEMATRIXSET") != "EPSG4326_2km" || asked.parameter("FORMAT") != "image/png") {
      return Answer{401};
    }
    const int level = std::stoi(asked.parameter("TILEMATRIX"));
    const glm::dvec2 tile(std::stoi(asked.parameter("TILECOL")), std::stoi(asked.parameter("TILEROW")));
    return level > 1 ? Answer{400} : plaidOfSpan(std::ldexp(288, -level), tile, 512, level);
  });
  expectPlaid(open({server.url("/wmts.xml#AIRS_CO_Total_Column_Day")}), 1, {});
}

TEST_F(Wmts, ReadsScalesThatDoNotHalveAndACornerWithItsLatitudeFirst) {
  const std::filesystem::path file = sharedFile("samples/imagery/wmts/sfs-wmts-cap-world.xml");
  SKIP_WITHOUT(file);
  const MockServer server = wmtsServer(file, "http://server.caris.com", [](const Asked& asked) {
    const std::optional<MapTile> tile = MapTile::inPath(asked.path, "zyx", false);
    if (!tile || tile->level > 2) return Answer{404};
    const double pixelDeg = std::array{5e8, 2.5e8, 1e8}[tile->level] * 0.00028 / kDegreeM;
    return plaidOfSpan(256 * pixelDeg, {tile->column, tile->row}, 256, tile->level);
  });
  const GroundLayer layer = open({server.url("/wmts.xml#World")});
  expectPlaid(layer, 2, {-170, -60, 170, 80});
  EXPECT_THAT(layer.colors->credits(), ElementsAre(Credit{"CARIS"}));
}

TEST_F(Wmts, AFileOnDiskNeedsLeaveToReachItsServer) {
  const MockServer server = mockOnline({.trek = plaid});
  const std::string url = server.url("/tiles/Moon/EQ/LRO_WAC_Mosaic_Global_303ppd_v02/1.0.0/WMTSCapabilities.xml");
  const Bytes xml = fetchNow(**transport().open({url}), url).body;
  const GroundLayer layer = open({folder_.write("saved.xml", asText(xml)).string() + "#mosaic"});
  EXPECT_EQ(layer.body, kMoon);
  EXPECT_EQ(colorAt(layer, {0, 0}).a, 0);
  ASSERT_EQ(missing_.size(), 1);
  EXPECT_THAT(missing_[0].message, HasSubstr("pass --online"));
  EXPECT_EQ(server.count(), 1);
}

}  // namespace
}  // namespace farside::test
