#include "formats/content_checks.h"
#include "formats/encoded_content.h"
#include "formats/feature_table.h"

namespace farside::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ByteView text(std::string_view letters) { return asBytes(letters); }

template <class T>
Bytes packed(const std::vector<T>& values) {
  return joinBytes({asBytes(values)});
}

Bytes pointAt(float x) {
  return makePnts({R"({"POINTS_LENGTH": 1, "POSITION": {"byteOffset": 0}})", packed<float>({x, 0, 0})});
}

TEST(Identify, GoesByTheBytesAlone) {
  using enum ContentKind;
  const Bytes glb = triangleModel().glb();
  EXPECT_EQ(identifyContent(glb), Gltf);
  EXPECT_EQ(identifyContent(triangleModel().gltf("a.bin")), Gltf);
  EXPECT_EQ(identifyContent(makeB3dm(glb)), B3dm);
  EXPECT_EQ(identifyContent(makeI3dm(glb, {})), I3dm);
  EXPECT_EQ(identifyContent(pointAt(0)), Pnts);
  EXPECT_EQ(identifyContent(makeCmpt({})), Cmpt);
  EXPECT_EQ(identifyContent(text("\xef\xbb\xbf\r\n{\"asset\": {\"version\": \"1.1\"}, \"root\": {}}")), Tileset);
  EXPECT_EQ(identifyContent(text(R"({"tileAvailability": {"constant": 1}})")), Subtree);
  for (const char* other : {"", "b3", "{", "[1]", "<html>"}) EXPECT_EQ(identifyContent(text(other)), Unknown) << other;
}

TEST(Identify, SaysWhatArrivedInPlaceOfContent) {
  EXPECT_THAT(faultsOf({}), HasSubstr("empty"));
  EXPECT_THAT(faultsOf(text("<!DOCTYPE html>")), HasSubstr("HTML"));
  EXPECT_THAT(faultsOf(text("version https://git-lfs.github.com/spec/v1")), HasSubstr("git lfs pull"));
  EXPECT_THAT(faultsOf(text("\xff\xfe{")), HasSubstr("save it as UTF-8"));
  EXPECT_THAT(faultsOf(text("// Exported today\n{}")), HasSubstr("comment"));
}

TEST(Identify, SaysWhereAndWhyJsonIsBroken) {
  const std::pair<const char*, const char*> cases[] = {{"\r\n{\"a\": 1,\r\n }", "line 3, column 2: remove the comma"},
                                                       {"{\n  // why\n}", "line 2, column 3: remove the comment"},
                                                       {R"({"a": NaN})", "line 1, column 7: JSON has no NaN"},
                                                       {R"({"a": [1, 2)", "line 1, column 12: it is cut short"},
                                                       {R"({"a": 1 2})", "line 1, column 9: check the commas"},
                                                       {R"({"a": 1e999})", "not valid JSON"}};
  for (const auto& [file, message] : cases) EXPECT_THAT(faultsOf(text(file)), HasSubstr(message));
}

TEST(B3dm, AddsTheRtcCentreInDoublesAfterTheTurn) {
  const Bytes tile = makeB3dm(triangleModel().glb(), {R"({"BATCH_LENGTH": 0, "RTC_CENTER": [6378137.001, 20, 30]})"});
  expectNear(placedVertices(decodeClean(tile, {})),
             {{6378138.001, 20, 30}, {6378137.001, 20, 31}, {6378137.001, 19, 30}}, 1e-8);
}

TEST(B3dm, ReadsBothLegacyHeadersWithOrWithoutABatchTable) {
  const Bytes glb = triangleModel().glb();
  for (const std::string_view table : {"", R"({"name": ["a", "b"]})"}) {
    for (const std::vector<std::size_t>& header : {std::vector<std::size_t>{2, table.size()}, {table.size(), 0, 2}}) {
      const Model model = decodeClean(makeContainer("b3dm", header, {text(table), glb}));
      EXPECT_EQ(placedVertices(model).size(), 3U);
      EXPECT_EQ(model.features->properties(1)->size(), table.empty() ? 0U : 1U);
    }
  }
}

TEST(B3dm, NamesAVersionThatItCannotRead) {
  const Bytes oldGlb = makeContainer("glTF", {2, 0}, {text("{}")}, 1);
  EXPECT_THAT(faultsOf(makeContainer("b3dm", {0, 0}, {oldGlb})), HasSubstr("glTF 1.0 is not supported"));
  EXPECT_THAT(faultsOf(makeContainer("b3dm", {0, 0, 0, 0}, {triangleModel().glb()}, 2)), HasSubstr("b3dm version 2"));
}

TEST(B3dm, EveryTruncationIsAnError) {
  const Bytes tile = makeB3dm(triangleModel().glb(), {R"({"BATCH_LENGTH": 0})"});
  for (std::size_t size = 0; size < tile.size(); ++size)
    EXPECT_FALSE(decodeContent({tile.data(), size}, {}, {})) << size;
}

TEST(I3dm, ScalesOrientsAndPlacesTheTurnedModel) {
  const Bytes tile = makeI3dm(triangleModel().glb(), {R"({"INSTANCES_LENGTH": 1, "RTC_CENTER": [100, 0, 0],
    "POSITION": {"byteOffset": 0}, "NORMAL_RIGHT": {"byteOffset": 12}, "NORMAL_UP": {"byteOffset": 24},
    "SCALE_NON_UNIFORM": {"byteOffset": 36}, "SCALE": {"byteOffset": 48}})",
                                                      packed<float>({0, 0, 5, 0, 1, 0, -1, 0, 0, 1, 2, 3, 2})});
  expectNear(placedVertices(decodeClean(tile, {})), {{100, 2, 5}, {100, 0, 11}, {104, 0, 5}});
}

TEST(I3dm, ReadsQuantisedPositionsAndOctahedralAxes) {
  const Bytes tile =
      makeI3dm(triangleModel().glb(), {R"({"INSTANCES_LENGTH": 1, "POSITION_QUANTIZED": {"byteOffset": 0},
    "QUANTIZED_VOLUME_OFFSET": [10, 20, 30], "QUANTIZED_VOLUME_SCALE": [5, 5, 5],
    "NORMAL_RIGHT_OCT32P": {"byteOffset": 6}, "NORMAL_UP_OCT32P": {"byteOffset": 10}})",
                                       packed<std::uint16_t>({65535, 0, 13107, 65535, 32768, 65535, 65535})});
  expectNear(placedVertices(decodeClean(tile)), {{16, 20, 31}, {15, 20, 30}, {15, 21, 31}}, 1e-4);
}

TEST(I3dm, FindsEastNorthAndUpThroughTheTilesTransform) {
  const Bytes tile =
      makeI3dm(triangleModel().glb(),
               {R"({"INSTANCES_LENGTH": 1, "EAST_NORTH_UP": true, "POSITION": {"byteOffset": 0}})", Bytes(12)});
  ContentSettings settings = kZUp;
  settings.bodyFromModel = translation({6378137, 0, 0});
  expectNear(placedVertices(decodeClean(tile, settings)), {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}});
}

TEST(I3dm, ResolvesAnExternalModelsFilesAgainstThatModel) {
  const GlbBuilder model = triangleModel();
  const Bytes tile =
      makeI3dm(text("trees/oak.gltf   "), {R"({"INSTANCES_LENGTH": 2, "POSITION": {"byteOffset": 0}})", Bytes(24)});
  Attachments files;
  EXPECT_THAT(decodeContent(tile, files, {})->missingUris, ElementsAre("trees/oak.gltf"));
  files.emplace("trees/oak.gltf", model.gltf("oak.bin"));
  EXPECT_THAT(decodeContent(tile, files, {})->missingUris, ElementsAre("trees/oak.bin"));
  files.emplace("trees/oak.bin", model.buffer);
  EXPECT_EQ(decodeClean(tile, {}, files).meshes.at(0).instances.at(1).featureId, 1U);
}

TEST(Pnts, ColoursOfEachKindBecomeLinear) {
  const auto colorOf = [](const std::string& field, const Bytes& value) {
    const Model model = decodeClean(makePnts(
        {R"({"POINTS_LENGTH": 1, "POSITION": {"byteOffset": 0}, )" + field + "}", joinBytes({Bytes(12), value})}));
    const std::vector<glm::vec4>& colors = firstPrimitive(model).colors;
    return model.materials.at(0).baseColor * (colors.empty() ? glm::vec4(1) : colors[0]);
  };
  const glm::vec4 orange(1, 0.21586, 0, 1);
  EXPECT_LT(glm::distance(colorOf(R"("RGB": {"byteOffset": 12})", {255, 128, 0}), orange), 1e-4);
  EXPECT_LT(glm::distance(colorOf(R"("CONSTANT_RGBA": [255, 128, 0, 255])", {}), orange), 1e-4);
  EXPECT_FLOAT_EQ(colorOf(R"("RGBA": {"byteOffset": 12})", {0, 0, 0, 51}).a, 0.2F);
  EXPECT_EQ(colorOf(R"("RGB565": {"byteOffset": 12})", {0xe0, 0xff}), glm::vec4(1, 1, 0, 1));
}

TEST(Pnts, QuantisedPositionsKeepMillimetresAtTheEarthsRadius) {
  const Bytes tile = makePnts({R"({"POINTS_LENGTH": 1, "POSITION_QUANTIZED": {"byteOffset": 0},
    "QUANTIZED_VOLUME_OFFSET": [6378137.25, 0, 0], "QUANTIZED_VOLUME_SCALE": [65.535, 1, 1]})",
                               packed<std::uint16_t>({1, 0, 65535})});
  expectNear(placedVertices(decodeClean(tile)), {{6378137.251, 0, 1}});
}

TEST(Pnts, DracoGivesBackThePoints) {
  const std::vector<glm::vec3> points = saddleCorners(3);
  const Model model = decodeClean(dracoPnts(points, {255, 0, 255}));
  expectNear(placedVertices(model), {points.begin(), points.end()}, 1e-3);
  EXPECT_EQ(firstPrimitive(model).colors.at(9), glm::vec4(1, 0, 1, 1));
}

TEST(Pnts, ACountIsCheckedAgainstTheLength) {
  EXPECT_THAT(faultsOf(makePnts({R"({"POINTS_LENGTH": 4000000000, "POSITION": {"byteOffset": 0}})", Bytes(12)})),
              HasSubstr("featureTable.POSITION: needs 48000000000 bytes"));
}

TEST(Cmpt, NeedsNoAlignment) {
  for (std::size_t padding = 0; padding < 8; ++padding) {
    const Bytes b3dm = makeB3dm(triangleModel().glb(), {"{}" + std::string(padding, ' ')});
    expectNear(placedVertices(decodeClean(makeCmpt({b3dm, makeCmpt({pointAt(7)}), pointAt(8)}))),
               {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {7, 0, 0}, {8, 0, 0}});
  }
}

TEST(Cmpt, OneBadTileDoesNotHideTheOthers) {
  const Bytes tile = makeCmpt({pointAt(1), makeContainer("vctr", {0}, {}), pointAt(2)});
  expectNear(placedVertices(decodeContent(tile, {}, {})->model), {{1, 0, 0}, {2, 0, 0}});
  EXPECT_THAT(faultsOf(tile), HasSubstr("tiles[1]: vctr tiles are not supported"));
}

TEST(Cmpt, NestingHasALimit) {
  Bytes tile = pointAt(1);
  for (int depth = 0; depth < 16; ++depth) tile = makeCmpt({tile});
  EXPECT_EQ(faultsOf(tile), "");
  EXPECT_THAT(faultsOf(makeCmpt({tile})), HasSubstr("nest more than 16 deep"));
}

}  // namespace
}  // namespace farside::test
