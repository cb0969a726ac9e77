#include "tiles/inspect.h"

#include <gmock/gmock.h>

#include <fstream>
#include <regex>

#include "io/transport.h"
#include "support/glb_builder.h"
#include "tiles/harness.h"

namespace farside::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

class Inspect : public testing::Test {
 protected:
  Inspect() {
    world.immediate = true;
    world.put("1", glbOf(1));
    world.put("2", makeB3dm(glbOf(2), {R"({"BATCH_LENGTH": 3})"}));
  }

  Inspection inspect(const std::string& tileset, const Source& source = {.origin = Location{}}) {
    world.put("tileset.json", tileset);
    return inspectSource(source, std::shared_ptr<Fetcher>(std::shared_ptr<void>(), &world), kWgs84, world);
  }

  FakeWorld world;
};

TEST_F(Inspect, CountsEveryLevelAndSaysWhere) {
  world.put("inner.json", tilesetJson(tileJson("2", 0), R"("extensionsUsed": ["VENDOR_extra"])"));
  const glm::dmat4 place = kWgs84.bodyFromEnu(geodeticFromLocation({35, 139, 40}));
  const Inspection found =
      inspect(tilesetJson(tileJson("1", 5, {tileJson("2", 0), tileJson("inner.json", 0)}, transformField(place))), {});
  EXPECT_EQ(found.kind, "tileset");
  EXPECT_EQ(found.tiles, 4U);
  EXPECT_EQ(found.levels, 3U);
  EXPECT_EQ(found.contents, 3U);
  EXPECT_EQ(found.triangles, 5U);
  EXPECT_EQ(found.features, 6U);
  EXPECT_EQ(found.files.at("b3dm"), 2U);
  EXPECT_NEAR(found.centre->latitudeDeg, 35, 1e-9);
  EXPECT_NEAR(found.centre->heightM, 40, 1e-6);
  EXPECT_NEAR(found.sizeM[2], 20, 1e-6);
  EXPECT_THAT(found.extensions, ElementsAre("VENDOR_extra"));
  EXPECT_THAT(found.problems, IsEmpty());
}

TEST_F(Inspect, ListsTheExtensionsOfContentsOnce) {
  GlbBuilder model;
  model.addMesh({{0, 0, 0}, {1, 0, 0}, {0, 0, -1}});
  model.json["extensionsUsed"] = {"VENDOR_paint", "KHR_materials_unlit"};
  world.put("1", model.glb());
  world.put("2", makeB3dm(model.glb(), {R"({"BATCH_LENGTH": 0})"}));
  EXPECT_THAT(inspect(tilesetJson(tileJson("1", 5, {tileJson("2", 0)}), R"("extensionsUsed": ["3DTILES_metadata"])"))
                  .extensions,
              ElementsAre("3DTILES_metadata", "KHR_materials_unlit", "VENDOR_paint"));
}

TEST_F(Inspect, NamesEveryFaultWithErrorsFirst) {
  const Inspection found = inspect(tilesetJson(
      tileJson("absent", 5, {tileJson("tileset.json", 0), tileJson("2", 0, {}, R"("geometricError": null)")}),
      R"("extensionsRequired": ["VENDOR_magic", "KHR_materials_unlit"])"));
  EXPECT_EQ(found.triangles, 2U);
  ASSERT_EQ(found.problems.size(), 4U);
  EXPECT_THAT(found.problems[0].where, EndsWith("absent"));
  EXPECT_THAT(found.problems[1].message, HasSubstr("cycle"));
  EXPECT_THAT(found.problems[2].message, HasSubstr("VENDOR_magic"));
  EXPECT_THAT(found.problems[3].where, EndsWith("tileset.json: root.children[1].geometricError"));
  EXPECT_EQ(found.problems[3].severity, Problem::Severity::Warning);
}

TEST_F(Inspect, FindsATilesetAtTheCentreOrUnderTheGround) {
  EXPECT_THAT(inspect(tilesetJson(tileJson("1", 0)), {}).problems.at(0).message, HasSubstr("centre of the Earth"));
  const std::string buried = tileJson("1", 0, {}, transformField(kWgs84.bodyFromEnu({0.5, 0.5, -2000})));
  EXPECT_THAT(inspect(tilesetJson(buried), {}).problems.at(0).message, HasSubstr("its top is 1990 m below"));
  EXPECT_THAT(inspect(tilesetJson(buried), {.shiftM = 2000}).problems, IsEmpty());
  const std::string projected = tileJson("1", 0, {}, transformField(translation({500'000, 4'000'000, 0})));
  EXPECT_THAT(inspect(tilesetJson(projected), {}).problems.at(0).message, HasSubstr("projected"));
}

TEST_F(Inspect, MeasuresContentOutsideItsVolumeAndListsOnlyTheWorst) {
  const std::vector<std::string> children(8, tileJson("1", 0, {}, boxField({0, 0, 0}, {0.75, 1, 1})));
  const Inspection found = inspect(tilesetJson(tileJson("", 1, children)));
  ASSERT_EQ(found.problems.size(), 2U);
  EXPECT_THAT(found.problems[0].message, HasSubstr("0.25 m outside"));
  EXPECT_THAT(found.problems[1].message, HasSubstr("3 more"));
}

TEST_F(Inspect, HonoursTheUpAxisAndSuggestsIt) {
  GlbBuilder mast;
  mast.addMesh({{0, 0, 0}, {1, 0, 0}, {0, 0, 50}});
  world.put("mast", mast.glb());
  const std::string tile = tileJson("mast", 0, {}, boxField({0, 0, 25}, {1, 1, 25}));
  EXPECT_THAT(inspect(tilesetJson(tile)).problems.at(0).message, HasSubstr("gltfUpAxis"));
  EXPECT_THAT(inspect(tilesetJson(tile, R"("asset": {"gltfUpAxis": "Z"})")).problems, IsEmpty());
}

TEST(InspectSamples, AgreesWithTheIndexOfThePublishedTilesets) {
  const std::filesystem::path samples = sharedFile("samples");
  SKIP_WITHOUT(samples);
  JobPool pool;
  Transport transport({}, pool);
  std::ifstream index(samples / "INDEX.tsv");
  const std::regex row(
      R"(^(tiles/\S+)\ttileset\t[^\t]*\t(valid|loadable).*tiles=(\d+) levels=(\d+) contents=(\d+).* triangles=(\d+))");
  int checked = 0;
  std::smatch facts;
  for (std::string line; std::getline(index, line);) {
    if (!std::regex_search(line, facts, row)) continue;
    const Source source{(samples / facts.str(1)).string()};
    const Inspection found = inspectSource(source, *transport.open(source), kWgs84, pool);
    EXPECT_THAT((std::array{found.tiles, found.levels, found.contents, found.triangles}),
                ElementsAre(std::stoul(facts[3]), std::stoul(facts[4]), std::stoul(facts[5]), std::stoul(facts[6])))
        << facts[1];
    ++checked;
  }
  EXPECT_GT(checked, 50);
}

}  // namespace
}  // namespace farside::test
