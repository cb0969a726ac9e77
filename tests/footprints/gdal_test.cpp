#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "footprint_fixtures.h"
#include "io/gzip.h"
#include "support/fixtures.h"

namespace farside::test {
namespace {

using testing::HasSubstr;

const Polygon kBlock{rectangle({0, 0}, {30, 20}), rectangle({10, 5}, {8, 6})};

/// Files as GDAL's own converter writes them.
class Converted : public testing::Test {
 protected:
  void convert(const std::string& name, std::string_view options) const {
    const auto source = folder.write("source.geojson", collection({feature(kBlock, R"("height":10.5,"name":"Café")")}));
    // An activated conda environment would let PROJ download datum grids.
    const std::string command = fmt::format(R"("{}" -E env PROJ_NETWORK=OFF "CPL_LOG={}" "{}" {} "{}" "{}")",
                                            FARSIDE_CMAKE, (folder.path() / "log").string(), FARSIDE_OGR2OGR, options,
                                            (folder.path() / name).string(), source.string());
    ASSERT_EQ(std::system(command.c_str()), 0) << command;  // NOLINT(bugprone-command-processor)
  }
  std::string read(const std::string& name) const {
    return std::string(asText(*gunzip(*readFile(folder.path() / name))));
  }

  TempFolder folder;
};

void expectBlock(const Survey& city, double toleranceM) {
  EXPECT_LT(glm::distance(city.lowM, glm::dvec3(0)), toleranceM);
  EXPECT_LT(glm::distance(city.highM, glm::dvec3(30, 20, 10.5)), toleranceM);
  EXPECT_NEAR(city.roofAreaM2, 552, 50 * toleranceM);
  ASSERT_EQ(city.features.size(), 1);
  EXPECT_EQ(city.features[0].first.at("name"), FeatureValue(std::string("Café")));
}

TEST_F(Converted, FilesInAnyCoordinateSystemLandInTheSamePlace) {
  const std::pair<const char*, const char*> cases[] = {{"degrees.gpkg", ""},
                                                       {"feet.gpkg", "-t_srs EPSG:2263 -nlt MULTISURFACE -dim XYZ"},
                                                       {"utm.geojson", "-t_srs EPSG:32618"},
                                                       {"mercator.fgb", "-t_srs EPSG:3857"}};
  for (const auto& [name, options] : cases) {
    SCOPED_TRACE(name);
    convert(name, options);
    expectBlock(survey(read(name)), 0.01);
  }
}

TEST_F(Converted, AGeoPackageLeftInWriteAheadModeOpens) {
  convert("edited.gpkg", "--config OGR_SQLITE_JOURNAL WAL");
  expectBlock(survey(read("edited.gpkg")), 0.01);
}

TEST_F(Converted, TileArchivesAreReadAtTheirFinestZoom) {
  for (const char* name : {"city.mbtiles", "city.pmtiles"}) {
    SCOPED_TRACE(name);
    convert(name, "-nln building -dsco MINZOOM=12 -dsco MAXZOOM=14 -dsco DESCRIPTION=OpenStreetMap");
    const Survey city = survey(read(name));
    expectBlock(city, 0.5);
    EXPECT_THAT(city.copyright, HasSubstr("OpenStreetMap"));
  }
}

TEST_F(Converted, ALoneVectorTileIsPlacedByItsName) {
  convert("tiles", "-f MVT -dsco MINZOOM=14 -dsco MAXZOOM=14");
  const std::string tile = read("tiles/14/4824/6157.pbf");
  for (const char* name : {"tiles/14/4824/6157.pbf", "14-4824-6157.mvt.gz", "https://127.0.0.1/14/4824/6157.pbf?v=2"}) {
    expectBlock(survey(tile, name), 0.5);
  }
  EXPECT_THAT(failureOf(tile, "tile.pbf"), HasSubstr("ZOOM/X/Y"));
  EXPECT_THAT(failureOf(tile, "2/4824/6157.pbf"), HasSubstr("ZOOM/X/Y"));
}

TEST_F(Converted, OnlyTheLayerOfBuildingsIsDrawn) {
  convert("map.gpkg", "-nln parks");
  convert("map.gpkg", "-update -nln lakes");
  EXPECT_THAT(failureOf(read("map.gpkg")), HasSubstr("(parks, lakes)"));
  convert("map.gpkg", "-update -nln Buildings");
  expectBlock(survey(read("map.gpkg")), 0.01);
}

TEST_F(Converted, ACutFileIsAnError) {
  for (const char* name : {"cut.gpkg", "cut.fgb"}) {
    convert(name, "");
    const std::string whole = read(name);
    EXPECT_THAT(failureOf(whole.substr(0, whole.size() * 9 / 10 - 50), name), HasSubstr("download it again"));
  }
}

TEST(ProjectedGeoJson, ACrsIsOnlyEverACode) {
  const TempFolder folder;
  const auto definition = folder.write("crs.txt", "+proj=utm +zone=18 +datum=WGS84");
  const auto named = [](const std::string& crs) {
    return fmt::format(R"({{"type":"Polygon","crs":{{"type":"name","properties":{{"name":{:?}}}}},
                           "coordinates":[[[500000,0],[500010,0],[500010,10]]]}})",
                       crs);
  };
  for (const std::string& crs : {definition.string(), std::string("EPSG:999999"), std::string("7")}) {
    EXPECT_THAT(failureOf(named(crs)), HasSubstr("not a known coordinate system")) << crs;
  }
  // By definition, zone 18's false easting is at 75 degrees west.
  for (const char* crs : {"EPSG:32618", "urn:ogc:def:crs:EPSG:6.3:32618"}) {
    EXPECT_LT(glm::length(survey(named(crs), "test", {0, -75 * std::numbers::pi / 180, 0}).lowM), 1e-3);
  }
}

TEST(ProjectedGeoJson, AnOutlineOutsideItsCrsCostsOnlyItself) {
  const Survey city = survey(R"({"type":"MultiPolygon","crs":{"properties":{"name":"EPSG:32618"}},"coordinates":[
                                 [[[1e12,0],[1e12,10],[2e12,0]]], [[[500000,0],[500010,0],[500010,10]]]]})",
                             "test", {0, -75 * std::numbers::pi / 180, 0});
  EXPECT_NEAR(city.roofAreaM2, 50, 0.1);
  EXPECT_THAT(city.warnings.at(0).message, HasSubstr("outside the coordinate system"));
}

std::vector<glm::dvec2> osmNodes() {
  std::vector<glm::dvec2> nodesDeg;
  for (const Ring& ring : kBlock) {
    for (const glm::dvec2& pointM : ring) nodesDeg.push_back(lonLatOf(pointM));
  }
  return nodesDeg;
}

TEST(OpenStreetMap, ARelationInXmlHasItsCourtyard) {
  std::string file = "\xef\xbb\xbf<?xml version='1.0' encoding='UTF-8'?>\r\n<osm version='0.6'>\r\n";
  int id = 0;
  for (const glm::dvec2& node : osmNodes())
    file += fmt::format("<node id='{}' lon='{}' lat='{}'/>", --id, node.x, node.y);
  file += R"(
    <way id='1'><nd ref='-1'/><nd ref='-2'/><nd ref='-3'/><nd ref='-4'/><nd ref='-1'/></way>
    <way id='2'><nd ref='-5'/><nd ref='-6'/><nd ref='-7'/><nd ref='-8'/><nd ref='-5'/></way>
    <way id='3'><nd ref='-5'/><nd ref='-6'/><nd ref='-7'/><nd ref='-5'/><tag k='leisure' v='garden'/><tag k='area' v='yes'/></way>
    <way id='4'><nd ref='-5'/><nd ref='-6'/><nd ref='-8'/><nd ref='-5'/><tag k='building' v='no'/></way>
    <relation id='1'><member type='way' ref='1' role='outer'/><member type='way' ref='2' role='inner'/>
      <tag k='type' v='multipolygon'/><tag k='building' v='yes'/><tag k='height' v='10.5 m'/><tag k='name' v='Café'/>
    </relation></osm>)";
  const Survey city = survey(file);
  expectBlock(city, 0.02);
  EXPECT_THAT(city.copyright, HasSubstr("OpenStreetMap"));
}

std::string varint(std::uint64_t value) {
  std::string bytes;
  for (; value >= 128; value >>= 7) bytes += static_cast<char>(value | 128);
  return bytes + static_cast<char>(value);
}
std::string zigzag(std::int64_t value) { return varint(value < 0 ? -2 * value - 1 : 2 * value); }
std::string field(std::uint64_t number, const std::string& bytes) {
  return varint(number << 3 | 2) + varint(bytes.size()) + bytes;
}

std::string pbfBlock(const std::string& type, const std::string& content) {
  const std::string blob = field(1, content);
  const std::string header = field(1, type) + "\x18" + varint(blob.size());
  return std::string(3, '\0') + static_cast<char>(header.size()) + header + blob;
}

TEST(OpenStreetMap, APartInPbfHasItsLevels) {
  std::string strings;
  for (const char* text : {"", "building:part", "yes", "building:levels", "4"}) strings += field(1, text);
  std::string nodes;
  int id = 0;
  for (const glm::dvec2& node : osmNodes()) {
    nodes += field(1, fmt::format("\x08{}\x40{}\x48{}", zigzag(++id), zigzag(std::llround(node.y * 1e7)),
                                  zigzag(std::llround(node.x * 1e7))));
  }
  const std::string way = "\x08\x01" + field(2, "\1\3") + field(3, "\2\4") + field(8, "\2\2\2\2" + zigzag(-3));
  const Survey city = survey(pbfBlock("OSMHeader", field(4, "OsmSchema-V0.6")) +
                             pbfBlock("OSMData", field(1, strings) + field(2, nodes) + field(2, field(3, way))));
  EXPECT_LT(glm::distance(city.highM, glm::dvec3(30, 20, 12.8)), 0.02);
  EXPECT_EQ(city.features.at(0).first.at("building:levels"), FeatureValue(std::string("4")));
  EXPECT_THAT(city.copyright, HasSubstr("OpenStreetMap"));
}

}  // namespace
}  // namespace farside::test
