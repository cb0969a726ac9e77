#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/glb_builder.h"
#include "tiles/harness.h"

namespace farside::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string implicitTileset(const std::string& scheme, int subtreeLevels, int levels, double errorM,
                            const std::string& volume = boxField({0, 0, 0}, {64, 64, 64})) {
  return tilesetJson(tileJson(
      scheme == "OCTREE" ? "{level}-{x}-{y}-{z}" : "{level}-{x}-{y}", errorM, {},
      fmt::format(R"({}, "implicitTiling": {{"subdivisionScheme": "{}", "subtreeLevels": {}, "availableLevels": {},
                  "subtrees": {{"uri": "s/{{level}}.{{x}}.{{y}}"}}}})",
                  volume, scheme, subtreeLevels, levels)));
}

/// Availability of tiles, contents and child subtrees, in three views of two bytes each.
std::string subtreeJson(const std::string& buffer) {
  return R"({"buffers": [{)" + buffer + R"("byteLength": 6}], "bufferViews": [{"buffer": 0, "byteLength": 2},
    {"buffer": 0, "byteOffset": 2, "byteLength": 2}, {"buffer": 0, "byteOffset": 4, "byteLength": 2}],
    "tileAvailability": {"bitstream": 0}, "contentAvailability": [{"bitstream": 1}],
    "childSubtreeAvailability": {"bitstream": 2}})";
}

Bytes binarySubtree(const std::array<std::uint16_t, 3>& bits) {
  const std::string json = subtreeJson("");
  const std::array<std::uint64_t, 2> lengths{json.size(), sizeof(bits)};
  return joinBytes({asBytes(std::string_view("subt\1\0\0\0", 8)), asBytes(lengths), asBytes(json), asBytes(bits)});
}

const std::string kFullSubtree = R"({"tileAvailability": {"constant": 1}, "contentAvailability": [{"constant": 1}],
                                     "childSubtreeAvailability": {"constant": 0}})";

TEST(Implicit, FollowsMortonOrderIntoChildSubtrees) {
  FakeWorld world;
  world.put("tileset.json", implicitTileset("QUADTREE", 2, 4, 1e3));
  // The root and its child (1, 0), under which subtree 6 is (2, 1).
  world.put("s/0.0.0", binarySubtree({0b00101, 0, 1 << 6}));
  // That subtree's root and its child (0, 1), with the bits in a file of their own.
  world.put("s/2.2.1", subtreeJson(R"("uri": "bits",)"));
  world.put("s/bits", asBytes(std::array<std::uint16_t, 3>{0b01001, 0b01000, 0}));
  world.put("3-4-3", glbOf(2));
  Stage stage(world);
  stage.settle(viewFrom({0, 0, 200}));
  EXPECT_THAT(stage.drawn(), ElementsAre(2));
  EXPECT_EQ(world.requests.size(), 5U);
}

TEST(Implicit, AnOctreeDividesHeightAndHalvesTheError) {
  FakeWorld world;
  world.put("tileset.json", implicitTileset("OCTREE", 3, 3, 1.6));
  world.put("s/0.0.0", kFullSubtree);
  // A narrow view down one column. Level 1 refines within 40 m: the upper tile is 36 m away, and the lower 100 m.
  TileView view = viewFrom({48, -48, 100}, 1000);
  view.lens.focalPx = 50'000;
  Stage stage(world);
  for (const char* name : {"1-1-0-0", "2-3-0-2", "2-3-0-3"}) world.put(name, glbOf(1));
  stage.settle(view);
  EXPECT_THAT(stage.drawn(), ElementsAre(1, 1, 1));
  EXPECT_THAT(stage.streamer.missing(), testing::IsEmpty());
}

TEST(Implicit, DividesARegionAcrossTheAntimeridian) {
  FakeWorld world;
  world.put("tileset.json",
            implicitTileset("QUADTREE", 2, 2, 1e5, R"("boundingVolume": {"region": [3.13, 0, -3.13, 0.02, 0, 10]})"));
  world.put("s/0.0.0", kFullSubtree);
  world.put("1-1-0", glbOf(1));
  world.put("1-0-1", glbOf(2));
  Stage stage(world);
  stage.settle(viewOver({0.3, -179.7, 1000}));
  EXPECT_THAT(stage.drawn(), ElementsAre(1));
  stage.settle(viewOver({0.9, 179.7, 1000}));
  EXPECT_THAT(stage.drawn(), ElementsAre(2));
}

TEST(Implicit, OpensOnlyWhatItSeesOfASubtreeOfBillions) {
  FakeWorld world;
  world.put("tileset.json", implicitTileset("QUADTREE", 20, 20, 1e3, boxField({0, 0, 0}, {0x1p18, 0x1p18, 0})));
  world.put("s/0.0.0", kFullSubtree);
  world.put("19-262149-262146", glbOf(3));
  Stage stage(world);
  stage.settle(viewFrom({5.5, 2.5, 0.1}));
  EXPECT_THAT(stage.drawn(), ElementsAre(3));
}

TEST(Implicit, NamesABitstreamThatIsTooShort) {
  FakeWorld world;
  world.put("tileset.json", implicitTileset("QUADTREE", 3, 3, 1));
  world.put("s/0.0.0", binarySubtree({1, 1, 0}));
  Stage stage(world);
  stage.settle(viewFrom({0, 0, 200}));
  EXPECT_THAT(stage.streamer.missing().at(0).where, HasSubstr("s/0.0.0: tileAvailability.bitstream"));
}

}  // namespace
}  // namespace farside::test
