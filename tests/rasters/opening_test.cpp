#include <fmt/format.h>

#include "ground/inspect.h"
#include "io/gzip.h"
#include "mocks/mock_server.h"
#include "rasters/rasters.h"

namespace farside::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

double level(glm::dvec2) { return 250; }

std::string vrtOn(const std::string& file) {
  return fmt::format(R"(<VRTDataset rasterXSize="64" rasterYSize="64"><SRS>EPSG:4979</SRS>
      <GeoTransform>10,0.01,0,50,0,-0.01</GeoTransform><VRTRasterBand dataType="Float32"><SimpleSource>
      <SourceFilename>{}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>)",
                     file);
}

TEST_F(Rasters, OtherSourcesAreLeftAlone) {
  for (const char* text :
       {R"({"asset": {"version": "1.1"}, "note": "<VRTDataset"})", "glTF", "<osm/>", "ISS\n1 25544U"}) {
    const GroundLayer layer = open({folder_.write("source", text)});
    EXPECT_FALSE(layer.heights || layer.colors) << text;
  }
}

TEST_F(Rasters, RawSamplesAreKnownByTheHeaderBesideThem) {
  EXPECT_TRUE(open({write("a.dat", {.crs = "EPSG:4326"}, {level}, {"-of", "ENVI"})}).heights);
}

TEST_F(Rasters, WhatCannotBePlacedIsRefusedWithARemedy) {
  EXPECT_THAT(refusalOf(write("a.png", {.step = {0, 0}, .crs = ""}, {level}, {"-ot", "Byte"})),
              AllOf(HasSubstr("a.png"), HasSubstr("world file")));
  EXPECT_THAT(refusalOf(write("b.asc", {.corner = {4e5, 5e6}, .step = {1, -1}, .crs = ""}, {level})),
              HasSubstr("-a_srs"));
  EXPECT_THAT(refusalOf(write("c.tif", {.corner = {4e5, 5e6}, .step = {1, -1}}, {level})),
              HasSubstr("outside its coordinate system"));
  EXPECT_THAT(refusalOf(write("d.tif", {.crs = R"(LOCAL_CS["Site",UNIT["metre",1]])"}, {level})),
              HasSubstr("not tied to a place"));
  EXPECT_THAT(refusalOf(folder_.write("e.nc", "\x89HDF\r\n")), HasSubstr("gdal_translate"));
  EXPECT_THAT(refusalOf(folder_.write("f.img", "raw")), HasSubstr("header is missing"));
}

TEST_F(Rasters, AFileThatIsCutShortIsReported) {
  const std::string path =
      write("a.tif", {.size = {1000, 1000}}, {level}, {"-of", "COG", "-co", "COMPRESS=NONE", "-co", "BLOCKSIZE=256"});
  std::filesystem::resize_file(path, std::filesystem::file_size(path) / 2);
  const GroundLayer layer = open({path});
  const std::vector<glm::dvec2> placesDeg{{10.5, 49.5}, {19.5, 40.5}};
  Survey survey{placesDeg};
  std::vector<SourceHeight> heights(2);
  layer.heights->sample(survey, heights);
  EXPECT_EQ(heights[0].heightM, 250);
  EXPECT_EQ(heights[1].weight, 0);
  ASSERT_EQ(survey.missing.size(), 1);
  EXPECT_EQ(survey.missing[0].where, path);
}

TEST_F(Rasters, AnSrtmTileOpensPlainPackedOrFromAServer) {
  const Grid grid{{1201, 1201}, {-71 - 0.5 / 1200, -32 + 0.5 / 1200}, {1.0 / 1200, -1.0 / 1200}, "EPSG:4326"};
  const std::string path =
      write("S33W071.hgt", grid, {[](glm::dvec2 place) { return 1200 * (place.x + 71); }}, {"-ot", "Int16"});
  const std::string gzipped = folder_.write("S33W071.hgt.gz", asText(gzip(asBytes(textOf(path)))));
  const std::string zipped = path + ".zip";
  runIn(folder_.path(), {FARSIDE_CMAKE, "-E", "tar", "cf", zipped, "--format=zip", "S33W071.hgt"});
  const MockServer server(folder_.path());
  for (const std::string& address : {path, gzipped, zipped, server.url("/S33W071.hgt.gz?key=1")}) {
    const GroundLayer layer = open({.address = address, .datum = HeightDatum::Ellipsoid});
    EXPECT_NEAR(heightAt(layer, {-70.25, -32.5}).heightM, 900, 1e-6) << address;
  }
  EXPECT_EQ(server.count(), 1);
}

TEST_F(Rasters, OnlyALocalRasterMayNameFilesAndNoneMayNameAServer) {
  const std::string path = write("a.tif", {}, {level});
  const MockServer server(folder_.path());
  EXPECT_EQ(heightAt(open({folder_.write("local.vrt", vrtOn(path))}), {10.3, 49.7}).heightM, 250);
  for (const char* prefix : {"", "/vsicurl/", "/vsicurl?url=", "/vsicurl_streaming/", "/vsigzip//vsicurl/", "vrt://"}) {
    EXPECT_NE(refusalOf(folder_.write("remote.vrt", vrtOn(prefix + server.url("/a.tif")))), "") << prefix;
  }
  EXPECT_EQ(server.count(), 0);
  EXPECT_THAT(refusalOf(server.url("/local.vrt")), HasSubstr("open it from the disk"));
  write("b.tif", {}, {level}, {"-co", "COPY_SRC_MDD=YES", "-dmo", "OVERVIEWS:OVERVIEW_FILE=" + path});
  EXPECT_THAT(refusalOf(server.url("/b.tif")), HasSubstr("names another file"));
}

}  // namespace
}  // namespace farside::test
