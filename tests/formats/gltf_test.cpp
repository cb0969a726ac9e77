#include <algorithm>
#include <limits>

#include "formats/content_checks.h"
#include "formats/encoded_content.h"
#include "support/fixtures.h"

namespace farside::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::vector<glm::dvec3> kTriangle{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

TEST(Gltf, TurnsEachUpAxisToZ) {
  const Bytes glb = triangleModel().glb();
  expectNear(placedVertices(decodeClean(glb, {})), {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}});
  expectNear(placedVertices(decodeClean(glb, {.gltfUpAxis = UpAxis::X})), {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}});
  expectNear(placedVertices(decodeClean(glb, kZUp)), kTriangle);
}

TEST(Gltf, AddsTheRtcCentreInDoublesAfterTheTurn) {
  GlbBuilder model = triangleModel();
  const glm::dvec3 center(1215019.2111, -4736339.4772, 4081627.9573);
  model.json["extensions"]["CESIUM_RTC"]["center"] = {center.x, center.y, center.z};
  expectNear(placedVertices(decodeClean(model.glb(), {})),
             {center + kTriangle[0], center + kTriangle[2], center - kTriangle[1]}, 1e-8);
}

TEST(Gltf, ScalesThenRotatesThenTranslatesInsideTheParent) {
  GlbBuilder model = triangleModel();
  model.json["nodes"] = parse(R"([
    {"children": [1], "matrix": [1,0,0,0, 0,1,0,0, 0,0,10,0, 100,0,0,1]},
    {"mesh": 0, "scale": [2, 3, 4], "rotation": [0, 0, 0.70710678, 0.70710678], "translation": [0, 0, 1]}])");
  expectNear(placedVertices(decodeClean(model.glb())), {{100, 2, 10}, {97, 0, 10}, {100, 0, 50}});
}

TEST(Gltf, SharesOneMeshBetweenANodeAndItsMirrorImage) {
  GlbBuilder model = triangleModel();
  model.json["scenes"][0]["nodes"].push_back(model.add("nodes", parse(R"({"mesh": 0, "scale": [-1, 1, 1]})")));
  const Model decoded = decodeClean(model.glb());
  ASSERT_EQ(decoded.meshes.size(), 1U);
  EXPECT_EQ(glm::determinant(decoded.meshes[0].instances.at(0).modelFromMesh), 1);
  EXPECT_EQ(glm::determinant(decoded.meshes[0].instances.at(1).modelFromMesh), -1);
}

TEST(Gltf, PlacesGpuInstancesInsideTheirNode) {
  GlbBuilder model = triangleModel();
  model.json["nodes"][0]["scale"] = {2, 2, 2};
  const int rotations =
      model.addAccessor<std::array<std::int8_t, 4>>({{0, 0, 0, 127}, {0, 0, 90, 90}}, "VEC4", GlbBuilder::Int8);
  model.json["accessors"][rotations]["normalized"] = true;
  model.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", model.addAccessor<glm::vec3>({{0, 0, 0}, {5, 0, 0}}, "VEC3")}, {"ROTATION", rotations}};
  expectNear(placedVertices(decodeClean(model.glb())),
             {{2, 0, 0}, {0, 2, 0}, {0, 0, 2}, {10, 2, 0}, {8, 0, 0}, {10, 0, 2}});
}

TEST(Gltf, TakesTheRestPoseOfMorphsAndSkins) {
  GlbBuilder model;
  nlohmann::json& primitive = model.addMesh({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
  primitive["targets"][0]["POSITION"] = model.addAccessor(std::vector(3, glm::vec3(4, 0, 0)), "VEC3");
  primitive["attributes"]["JOINTS_0"] = model.addAccessor(std::vector(3, 0x0100), "VEC4", GlbBuilder::Uint8);
  primitive["attributes"]["WEIGHTS_0"] =
      model.addAccessor<glm::vec4>({{1, 0, 0, 0}, {0.5, 0.5, 0, 0}, {0, 1, 0, 0}}, "VEC4");
  model.json.update(parse(R"({"scenes": [{"nodes": [0, 1, 2]}], "skins": [{"joints": [1, 2]}], "nodes": [
    {"mesh": 0, "skin": 0, "weights": [0.25], "translation": [99, 99, 99]},
    {"translation": [0, 0, 10]}, {"translation": [0, 0, 20]}]})"));
  expectNear(placedVertices(decodeClean(model.glb())), {{2, 0, 10}, {1, 1, 15}, {1, 0, 21}});
}

TEST(Gltf, KeepsStripsAndFansAnticlockwise) {
  const std::vector<glm::vec3> strip{{0, 1, 0}, {0, 0, 0}, {1, 1, 0}, {1, 0, 0}, {2, 1, 0}};
  const std::vector<glm::vec3> fan{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {-1, 1, 0}};
  for (const auto& [mode, corners] : {std::pair(5, strip), {6, fan}}) {
    GlbBuilder model;
    model.addMesh(corners)["mode"] = mode;
    const std::vector<glm::dvec3> placed = placedVertices(decodeClean(model.glb()));
    ASSERT_EQ(placed.size(), 9U);
    for (std::size_t i = 0; i < 9; i += 3)
      EXPECT_EQ(glm::cross(placed[i + 1] - placed[i], placed[i + 2] - placed[i]).z, 1);
  }
}

TEST(Gltf, ReadsIndexedPointsAndSaysThatLinesAreLeftOut) {
  GlbBuilder model;
  model.addMesh({{1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {4, 0, 0}}, {3, 1})["mode"] = 0;
  expectNear(placedVertices(decodeClean(model.glb())), {{4, 0, 0}, {2, 0, 0}});
  model.addMesh({{0, 0, 0}, {1, 1, 1}})["mode"] = 1;
  EXPECT_THAT(faultsOf(model.glb()), HasSubstr("lines are not drawn"));
}

TEST(Gltf, ReadsInterleavedQuantisedAttributes) {
  GlbBuilder model = triangleModel();
  const std::vector<std::int16_t> vertices{32767, 0, 0, 255, 0, -32768, 0, 255, 0, 0, -32767, 255};
  const int view = model.addView(asBytes(vertices));
  model.json["bufferViews"][view]["byteStride"] = 8;
  model.json["accessors"][0].update({{"bufferView", view}, {"componentType", GlbBuilder::Int16}, {"normalized", true}});
  expectNear(placedVertices(decodeClean(model.glb())), {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}});
  model.json["accessors"][0]["normalized"] = false;
  expectNear(placedVertices(decodeClean(model.glb())), {{32767, 0, 0}, {0, -32768, 0}, {0, 0, -32767}});
}

TEST(Gltf, AppliesSparseValuesOverDataOrZeros) {
  GlbBuilder model = triangleModel();
  const nlohmann::json sparse{
      {"count", 1},
      {"indices", {{"bufferView", model.addView(Bytes{1})}, {"componentType", GlbBuilder::Uint8}}},
      {"values", {{"bufferView", model.addView(bytesOf(glm::vec3(7, 8, 9)))}}}};
  model.json["accessors"][0]["sparse"] = sparse;
  expectNear(placedVertices(decodeClean(model.glb())), {{1, 0, 0}, {7, 8, 9}, {0, 0, 1}});
  model.json["accessors"][0].erase("bufferView");
  expectNear(placedVertices(decodeClean(model.glb())), {{0, 0, 0}, {7, 8, 9}, {0, 0, 0}});
}

TEST(Gltf, AsksForExternalFilesOnceAndThenUsesThem) {
  GlbBuilder model = texturedTriangle({});
  model.json["images"][0] = {{"uri", "maps/a b+c.webp"}};
  const Bytes file = model.gltf("mesh%20data.bin");
  EXPECT_THAT(decodeContent(file, {}, {})->missingUris, ElementsAre("maps/a b+c.webp", "mesh%20data.bin"));
  const Model decoded =
      decodeClean(file, kZUp, {{"mesh%20data.bin", model.buffer}, {"maps/a b+c.webp", twoSquaresAsWebp()}});
  expectNear(placedVertices(decoded), kTriangle);
  EXPECT_EQ(decoded.images.at(0).rgba, twoSquares().rgba);
  EXPECT_THAT(
      faultsOf(file, {{"mesh%20data.bin", Error("mesh data.bin", "no such file")}, {"maps/a b+c.webp", Bytes()}}),
      HasSubstr("buffers[0].uri: mesh data.bin: no such file"));
}

TEST(Gltf, ReadsADataUriFromAFileWithAByteOrderMark) {
  GlbBuilder model;
  model.addMesh({{1, 2, -2}})["mode"] = 0;
  const Bytes file = joinBytes({asBytes(std::string_view("\xef\xbb\xbf\r\n")),
                                model.gltf("data:application/octet-stream;base64,AACAPwAAAEAAAADA")});
  EXPECT_EQ(identifyContent(file), ContentKind::Gltf);
  expectNear(placedVertices(decodeClean(file)), {{1, 2, -2}});
}

TEST(Gltf, DracoGivesBackTheSurface) {
  for (const bool sequential : {false, true}) {
    const Model model = decodeClean(dracoModel(saddleCorners(8), sequential).glb());
    const std::vector<glm::dvec3> placed = placedVertices(model);
    double areaSeenFromAbove = 0;
    for (std::size_t i = 0; i < placed.size(); i += 3) {
      areaSeenFromAbove += glm::cross(placed[i + 1] - placed[i], placed[i + 2] - placed[i]).z / 2;
    }
    EXPECT_NEAR(areaSeenFromAbove, 64, 0.01);
    const Primitive& primitive = firstPrimitive(model);
    for (std::size_t i = 0; i < primitive.positionsM.size(); ++i) {
      const glm::vec3 point = primitive.positionsM[i];
      EXPECT_NEAR(point.z, point.x * point.y / 16, 1e-3);
      EXPECT_LT(glm::distance(primitive.uvSets[0].at(i), glm::vec2(point) / 16.0F), 1e-3);
    }
  }
}

TEST(Gltf, MeshoptGivesBackRandomTriangles) {
  Random random(5);
  std::vector<glm::vec3> corners(300);
  for (glm::vec3& corner : corners) corner = random.inCube(100);
  expectNear(placedVertices(decodeClean(meshoptModel(corners).glb())), {corners.begin(), corners.end()}, 1e-3);
}

TEST(GltfFaults, NoSceneIsEmptyAndNoError) {
  GlbBuilder model = triangleModel();
  model.json.erase("scenes");
  const DecodedContent content = *decodeContent(model.glb(), {}, {});
  EXPECT_TRUE(content.model.meshes.empty());
  EXPECT_EQ(content.problems.at(0).severity, Problem::Severity::Warning);
  EXPECT_TRUE(decodeClean(GlbBuilder().glb()).meshes.empty());
}

TEST(GltfFaults, EachIsNamedByItsField) {
  for (const auto& [pointer, value, expected] : std::vector<std::tuple<const char*, const char*, const char*>>{
           {"/accessors/0/count", "4", "accessors[0]: needs 48 bytes"},
           {"/accessors/0/count", "2", "meshes[0].primitives[0].indices: refers to vertex 2"},
           {"/accessors/0/componentType", "1", "accessors[0].componentType"},
           {"/accessors/0/type", R"("VEC2")", "attributes.POSITION: expected 3 components"},
           {"/bufferViews/0/byteOffset", "1e15", "bufferViews[0]"},
           {"/bufferViews/0/byteStride", "4", "bufferViews[0].byteStride"},
           {"/nodes/0/children", "[0]", "its own ancestor"},
           {"/nodes/0/mesh", "-1", "nodes[0].mesh"},
           {"/nodes/0/matrix", "[1, 2]", "nodes[0].matrix: expected 16 numbers"},
           {"/meshes/0/primitives/0/material", "3", "primitives[0].material"},
           {"/extensionsRequired", R"(["EXT_unheard_of"])", "needs EXT_unheard_of"},
           {"/asset/version", R"("1.0")", "glTF 1.0 is not supported"}}) {
    GlbBuilder model = triangleModel();
    model.json[nlohmann::json::json_pointer(pointer)] = parse(value);
    EXPECT_THAT(faultsOf(model.glb()), HasSubstr(expected)) << pointer;
  }
}

TEST(GltfFaults, ABrokenMeshLosesOnlyItselfUnlessItIsAlone) {
  GlbBuilder model;
  model.addMesh({{0, 0, 0}}, {0, 0, 9});
  EXPECT_FALSE(decodeContent(model.glb(), {}, kZUp));
  model.addMesh({kTriangle.begin(), kTriangle.end()});
  const DecodedContent content = *decodeContent(model.glb(), {}, kZUp);
  expectNear(placedVertices(content.model), kTriangle);
  EXPECT_EQ(content.problems.size(), 1U);
}

TEST(GltfFaults, TrianglesThatAreNotFiniteAreLeftOut) {
  GlbBuilder model;
  model.addMesh({{std::numeric_limits<float>::quiet_NaN(), 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 1, 2, 1, 2, 3});
  expectNear(placedVertices(decodeContent(model.glb(), {}, kZUp)->model), kTriangle);
  EXPECT_THAT(faultsOf(model.glb()), HasSubstr("not finite"));
}

TEST(GltfLimits, AFewBytesCannotAskForGigabytes) {
  GlbBuilder zeros;
  zeros.addMesh({})["mode"] = 0;
  zeros.json["accessors"][0].erase("bufferView");
  zeros.json["accessors"][0]["count"] = 4'000'000'000;
  EXPECT_THAT(faultsOf(zeros.glb()), HasSubstr("GiB"));

  for (const bool sequential : {false, true}) {
    GlbBuilder draco = dracoModel(saddleCorners(2), sequential);
    std::ranges::copy(Bytes{0xff, 0xff, 0xff, 0x7f}, draco.buffer.begin() + (sequential ? 11 : 12));
    EXPECT_THAT(faultsOf(draco.glb()), HasSubstr("claims 268435455 points or triangles"));
  }
}

TEST(GltfLimits, EndlessFaultsEndTheDecoding) {
  GlbBuilder model = triangleModel();
  for (int i = 0; i < 1001; ++i) model.json["scenes"][0]["nodes"].push_back(7);
  EXPECT_THAT(faultsOf(model.glb()),
              HasSubstr("scenes[0].nodes[1]: refers to item 7 of a list that has 1 (the first of"));
}

}  // namespace
}  // namespace farside::test
