// Tilesets as their producers really write them, and where they end up.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/glb_builder.h"
#include "tiles/harness.h"

namespace farside::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

class Tileset : public testing::Test {
 protected:
  Tileset() {
    for (int triangles = 1; triangles <= 3; ++triangles) world.put(std::to_string(triangles), glbOf(triangles));
  }

  std::vector<int> drawnFrom(const TileView& view) {
    Stage stage(world);
    stage.settle(view);
    missing = stage.streamer.missing();
    return stage.drawn();
  }

  const TileView close = viewFrom({0, 0, 20});
  FakeWorld world;
  std::vector<Problem> missing;
};

TEST_F(Tileset, ContentIsKnownByItsBytesAndNotItsName) {
  world.put("tileset.json", tilesetJson(tileJson("inner.b3dm?v=2", 1)));
  world.put("inner.b3dm", tilesetJson(tileJson("model.json?x=1", 0)));
  world.put("model.json", makeB3dm(glbOf(2)));
  EXPECT_THAT(drawnFrom(close), ElementsAre(2));
}

TEST_F(Tileset, EachBranchPassesItsOwnQueryDown) {
  world.root = "tileset.json?key=k";
  world.put("tileset.json",
            tilesetJson(tileJson("", 9, {tileJson("a.json?session=a", 1), tileJson("b.json?session=b", 1)})));
  world.put("a.json", tilesetJson(tileJson("1", 0)));
  world.put("b.json", tilesetJson(tileJson("2", 0)));
  EXPECT_THAT(drawnFrom(close), ElementsAre(1, 2));
  EXPECT_TRUE(world.requests.contains("1?session=a&key=k"));
  EXPECT_TRUE(world.requests.contains("2?session=b&key=k"));
}

TEST_F(Tileset, LinksResolveAgainstTheirOwnFile) {
  world.put("tileset.json", tilesetJson(tileJson("a/b/inner.json", 1)));
  world.put("a/b/inner.json", tilesetJson(tileJson("/1", 9, {tileJson("../Tile_+000 x.gltf", 0)}, kAdd)));
  const GlbBuilder model = triangleModel();
  world.put("a/Tile_+000%20x.gltf", model.gltf("data/model.bin"));
  world.put("a/data/model.bin", model.buffer);
  EXPECT_THAT(drawnFrom(close), ElementsAre(1, 1));
}

TEST_F(Tileset, ReadsTheDraftsUrlAndLowerCaseRefineAfterAByteOrderMark) {
  world.put("tileset.json", "\xEF\xBB\xBF" + tilesetJson(tileJson("", 9, {tileJson("2", 0)},
                                                                  R"("content": {"url": "1"}, "refine": "add")")));
  EXPECT_THAT(drawnFrom(close), ElementsAre(1, 2));
}

TEST_F(Tileset, ScaleMultipliesTheError) {
  world.put("tileset.json",
            tilesetJson(tileJson("1", 1, {tileJson("2", 0)}, transformField(glm::dmat3(1, 0, 0, 0, 4, 0, 0, 0, 1)))));
  EXPECT_THAT(drawnFrom(viewFrom({0, 0, 211})), ElementsAre(1));
  EXPECT_THAT(drawnFrom(viewFrom({0, 0, 209})), ElementsAre(2));
}

TEST_F(Tileset, TheTopLevelErrorNeverHidesTheRoot) {
  for (const char* error : {R"("geometricError": 0)", R"("geometricError": null)"}) {
    world.put("tileset.json", tilesetJson(tileJson("1", 0), error));
    EXPECT_THAT(drawnFrom(viewFrom({0, 0, 1e5})), ElementsAre(1));
  }
}

TEST_F(Tileset, NoDistanceIsBlankOnTheWayIntoAnExternalTileset) {
  world.put("tileset.json", tilesetJson(tileJson("1", 8, {tileJson("inner.json", 16)})));
  world.put("inner.json", tilesetJson(tileJson("", 0.5, {tileJson("2", 0)})));
  for (const double heightM : {1000, 420, 400, 100, 20}) {
    EXPECT_THAT(drawnFrom(viewFrom({0, 0, heightM})), ElementsAre(heightM > 410 ? 1 : 2));
  }
}

TEST_F(Tileset, BadChildrenDoNotHideTheirSiblings) {
  world.put("junk", std::string("vctr and then nothing"));
  world.put("tileset.json",
            tilesetJson(tileJson(
                "1", 9,
                {tileJson("junk", 0), tileJson("3", 0, {}, R"("boundingVolume": {"box": [1]})"), "7", tileJson("2", 0)},
                kAdd)));
  EXPECT_THAT(drawnFrom(close), ElementsAre(1, 2));
  ASSERT_EQ(missing.size(), 3U);
  EXPECT_THAT(missing[0].where, EndsWith("junk"));
  EXPECT_THAT(missing[1].where, EndsWith("tileset.json: root.children[1].boundingVolume.box"));
}

TEST_F(Tileset, AVolumeMayBeASinglePoint) {
  world.put("tileset.json", tilesetJson(tileJson("1", 1, {tileJson("2", 0)}, boxField({0, 0, 0}, {0, 0, 0}))));
  EXPECT_THAT(drawnFrom(viewFrom({0, 0, 51})), ElementsAre(1));
  EXPECT_THAT(drawnFrom(viewFrom({0, 0, 0})), ElementsAre(2));
}

TEST_F(Tileset, ARegionMayCrossTheAntimeridianAndIgnoresTransforms) {
  world.put("tileset.json", tilesetJson(tileJson("1", 0, {},
                                                 R"("boundingVolume": {"region": [3.1, -0.01, -3.1, 0.01, 0, 10]},)" +
                                                     transformField(translation({1e6, 1e6, 0})))));
  EXPECT_THAT(drawnFrom(viewOver({0, 179, 1000})), ElementsAre(1));
  EXPECT_THAT(drawnFrom(viewOver({0, -179, 1000})), ElementsAre(1));
  EXPECT_THAT(drawnFrom(viewOver({0, 0, 1000})), IsEmpty());
}

TEST_F(Tileset, AModelWithNoSceneIsEmpty) {
  world.put("bare", std::string(R"({"asset": {"version": "2.0"}})"));
  world.put("tileset.json", tilesetJson(tileJson("1", 9, {tileJson("bare", 0), tileJson("2", 0)})));
  EXPECT_THAT(drawnFrom(close), ElementsAre(2));
  EXPECT_THAT(missing, IsEmpty());
}

TEST_F(Tileset, ACycleStops) {
  world.put("tileset.json", tilesetJson(tileJson("1", 9, {tileJson("inner.json", 1)}, kAdd)));
  world.put("inner.json", tilesetJson(tileJson("tileset.json", 1)));
  EXPECT_THAT(drawnFrom(close), ElementsAre(1));
  ASSERT_EQ(missing.size(), 1U);
  EXPECT_THAT(missing[0].message, HasSubstr("cycle"));
}

TEST_F(Tileset, ASourceThatCannotOpenSaysWhyAndIsComplete) {
  world.put("tileset.json",
            tilesetJson(tileJson("1", 0, {}, R"("boundingVolume": {"region": [139, 35, 140, 36, 0, 9]})")));
  Stage stage(world);
  EXPECT_FALSE(stage.streamer.extent(0));
  EXPECT_THAT(stage.open().error().what(), HasSubstr("radians, not degrees"));
  EXPECT_TRUE(stage.step(close).complete);
  EXPECT_EQ(stage.streamer.missing().size(), 1U);
}

TEST_F(Tileset, TransformsCompoundThroughExternalTilesets) {
  world.put("tileset.json", tilesetJson(tileJson("inner.json", 1, {}, transformField(glm::dmat3(2)))));
  world.put("inner.json", tilesetJson(tileJson("1", 0, {}, transformField(translation({1, 2, 3})))));
  Stage stage(world);
  stage.settle(close);
  EXPECT_THAT(stage.origins(), ElementsAre(glm::dvec3(2, 4, 6)));
}

TEST_F(Tileset, RegionsLieOnTheBodyThatTheTilesetNames) {
  world.put(
      "tileset.json",
      tilesetJson(tileJson("1", 0, {}, R"("boundingVolume": {"region": [0, 0, 0, 0, 0, 200]})"),
                  R"("extensions": {"3DTILES_ellipsoid": {"body": "Moon", "radii": [1737400, 1737400, 1737400]}})"));
  const SourceExtent extent = *Stage(world).open();
  EXPECT_TRUE(extent.onGlobe);
  EXPECT_EQ(extent.ellipsoid.radiiM, glm::dvec3(1'737'400));
  EXPECT_NEAR(extent.box.centreM.x, 1'737'500, 1e-6);
}

TEST_F(Tileset, ALoneModelIsASourceThatIsDecodedOnce) {
  world.root = "2";
  Stage stage(world);
  const SourceExtent extent = *stage.open();
  EXPECT_FALSE(extent.onGlobe);
  EXPECT_LT(glm::distance(extent.box.centreM, {0.5, 0.5, 0.005}), 1e-6);
  world.stalled = {"2"};
  stage.settle(close);
  EXPECT_THAT(stage.drawn(), ElementsAre(2));
}

TEST_F(Tileset, FootprintsAreASourceOnTheGlobe) {
  world.root = "block";
  world.put("block", std::string(R"({"type": "FeatureCollection", "features": [{"type": "Feature",
    "properties": {"height": 30, "source": "OpenStreetMap"}, "geometry": {"type": "Polygon",
    "coordinates": [[[20, 10], [20.0002, 10], [20.0002, 10.0002], [20, 10.0002], [20, 10]]]}},
    {"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [[[20]]]}}]})"));
  Stage stage(world);
  const SourceExtent extent = *stage.open();
  EXPECT_TRUE(extent.onGlobe);
  EXPECT_NEAR(locationFromGeodetic(kWgs84.toGeodetic(extent.box.centreM)).longitudeDeg, 20.0001, 1e-4);
  stage.settle(viewOver({10, 20, 200}));
  EXPECT_THAT(stage.drawn(), ElementsAre(testing::Ge(10)));
  EXPECT_THAT(stage.streamer.credits(), ElementsAre(Credit{"© OpenStreetMap contributors"}));
  ASSERT_EQ(extent.warnings.size(), 1U);
  EXPECT_THAT(extent.warnings[0].where, HasSubstr("block: features[1]"));
  EXPECT_TRUE(stage.streamer.missing().empty());
}

TEST_F(Tileset, OriginAndShiftPlaceALocalSource) {
  world.put("tileset.json", tilesetJson(tileJson("1", 0, {}, transformField(translation({3, 4, 0})))));
  Stage stage(world, {.origin = Location{0, 90, 100}, .shiftM = 5});
  EXPECT_TRUE(stage.open()->onGlobe);
  stage.settle(viewOver({0, 90, 300}));
  // At 90° east, east is -x, north is z and up is y.
  EXPECT_LT(glm::distance(stage.origins().at(0), {-3, 6'378'137 + 105, 4}), 1e-6);
}

TEST_F(Tileset, OriginCarriesAPlacedSourceUprightAndShiftRaisesIt) {
  const Geodetic home = geodeticFromLocation({35, 139, 40});
  world.put("tileset.json", tilesetJson(tileJson("1", 0, {}, transformField(kWgs84.bodyFromEnu(home)))));
  Stage raised(world, {.shiftM = -30});
  EXPECT_NEAR(kWgs84.toGeodetic(raised.open()->box.centreM).heightM, 10, 1e-6);

  const Location away{-33, 18, 7};
  Stage moved(world, {.origin = away});
  const glm::dmat4 bodyFromModel = moved.settle(viewOver({-33, 18, 100})).contents.at(0).bodyFromModel;
  const glm::dmat4 expected = kWgs84.bodyFromEnu(geodeticFromLocation(away));
  for (int column = 0; column < 4; ++column) EXPECT_LT(glm::distance(bodyFromModel[column], expected[column]), 1e-5);
}

TEST_F(Tileset, PointsAreSizedByTheFinestLevelAmongThem) {
  const auto cloud = [](int side) {
    std::vector<glm::vec3> points;
    points.reserve(static_cast<std::size_t>(side) * side);
    for (int index = 0; index < side * side; ++index) {
      points.emplace_back(glm::vec3(glm::ivec3(index % side, index / side, 0)) * (8.0F / static_cast<float>(side - 1)));
    }
    return makePnts({fmt::format(R"({{"POINTS_LENGTH": {}, "POSITION": {{"byteOffset": 0}}}})", points.size()),
                     joinBytes({asBytes(points)})});
  };
  world.put("coarse", cloud(4));
  world.put("fine", cloud(16));
  world.put("tileset.json", tilesetJson(tileJson("coarse", 2, {tileJson("fine", 0)}, kAdd)));
  Stage stage(world);
  EXPECT_FLOAT_EQ(stage.settle(viewFrom({0, 0, 500})).contents.at(0).pointSpacingM, 2);
  EXPECT_FLOAT_EQ(stage.settle(close).contents.at(0).pointSpacingM, 0.5);
}

}  // namespace
}  // namespace farside::test
