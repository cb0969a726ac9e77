#include <fmt/format.h>

#include "formats/terrain_mesh.h"
#include "io/gzip.h"
#include "maps/maps.h"
#include "mocks/mock_services.h"

namespace farside::test {
namespace {

using Mesh = Maps;

/// The spacing that a level's tiles stand for.
double cellM(int level) { return std::ldexp(180.0 / 64, -level) * kDegreeM; }

TerrainMesh meshIn(const std::filesystem::path& file) { return *decodeQuantizedMesh(*gunzip(*readFile(file))); }

std::string layerJson(const std::string& fields) {
  return R"({"format": "quantized-mesh-1.0", "tiles": ["{z}/{x}/{y}.terrain"], )" + fields + '}';
}

/// Serves a layer.json, and what `answer` gives for its tiles.
MockServer terrainServer(const std::string& fields, const std::function<Answer(const MapTile&)>& answer,
                         const std::string& order = "zxs", bool isMercator = false) {
  return MockServer([=](const Asked& asked) {
    if (asked.path.ends_with("layer.json")) return Answer{200, layerJson(fields)};
    const std::optional<MapTile> tile = MapTile::inPath(asked.path, order, isMercator);
    return tile ? answer(*tile) : Answer{404};
  });
}

Answer swellTile(const MapTile& tile) { return {200, meshTile(tile, swellM, {64})}; }

/// Flat, at a hundred metres a level.
Answer stepTile(const MapTile& tile, const MeshParts& parts = {}) {
  return {200, meshTile(tile, [&](glm::dvec2) { return 100.0 * tile.level; }, parts)};
}

TEST_F(Mesh, DecodesTheSamplesAsAnotherDecoderDoes) {
  const std::filesystem::path samples = sharedFile("samples/terrain/cesium");
  SKIP_WITHOUT(samples);
  struct Known {
    const char* name;
    std::size_t triangles;
    float highestM;
    std::size_t waterBytes;
    bool hasMetadata;
  };
  for (const Known& known : {Known{"9_759_335/9_759_335", 4755, 8776.99, 1, true},
                             {"tile.32bitIndices", 131103, 59.23},
                             {"tile.metadataavailability", 380, 6691.42, 0, true},
                             {"tile.octvertexnormals.unknownext", 392, 63.9},
                             {"tile.octvertexnormals.watermask", 400, 63.15, 65536},
                             {"tile.vertexnormals", 392, 63.9},
                             {"tile.vertexnormals.unknownext", 392, 63.9},
                             {"tile", 402, 6731.22}}) {
    SCOPED_TRACE(known.name);
    const TerrainMesh mesh = meshIn(samples / (std::string(known.name) + ".terrain"));
    EXPECT_EQ(mesh.triangles.size(), known.triangles);
    EXPECT_NEAR(std::ranges::max(mesh.vertices, {}, [](glm::vec3 vertex) { return vertex.z; }).z, known.highestM, 0.01);
    EXPECT_EQ(mesh.water.size(), known.waterBytes);
    EXPECT_EQ(mesh.metadata.starts_with('{'), known.hasMetadata);
  }
}

TEST_F(Mesh, ADamagedTileIsRefusedOrStillHasOnlyItsOwnVertices) {
  const std::string whole = meshTile({}, swellM, {4, [](glm::dvec2) { return true; }, "{}"});
  Random random(1);
  int refused = 0;
  for (int i = 0; i < 3000; ++i) {
    std::string bytes = whole.substr(0, i % 3 == 0 ? 1 + random.below(whole.size()) : whole.size());
    bytes[random.below(bytes.size())] = static_cast<char>(random.below(256));
    const Result<TerrainMesh> mesh = decodeQuantizedMesh(asBytes(bytes));
    refused += mesh ? 0 : 1;
    if (!mesh) continue;
    for (const auto& triangle : mesh->triangles) ASSERT_LT(std::ranges::max(triangle), mesh->vertices.size());
  }
  EXPECT_GT(refused, 1000);
}

TEST_F(Mesh, ARealPyramidGivesItsVerticesHeightsAndIgnoresItsWrongBounds) {
  const std::filesystem::path folder = sharedFile("samples/terrain/heuvelrug");
  SKIP_WITHOUT(folder);
  const MockServer server(folder);
  const double tileDeg = std::ldexp(180, -15);
  for (const std::string& address : {folder.string(), server.url("/layer.json")}) {
    const GroundLayer layer = open({address});
    const GeoBox extent = layer.heights->extent();
    EXPECT_NEAR(extent.westDeg, 33722 * tileDeg - 180, 1e-9);
    EXPECT_NEAR(extent.northDeg, 25878 * tileDeg - 90, 1e-9);
    for (const glm::dvec3 vertex : meshIn(folder / "15/33728/25867.terrain").vertices) {
      const glm::dvec2 share = glm::clamp(glm::dvec2(vertex), 1e-7, 1 - 1e-7);
      const SourceHeight height = heightAt(layer, (glm::dvec2(33728, 25867) + share) * tileDeg - glm::dvec2(180, 90));
      ASSERT_NEAR(height.heightM, vertex.z, 0.01);
      ASSERT_EQ(height.weight, 1);
    }
    EXPECT_EQ(heightAt(layer, {90, 10}).weight, 0);
  }
  EXPECT_THAT(missing_, IsEmpty());
  EXPECT_EQ(server.log().back().parameter("v"), "1.1.0");
  EXPECT_LE(server.count(".terrain"), 9) << "the tile and its neighbours";
}

TEST_F(Mesh, ALoneTileFindsItsPlace) {
  const std::filesystem::path file = sharedFile("samples/terrain/cesium/9_759_335/9_759_335.terrain");
  SKIP_WITHOUT(file);
  const GroundLayer layer = open({file});
  EXPECT_NEAR(layer.heights->extent().westDeg, 759 * 180.0 / 512 - 180, 1e-9);
  EXPECT_NEAR(layer.heights->extent().southDeg, 335 * 180.0 / 512 - 90, 1e-9);
  EXPECT_NEAR(heightAt(layer, {86.925, 27.988}).heightM, 8700, 150) << "Everest";
}

TEST_F(Mesh, BothGridsAndBothSchemesPutHeightsInTheirPlaces) {
  for (const bool isMercator : {false, true}) {
    for (const std::string scheme : {"tms", "slippyMap"}) {
      const MockServer server = terrainServer(
          fmt::format(R"("maxzoom": 2, "scheme": "{}", "projection": "EPSG:{}")", scheme, isMercator ? 3857 : 4326),
          swellTile, scheme == "tms" ? "zxs" : "zxy", isMercator);
      const GroundLayer layer = open({server.url("/layer.json")});
      Random random(2);
      for (int i = 0; i < 20; ++i) {
        const glm::dvec2 placeDeg(random.between(-180, 180), random.between(-80, 80));
        ASSERT_NEAR(heightAt(layer, placeDeg).heightM, swellM(placeDeg), 0.4) << isMercator << scheme;
        ASSERT_NEAR(heightAt(layer, placeDeg, 100).heightM, swellM(placeDeg), 0.4) << isMercator << scheme;
      }
      EXPECT_EQ(server.count(), distinctRequests(server));
    }
  }
}

TEST_F(Mesh, GzipNeedsNoLabelAndJsonMayHaveAByteOrderMark) {
  folder_.write("my maps/layer.json", "\xef\xbb\xbf" + layerJson(R"("available": )" + allAvailable(0)));
  folder_.write("my maps/0/1/0.terrain", asText(gzip(asBytes(swellTile({0, 1, 0, false}).body))));
  const MockServer server(folder_.path());
  for (const std::string& address : {(folder_.path() / "my maps").string(), server.url("/my maps/layer.json?key=K")}) {
    EXPECT_NEAR(heightAt(open({address}), {40, 30}).heightM, swellM({40, 30}), 1);
  }
  EXPECT_EQ(server.log().back().parameter("key"), "K");
}

TEST_F(Mesh, ASpacingFetchesOneTileOfItsOwnLevel) {
  const MockServer server =
      terrainServer(R"("available": )" + allAvailable(14), [](const MapTile& tile) { return stepTile(tile); });
  const GroundLayer layer = open({server.url("/layer.json")});
  for (const int level : {0, 5, 14}) {
    const double halfTileDeg = std::ldexp(90, -level);
    EXPECT_NEAR(heightAt(layer, {halfTileDeg, level == 0 ? 0 : halfTileDeg}, cellM(level)).heightM, 100 * level, 1e-3);
  }
  EXPECT_EQ(server.count(".terrain"), 3);
}

TEST_F(Mesh, TilesListWhatIsUnderThemAndNothingElseIsAskedFor) {
  // Under 10° E, 40° N, whose tile at level z is 190 / 180 * 2^z across and 130 / 180 * 2^z up.
  const auto listed = [](int level) {
    return fmt::format(R"([{{"startX": {0}, "endX": {0}, "startY": {1}, "endY": {1}}}])", (190 << level) / 180,
                       (130 << level) / 180);
  };
  const MockServer server = terrainServer(
      R"("metadataAvailability": 2, "maxzoom": 20, "extensions": ["metadata", "octvertexnormals"])",
      [&](const MapTile& tile) {
        const std::string below = tile.level < 4 ? listed(tile.level + 1) + ',' + listed(tile.level + 2) : listed(5);
        return stepTile(tile, {.metadata = R"({"available": [)" + below + "]}"});
      });
  const GroundLayer layer = open({server.url("/layer.json")});
  EXPECT_EQ(heightAt(layer, {10, 40}).heightM, 500);
  EXPECT_EQ(server.count(".terrain"), 4) << "levels 0, 2, 4 and 5";
  EXPECT_EQ(heightAt(layer, {100, -40}).heightM, 0);
  EXPECT_EQ(server.count(".terrain"), 4);
  EXPECT_EQ(server.log().back().parameter("extensions"), "metadata");
  EXPECT_THAT(server.log().back().header("accept"), HasSubstr("application/vnd.quantized-mesh;extensions=metadata"));
  EXPECT_THAT(missing_, IsEmpty());
}

TEST_F(Mesh, TheWaterMaskHasItsNorthRowFirst) {
  const auto isWater = [](glm::dvec2 placeDeg) { return placeDeg.y > 20 && placeDeg.x > 30; };
  const MockServer server = terrainServer(R"("extensions": ["watermask"], "available": )" + allAvailable(1),
                                          [&](const MapTile& tile) { return stepTile(tile, {.isWater = isWater}); });
  const GroundLayer layer = open({server.url("/layer.json")});
  for (const glm::dvec2 placeDeg : {glm::dvec2(32, 22), {32, 18}, {28, 22}, {60, 80}, {60, 5}, {-100, 40}}) {
    EXPECT_FLOAT_EQ(heightAt(layer, placeDeg, 1000).wetness, isWater(placeDeg) ? 1 : -1);
  }
}

TEST_F(Mesh, AParentLayerFillsWhatTheChildLacks) {
  folder_.write("child/layer.json", layerJson(R"("attribution": "<b>Child</b>", "parentUrl": "../parent",
    "available": [[], [{"startX": 2, "endX": 2, "startY": 1, "endY": 1}]])"));
  folder_.write("child/1/2/1.terrain", meshTile({}, [](glm::dvec2) { return 7; }));
  folder_.write("parent/layer.json", layerJson(R"("attribution": "Parent", "available": )" + allAvailable(1)));
  folder_.write("parent/1/0/0.terrain", meshTile({}, [](glm::dvec2) { return 3; }));
  const GroundLayer layer = open({folder_.path() / "child"});
  EXPECT_EQ(heightAt(layer, {45, 45}).heightM, 7);
  EXPECT_EQ(heightAt(layer, {-135, -45}).heightM, 3);
  EXPECT_THAT(layer.heights->credits(), ElementsAre(Credit{"Child"}, Credit{"Parent"}));

  const GroundLayer loop = open({folder_.write("loop/layer.json", layerJson(R"("parentUrl": ".")"))});
  ASSERT_EQ(loop.warnings.size(), 1);
  EXPECT_THAT(loop.warnings[0].message, HasSubstr("a loop"));
}

TEST_F(Mesh, AListedTileThatIsAbsentOrBrokenIsNamedAndItsParentStandsIn) {
  const MockServer server = terrainServer(R"("available": )" + allAvailable(2), [](const MapTile& tile) {
    return tile.level < 2 ? stepTile(tile) : tile.column == 4 ? Answer{404} : Answer{200, "<html>Sorry</html>"};
  });
  const GroundLayer layer = open({server.url("/layer.json")});
  EXPECT_EQ(heightAt(layer, {20, 20}).heightM, 100);
  EXPECT_EQ(heightAt(layer, {70, 20}).heightM, 100);
  ASSERT_EQ(missing_.size(), 2);
  EXPECT_EQ(missing_[0].where, server.url("/2/4/2.terrain"));
  EXPECT_EQ(missing_[1].where, server.url("/2/5/2.terrain"));
}

TEST_F(Mesh, TheGroundHasNoStepAtAHoleTheAntimeridianOrAPole) {
  // Neighbours disagree by 50 m, and one tile is absent.
  const MockServer server = terrainServer(R"("maxzoom": 2)", [](const MapTile& tile) {
    if (tile.level == 2 && tile.column == 1) return Answer{404};
    return Answer{200, meshTile(tile, [&](glm::dvec2) { return 100.0 * tile.level + 50 * (tile.column % 2); })};
  });
  const GroundLayer layer = open({server.url("/layer.json")});
  const auto atM = [&](double longitudeDeg, double latitudeDeg) {
    return heightAt(layer, {std::remainder(longitudeDeg, 360), latitudeDeg}, 1000).heightM;
  };
  for (int i = 0; i < 11'000; ++i) ASSERT_NEAR(atM(170 + i * 0.01, 10), atM(170.01 + i * 0.01, 10), 2) << i;
  EXPECT_NEAR(atM(-112, 10), 100, 1e-3);
  EXPECT_NEAR(atM(-160, 10), 200, 1e-3);
  EXPECT_NEAR(atM(10, 89.9999), atM(-100, 89.9999), 1e-3);
}

TEST_F(Mesh, AHeightDoesNotDependOnTheOtherPlacesOfItsSurvey) {
  const MockServer server = terrainServer(R"("maxzoom": 3)", [](const MapTile& tile) {
    return tile.level > 1 && (tile.column + tile.row) % 3 == 0 ? Answer{404} : Answer{200, meshTile(tile, swellM)};
  });
  Random random(3);
  std::vector<glm::dvec2> placesDeg(300);
  for (glm::dvec2& placeDeg : placesDeg) placeDeg = {random.between(-180, 180), random.between(-90, 90)};
  Survey survey{.placesDeg = placesDeg, .spacingM = cellM(3)};
  std::vector<SourceHeight> together(placesDeg.size());
  open({server.url("/layer.json")}).heights->sample(survey, together);
  const GroundLayer afresh = open({server.url("/layer.json")});
  for (std::size_t i = 0; i < placesDeg.size(); ++i) {
    ASSERT_EQ(heightAt(afresh, placesDeg[i], cellM(3)).heightM, together[i].heightM);
    ASSERT_EQ(together[i].weight, 1);
  }
}

TEST_F(Mesh, ReadsTheOlderHeightmaps) {
  std::vector<std::uint16_t> codes(std::size_t{65} * 65);
  for (int i = 0; i < 65 * 65; ++i) codes[i] = 5 * (1000 + 10 * (i / 65) + i % 65);
  folder_.write("0/1/0.terrain", std::string(asText(asBytes(codes))) + std::string(2, '\0'));
  folder_.write("layer.json", replaced(layerJson(R"("maxzoom": 0)"), "quantized-mesh", "heightmap"));
  EXPECT_NEAR(heightAt(open({folder_.path()}), {45, 0}).heightM, 10 * 32 + 16, 1e-3);
}

TEST_F(Mesh, ComesFromIonThroughTokensThatExpire) {
  const std::filesystem::path folder = sharedFile("samples/terrain/heuvelrug");
  SKIP_WITHOUT(folder);
  const MockServer ion = mockIon(folder, {.failingShare = 0.1, .cutOffShare = 0.1, .expiresAfter = 6});
  settings_ = {.backoffS = 0.002, .ionUrl = ion.url(), .ionToken = kIonToken};
  const GroundLayer remote = open({"ion:world-terrain"});
  const GroundLayer local = open({folder});
  for (int i = 0; i < 12; ++i) {
    const glm::dvec2 placeDeg(5.25 + 0.005 * i, 52.1);
    EXPECT_EQ(heightAt(remote, placeDeg, 5).heightM, heightAt(local, placeDeg, 5).heightM);
  }
  EXPECT_THAT(missing_, IsEmpty());
  EXPECT_GT(ion.count("/endpoint"), 1);
  EXPECT_THAT(remote.heights->credits(), testing::Contains(Credit{"Cesium ion"}));
}

TEST_F(Mesh, SaysWhatIsWrongWithALayer) {
  const auto refusal = [&](const std::string& json) { return refusalOf(folder_.write("layer.json", json)); };
  EXPECT_THAT(refusal(R"({"format": "quantized-mesh-1.0", "tiles": []})"), HasSubstr("tiles: names no tiles"));
  EXPECT_THAT(refusal(R"({"format": "quantized-mesh-1.0"})"), HasSubstr("tiles: names no tiles"));
  EXPECT_THAT(refusal(layerJson(R"("projection": "EPSG:27700")")), HasSubstr("must be EPSG:4326 or EPSG:3857"));
  EXPECT_THAT(refusal(layerJson(R"("scheme": "up")")), HasSubstr("must be tms or slippyMap"));
  EXPECT_THAT(refusal(layerJson(R"("available": [[{"startX": "a"}]])")), HasSubstr("start"));
  EXPECT_THAT(refusal(layerJson(R"("available": [)")), HasSubstr("layer.json"));
}

}  // namespace
}  // namespace farside::test
