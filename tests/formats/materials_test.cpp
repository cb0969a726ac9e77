#include "formats/content_checks.h"
#include "formats/encoded_content.h"
#include "formats/image_codec.h"
#include "formats/image_decoders.h"

namespace farside::test {
namespace {

using testing::HasSubstr;

Material decodeMaterial(const std::string& text) {
  GlbBuilder model = texturedTriangle(encodePng(twoSquares()));
  model.json["materials"][0] = parse(text);
  return decodeClean(model.glb()).materials.at(0);
}

TEST(Materials, APrimitiveWithNoneIsMatteAndLight) {
  const Material material = decodeClean(triangleModel().glb()).materials.at(0);
  EXPECT_EQ(material.metallic, 0);
  EXPECT_EQ(material.roughness, 1);
  EXPECT_GT(material.baseColor.g, 0.5);
}

TEST(Materials, VertexColoursWithNoMaterialAreNotDimmed) {
  GlbBuilder model;
  nlohmann::json& primitive = model.addMesh(saddleCorners(1));
  primitive["attributes"]["COLOR_0"] = model.addAccessor(std::vector(6, glm::vec3(0.5, 0, 1)), "VEC3");
  const Model decoded = decodeClean(model.glb());
  EXPECT_EQ(firstPrimitive(decoded).colors.at(5) * decoded.materials.at(0).baseColor, glm::vec4(0.5, 0, 1, 1));
}

TEST(Materials, FactorsAndFlagsAreRead) {
  const Material material = decodeMaterial(R"({
    "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 1, 0.75], "roughnessFactor": 0.125},
    "emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
    "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 8}}})");
  EXPECT_EQ(material.baseColor, glm::vec4(0.5, 0.25, 1, 0.75));
  EXPECT_EQ(material.metallic, 1);
  EXPECT_EQ(material.roughness, 0.125);
  EXPECT_EQ(material.emissive, glm::vec3(8, 4, 0));
  EXPECT_EQ(material.alphaMode, AlphaMode::Mask);
  EXPECT_EQ(material.alphaCutoff, 0.25);
  EXPECT_TRUE(material.twoSided);
  EXPECT_FALSE(material.unlit);
  EXPECT_TRUE(decodeMaterial(R"({"extensions": {"KHR_materials_unlit": {}}})").unlit);
}

TEST(Materials, OlderModelsKeepTheirDiffuseTexture) {
  EXPECT_TRUE(
      decodeMaterial(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}}}})")
          .baseColorMap);
  EXPECT_TRUE(decodeMaterial(R"({"extensions": {"KHR_techniques_webgl": {"values": {"u_diffuse": {"index": 0}}}}})")
                  .baseColorMap);
}

// KHR_texture_transform's own example, which shows the lower left quarter of an image turned by 90°.
TEST(Materials, TextureTransformMatchesTheSpecification) {
  const Material material = decodeMaterial(R"({"emissiveTexture": {"index": 0, "extensions": {
    "KHR_texture_transform": {"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.5]}}}})");
  const auto mapped = [&](float u, float v) {
    return glm::dvec3(material.emissiveMap->textureFromUv * glm::vec3(u, v, 1), 0);
  };
  expectNear({mapped(0, 0), mapped(1, 0), mapped(0, 1)}, {{0, 1, 0}, {0, 0.5, 0}, {0.5, 1, 0}});
}

TEST(Materials, ATextureBringsItsSamplerAndItsCoordinates) {
  GlbBuilder model = texturedTriangle(encodePng(twoSquares()));
  model.json["textures"][0]["sampler"] =
      model.add("samplers", {{"wrapS", 33071}, {"wrapT", 33648}, {"magFilter", 9728}});
  model.json["materials"][0]["normalTexture"] = {{"index", 0}, {"texCoord", 3}};
  model.json["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_3"] =
      model.addAccessor(std::vector(3, glm::vec2(4, 5)), "VEC2");
  const Model decoded = decodeClean(model.glb());
  const TextureUse use = decoded.materials.at(0).normalMap.value();
  EXPECT_EQ(decoded.images.size(), 1U);
  EXPECT_EQ(std::tuple(use.wrapU, use.wrapV, use.nearest), std::tuple(Wrap::Clamp, Wrap::Mirror, true));
  EXPECT_EQ(firstPrimitive(decoded).uvSets.at(use.uvSet).at(0), glm::vec2(4, 5));
}

TEST(Materials, ABrokenImageLeavesTheMeshUntextured) {
  for (Bytes image :
       {encodePng(twoSquares()), encodeJpeg(twoSquares(), 90), twoSquaresAsWebp(), twoSquaresAsKtx2(true)}) {
    image.resize(image.size() - 20);
    const DecodedContent content = *decodeContent(texturedTriangle(image).glb(), {}, {});
    EXPECT_EQ(content.model.meshes.size(), 1U);
    EXPECT_FALSE(content.model.materials.at(0).baseColorMap);
    EXPECT_EQ(content.problems.at(0).where, "images[0]");
  }
}

TEST(Images, EachFormatGivesBackItsTexels) {
  const Image expected = twoSquares();
  EXPECT_EQ(decodeImage(encodePng(expected))->rgba, expected.rgba);
  EXPECT_EQ(decodeImage(twoSquaresAsWebp())->rgba, expected.rgba);
  const Image jpeg = *decodeImage(encodeJpeg(expected, 100));
  ASSERT_EQ(jpeg.rgba.size(), expected.rgba.size());
  for (std::size_t i = 0; i < jpeg.rgba.size(); ++i) EXPECT_NEAR(jpeg.rgba[i], expected.rgba[i], 4);
}

TEST(Images, Ktx2IsReadOrTheBuildSaysWhyNot) {
  for (const bool zstandard : {false, true}) {
    GlbBuilder model = texturedTriangle(twoSquaresAsKtx2(zstandard));
    model.json["textures"][0] = parse(R"({"extensions": {"KHR_texture_basisu": {"source": 0}}})");
    if (canDecodeKtx2()) {
      EXPECT_EQ(decodeClean(model.glb()).images.at(0).rgba, twoSquares().rgba);
    } else {
      EXPECT_THAT(faultsOf(model.glb()), HasSubstr("this build cannot read KTX2"));
    }
  }
}

TEST(Images, ASizePastTheLimitIsRefused) {
  const Result<Image> image = decodeImage(encodePng({16385, 1, Bytes(std::size_t{16385} * 4)}));
  ASSERT_FALSE(image);
  EXPECT_THAT(image.error().message(), HasSubstr("16384"));
}

}  // namespace
}  // namespace farside::test
