#include "formats/content_checks.h"
#include "formats/encoded_content.h"
#include "formats/feature_table.h"

namespace farside::test {
namespace {

using testing::ElementsAre;
using Row = std::map<std::string, FeatureValue>;
using namespace std::string_literals;

Row rowOf(const Model& model, std::uint32_t featureId) {
  Row row;
  const std::vector<FeatureProperty> properties = *model.features->properties(featureId);
  for (const FeatureProperty& property : properties) row[property.name] = property.value;
  return row;
}

/// A triangle whose corners are rows 1, 0 and 5 of a table of two.
Bytes batchedTriangle(const std::string& batchJson, ByteView batchBinary = {}) {
  GlbBuilder model = triangleModel();
  model.json["meshes"][0]["primitives"][0]["attributes"]["_BATCHID"] = model.addAccessor<float>({1, 0, 5}, "SCALAR");
  return makeB3dm(model.glb(), {R"({"BATCH_LENGTH": 2})", {}, batchJson, joinBytes({batchBinary})});
}

TEST(BatchTable, GivesJsonAndBinaryColumns) {
  const Model model = decodeClean(batchedTriangle(R"({"name": ["a", "東京"], "rooms": [null, [1, 2]],
    "size": {"byteOffset": 0, "componentType": "FLOAT", "type": "VEC2"}})",
                                                  asBytes(std::array{1.0F, 2.0F, 0.1F, 4.0F})));
  EXPECT_THAT(firstPrimitive(model).featureIds, ElementsAre(1, 0, kNoFeature));
  EXPECT_EQ(rowOf(model, 0), (Row{{"name", "a"s}, {"size", JsonText{"[1,2]"}}}));
  EXPECT_EQ(rowOf(model, 1), (Row{{"name", "東京"s}, {"rooms", JsonText{"[1,2]"}}, {"size", JsonText{"[0.1,4]"}}}));
  EXPECT_FALSE(model.features->properties(2));
}

TEST(BatchTable, InheritsFromAncestorsEvenInACycle) {
  const Model model = decodeClean(batchedTriangle(R"({"extensions": {"3DTILES_batch_table_hierarchy": {
    "classes": [{"length": 2, "instances": {"name": ["door", "wall"]}},
                {"length": 1, "instances": {"name": ["house"], "floors": [3]}}],
    "instancesLength": 3, "classIds": [0, 0, 1], "parentIds": [2, 1, 0]}}})"));
  EXPECT_EQ(rowOf(model, 0), (Row{{"name", "door"s}, {"floors", 3.0}}));
  EXPECT_EQ(rowOf(model, 1), (Row{{"name", "wall"s}}));
}

TEST(BatchTable, TilesOfACompositeGetIdsOfTheirOwn) {
  const Model model =
      decodeClean(makeCmpt({batchedTriangle(R"({"n": [10, 11]})"), batchedTriangle(R"({"n": [20, 21]})")}));
  EXPECT_EQ(rowOf(model, model.meshes.at(0).primitives.at(0).featureIds.at(0)), (Row{{"n", 11.0}}));
  EXPECT_EQ(rowOf(model, model.meshes.at(1).primitives.at(0).featureIds.at(0)), (Row{{"n", 21.0}}));
}

TEST(BatchTable, ABrokenOneStillDrawsAndIsNamedWhenRead) {
  const Model model = decodeClean(batchedTriangle(R"({"name": ["a",)"));
  EXPECT_EQ(model.meshes.size(), 1U);
  EXPECT_FALSE(model.features->properties(0));
  EXPECT_EQ(model.features->check().at(0).where, "batchTable");
}

TEST(PropertyTable, GivesEachTypeOfColumn) {
  const Model model = decodeClean(metadataTriangle().glb());
  EXPECT_THAT(firstPrimitive(model).featureIds, ElementsAre(0, 1, kNoFeature));
  EXPECT_EQ(rowOf(model, 0), (Row{{"name", "mill"s},
                                  {"height", 12.1},
                                  {"id", JsonText{"18446744073709551615"}},
                                  {"listed", false},
                                  {"owner", "nobody"s},
                                  {"roof", "gable"s},
                                  {"share", 14.0},
                                  {"wings", JsonText{"[[1,2],[3,4]]"}}}));
  EXPECT_EQ(rowOf(model, 1), (Row{{"name", "barn"s},
                                  {"id", 7.0},
                                  {"listed", true},
                                  {"owner", "nobody"s},
                                  {"roof", "flat"s},
                                  {"share", 10.0},
                                  {"wings", JsonText{"[]"}}}));
}

TEST(PropertyTable, ABrokenOneCostsOnlyTheIds) {
  GlbBuilder model = metadataTriangle();
  model.json["extensions"]["EXT_structural_metadata"]["propertyTables"][0]["properties"]["id"]["values"] = 99;
  const DecodedContent content = *decodeContent(model.glb(), {}, {});
  EXPECT_TRUE(firstPrimitive(content.model).featureIds.empty());
  EXPECT_EQ(content.problems.at(0).severity, Problem::Severity::Warning);
}

}  // namespace
}  // namespace farside::test
