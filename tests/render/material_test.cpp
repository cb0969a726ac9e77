#include <algorithm>
#include <cmath>

#include "render/shapes.h"
#include "render/studio.h"

namespace farside::test {
namespace {

using Materials = Studio;

float linearOf(double code) {
  return static_cast<float>(code <= 10.31 ? code / 255 / 12.92 : std::pow((code / 255 + 0.055) / 1.055, 2.4));
}

glm::ivec4 grey(int code) { return {code, code, code, 255}; }

Model textured(const Primitive& primitive, const Image& image, const TextureUse& use = {}) {
  return modelOf(primitive, {.unlit = true, .baseColorMap = use}, {image});
}

TEST_F(Materials, AnUnlitTexelReachesThePictureUnchanged) {
  const auto texel = [](int x, int y) { return glm::ivec4(x, y, (7 * x + 13 * y) % 200, 255); };
  const Shot shot = shoot(textured(backdrop(), imageOf(kWidth, kHeight, texel), {.nearest = true}));
  const Image expected = imageOf(kWidth, kHeight, texel);
  for (std::size_t i = 0; i < shot.picture.size(); ++i) ASSERT_NEAR(shot.picture[i], expected.rgba[i], 1) << i;
}

TEST_F(Materials, FactorVertexColourAndTextureMultiply) {
  Primitive wall = backdrop();
  wall.colors.assign(4, {0.5, 1, 0.25, 1});
  Model model = textured(wall, imageOf(1, 1, [](int, int) { return grey(188); }));
  model.materials[0].baseColor = {1, 0.5, 0.8, 0.1};
  EXPECT_TRUE(near(shoot(model).centre(), glm::vec3(0.5, 0.5, 0.2) * linearOf(188), 0.004F));
}

TEST_F(Materials, VertexColoursAreInterpolatedInSpaceNotOnScreen) {
  Primitive wall = sheet(1, 1, [](int x, int y) { return atPixel(x * kWidth, y * kHeight, 1 + 8 * x); });
  wall.colors = {{1, 0, 0, 1}, {0, 1, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}};
  const Shot shot = shoot(modelOf(wall, unlit(glm::vec3(1))));
  for (int x = 5; x < kWidth; x += 10) {
    const float along = (shot.depthM(x, 50) - 1) / 8;
    EXPECT_TRUE(near(shot.color(x, 50), {1 - along, along, 0}, 0.003F)) << x;
  }
}

TEST_F(Materials, EmissionAddsToWhatIsReflected) {
  const glm::vec3 reflected = shoot(modelOf(backdrop(), {})).centre();
  const Model glowing = modelOf(backdrop(), {.emissive = {2, 1, 0}, .emissiveMap = TextureUse{}},
                                {imageOf(2, 2, [](int, int) { return grey(128); })});
  EXPECT_TRUE(near(shoot(glowing).centre() - reflected, glm::vec3(2, 1, 0) * linearOf(128)));
}

TEST_F(Materials, TransformsAndWrapModesChooseTheRightTexel) {
  const Image image = imageOf(4, 4, [](int x, int y) { return glm::ivec4(80 * x, 80 * y, 0, 255); });
  const auto wrapped = [](Wrap wrap, float coordinate) {
    const auto texel = static_cast<int>(std::floor(4 * coordinate));
    if (wrap == Wrap::Clamp) return std::clamp(texel, 0, 3);
    return wrap == Wrap::Mirror && (texel & 4) != 0 ? 3 - (texel & 3) : texel & 3;
  };
  Primitive wall = backdrop();
  wall.uvSets[1] = std::exchange(wall.uvSets[0], std::vector(4, glm::vec2(0)));
  const glm::mat3x2 textureFromUv(3, 1, -1, 4, -1.2, -2.1);
  for (int modes = 0; modes < 9; ++modes) {
    const TextureUse use{0, static_cast<Wrap>(modes % 3), static_cast<Wrap>(modes / 3), true, 1, textureFromUv};
    const Shot shot = shoot(textured(wall, image, use));
    for (int i = 0; i < kWidth * kHeight; i += 37) {
      const glm::ivec2 pixel(i % kWidth, i / kWidth);
      const glm::vec2 at = textureFromUv * glm::vec3((glm::vec2(pixel) + 0.5F) / glm::vec2(kWidth, kHeight), 1);
      const glm::vec2 fromEdge = glm::abs(4.0F * at - glm::round(4.0F * at));
      if (std::min(fromEdge.x, fromEdge.y) < 0.01F) continue;
      const glm::vec3 expected(linearOf(80 * wrapped(use.wrapU, at.x)), linearOf(80 * wrapped(use.wrapV, at.y)), 0);
      ASSERT_TRUE(near(shot.colors[i], expected)) << "modes " << modes << ", pixel " << i;
    }
  }
}

TEST_F(Materials, FilteringIsBilinearAcrossPagesAndRepeats) {
  const glm::ivec2 size(300, 270);
  const auto code = [&](int x, int y) {
    return static_cast<int>(hashCombine((x + size.x) % size.x, (y + size.y) % size.y) % 256);
  };
  const Image image = imageOf(size.x, size.y, [&](int x, int y) { return grey(code(x, y)); });
  const glm::vec2 span = glm::vec2(kWidth, kHeight) / 8.0F;
  for (const glm::vec2 first : {glm::vec2(120, 122), glm::vec2(250, 245), glm::vec2(-10, -7)}) {
    const glm::vec2 scale = span / glm::vec2(size);
    const TextureUse use{.textureFromUv = {{scale.x, 0}, {0, scale.y}, first / glm::vec2(size)}};
    const Shot shot = shoot(textured(backdrop(), image, use));
    for (int i = 0; i < kWidth * kHeight; i += 3) {
      const glm::vec2 at = first + (glm::vec2(glm::ivec2(i % kWidth, i / kWidth)) + 0.5F) / 8.0F - 0.5F;
      const glm::ivec2 low(glm::floor(at));
      const auto row = [&](int y) {
        return std::lerp(linearOf(code(low.x, y)), linearOf(code(low.x + 1, y)), glm::fract(at.x));
      };
      ASSERT_NEAR(shot.colors[i].g, std::lerp(row(low.y), row(low.y + 1), glm::fract(at.y)), 0.015)
          << at.x << "," << at.y;
    }
  }
}

TEST_F(Materials, MipmapsAverageInLinearLight) {
  const Image checks = imageOf(256, 256, [](int x, int y) { return grey((x + y) % 2 * 255); });
  for (const float repeats : {3.0F, 11.0F, 1000.0F}) {
    const Shot shot = shoot(textured(backdrop(), checks, {.textureFromUv = glm::mat3x2(repeats)}));
    for (const glm::vec3 color : shot.colors) ASSERT_NEAR(color.g, 0.5, 0.01) << repeats;
  }
}

TEST_F(Materials, MipmapsOfAnOddSizeKeepTheMean) {
  const Image half = imageOf(129, 65, [](int x, int) { return grey(x < 65 ? 0 : 255); });
  const Shot shot = shoot(textured(backdrop(), half, {.textureFromUv = glm::mat3x2(1000)}));
  EXPECT_NEAR(shot.centre().g, 0.5, 0.03);
}

TEST_F(Materials, StripesStaySharpAtAGrazingAngle) {
  // A pixel spans one texel across the stripes and seven along them.
  const Image stripes = imageOf(256, 256, [](int x, int) { return grey(x / 4 % 2 * 255); });
  const Primitive floor = sheet(1, 1, [](int x, int y) { return glm::vec3(20 * x - 10, 1, 20 - 20 * y); });
  const Shot shot = shoot(textured(floor, stripes, {.textureFromUv = glm::mat3x2(1.43F)}));
  const auto row = std::span(shot.colors).subspan(std::size_t{kWidth} * 78, kWidth);
  const auto [darkest, lightest] = std::ranges::minmax(row, {}, [](glm::vec3 color) { return color.g; });
  EXPECT_LT(darkest.g, 0.05);
  EXPECT_GT(lightest.g, 0.95);
}

TEST_F(Materials, AnAtlasGutterDoesNotBleedIntoItsChartsMipmaps) {
  const auto inChart = [](int texel) { return texel >= 70 && texel < 171; };
  const Image atlas = imageOf(256, 256, [&](int x, int y) { return grey(inChart(x) && inChart(y) ? 255 : 0); });
  for (const double sidePx : {50.0, 30.0, 9.0, 2.0}) {
    Primitive chart = sheet(1, 1, [&](int x, int y) { return atPixel(9.9 + x * sidePx, 9.9 + y * sidePx, 2); });
    for (glm::vec2& uv : chart.uvSets[0]) uv = (70.0F + 101.0F * uv) / 256.0F;
    const Shot shot = shoot(textured(chart, atlas));
    EXPECT_EQ(shot.covered(), sidePx * sidePx);
    for (int i = 0; i < kWidth * kHeight; ++i) {
      ASSERT_TRUE(std::isinf(shot.depthsM[i]) || shot.colors[i].g > 0.99F) << sidePx << ": " << shot.colors[i].g;
    }
  }
}

// In glTF, red is towards growing u and green is towards the top of the image.
TEST_F(Materials, ANormalMapShadesLikeTheNormalThatItEncodes) {
  for (const bool mirrorsU : {false, true}) {
    for (const glm::vec3 encoded : {glm::vec3(0.6, 0, 0.8), glm::vec3(0, 0.6, 0.8), glm::vec3(-0.48, -0.36, 0.8)}) {
      Primitive wall = backdrop();
      wall.normals.assign(4, {mirrorsU ? -encoded.x : encoded.x, -encoded.y, -encoded.z});
      const Shot bent = shoot(modelOf(wall, {}));
      wall.normals.assign(4, {0, 0, -1});
      const Image map = imageOf(1, 1, [&](int, int) { return glm::ivec4(encoded * 127.5F + 128.0F, 255); });
      const TextureUse use{.textureFromUv = {mirrorsU ? -1 : 1, 0, 0, 1, 0, 0}};
      const Shot mapped = shoot(modelOf(wall, {.normalMap = use}, {map}));
      EXPECT_GT(std::abs(bent.color(10, 10).g - bent.color(190, 110).g), 0.1);
      for (const glm::ivec2 at : {glm::ivec2(10, 10), glm::ivec2(190, 110), glm::ivec2(190, 10)}) {
        EXPECT_TRUE(near(mapped.color(at.x, at.y), bent.color(at.x, at.y), 0.02F));
      }
    }
  }
}

TEST_F(Materials, NormalsFollowStretchedAndMirroredInstances) {
  const glm::dmat3 axes(-2, 0, 0, 0, 1, 0, 0.3, 0, 0.5);
  const glm::dvec3 normal(0.5, -0.3, -0.8);
  Primitive wall = backdrop();
  wall.normals.assign(4, normal);
  Model instanced = modelOf(wall, {});
  instanced.meshes[0].instances = {{glm::dmat4(axes)}, {translation({0, 0, -50})}};
  wall = backdrop(1);
  wall.normals.assign(4, glm::transpose(glm::inverse(axes)) * normal);
  EXPECT_TRUE(near(shoot(instanced).color(150, 30), shoot(modelOf(wall, {})).color(150, 30)));
}

TEST_F(Materials, MetalRoughnessAndOcclusionMapsAreReadAsLinear) {
  const Image map = imageOf(1, 1, [](int, int) { return glm::ivec4(255, 153, 102, 255); });
  const Material mapped{.metallic = 1, .metalRoughnessMap = TextureUse{}, .occlusionMap = TextureUse{}};
  const glm::vec3 plain = shoot(modelOf(backdrop(), {.metallic = 0.4F, .roughness = 0.6F})).centre();
  EXPECT_TRUE(near(shoot(modelOf(backdrop(), mapped, {map})).centre(), plain));
  const Image shut = imageOf(1, 1, [](int, int) { return glm::ivec4(0, 153, 102, 255); });
  EXPECT_LT(shoot(modelOf(backdrop(), mapped, {shut})).centre().g, plain.g - 0.05F);
}

TEST_F(Materials, AMaskCutsAtItsCutOff) {
  Primitive wall = backdrop();
  wall.colors = {{1, 1, 1, 0}, {1, 1, 1, 1}, {1, 1, 1, 0}, {1, 1, 1, 1}};
  for (const RasterPath path : kPaths) {
    const Shot shot = shoot(modelOf(wall, {.alphaCutoff = 0.3F, .alphaMode = AlphaMode::Mask, .unlit = true}), {path});
    EXPECT_EQ(shot.covered(), kWidth * kHeight * 7 / 10);
    EXPECT_TRUE(near(shot.centre(), glm::vec3(1)));
  }
}

TEST_F(Materials, BlendedLayersFollowTheOverOperatorInAnyOrder) {
  Random random(7);
  glm::vec3 expected(0.1, 0.2, 0.9);
  FrameDescription frame{kLens};
  frame.models = {place(modelOf(backdrop(10), unlit(expected))), place(modelOf(backdrop(11), unlit({1, 1, 1}, 0.5F)))};
  for (std::uint32_t layer = 0; layer < Visibility::kBlendedLayers; ++layer) {
    const glm::vec3 color(0.5 + random.inCube(0.5));
    const auto alpha = static_cast<float>(random.between(0.2, 0.7));
    const Primitive pane = sheet(9, 5, [&](int x, int y) { return atPixel(25 * x - 5, 26 * y - 5, 9.0 - layer); });
    frame.models.insert(frame.models.begin() + random.below(frame.models.size()),
                        place(modelOf(pane, unlit(color, alpha))));
    expected = glm::mix(expected, color, alpha);
    for (const RasterPath path : kPaths) {
      const Shot shot = shoot(frame, {path});
      EXPECT_NEAR(shot.depthM(9, 9), 10, 1e-4);
      for (const glm::vec3 seen : shot.colors) ASSERT_TRUE(near(seen, expected, 0.005F)) << layer + 1 << " layers";
    }
  }
}

TEST_F(Materials, TexturesSurviveOthersComingAndGoing) {
  Random random(8);
  std::array<int, 6> seeds{};
  const auto code = [](int seed, int x, int y) { return (seed * 37 + x / 64 * 50 + y / 64 * 90) % 256; };
  const auto widthOf = [](int seed) { return 64 * (1 + seed * 5 % 8); };
  const auto modelFor = [&](int seed) {
    return textured(backdrop(), imageOf(widthOf(seed), 256, [&](int x, int y) { return grey(code(seed, x, y)); }));
  };
  for (const int seed : seeds) place(modelFor(seed));
  for (int seed = 1; seed < 20; ++seed) {
    const ContentId replaced = random.below(seeds.size());
    store().remove(replaced);
    store().add(replaced, packModel(modelFor(seed)));
    seeds[replaced] = seed;
  }
  for (ContentId id = 0; id < seeds.size(); ++id) {
    const Shot shot = shoot({kLens, glm::dmat4(1), {{id}}});
    for (int y = 32; y < 256; y += 64) {
      for (int x = 32; x < widthOf(seeds[id]); x += 64) {
        ASSERT_NEAR(shot.color(x * kWidth / widthOf(seeds[id]), y * kHeight / 256).g, linearOf(code(seeds[id], x, y)),
                    0.01);
      }
    }
  }
}

TEST_F(Materials, ATextureIsFilteredAlikeWhereverItsPagesLie) {
  const auto speckle = [](int x, int y) { return grey((x * x * 31 + y * y * 17 + x * y) % 256); };
  const Model model = textured(backdrop(), imageOf(701, 403, speckle), {.textureFromUv = glm::mat3x2(0.23F)});
  const Shot first = shoot(model);
  for (int i = 0; i < 8; ++i) EXPECT_TRUE(sameBytes(shoot(model), first)) << i;
}

TEST_F(Materials, TheToneCurveKeepsHueAndOrder) {
  const FrameDescription frame{kLens, glm::dmat4(1), {place(modelOf(backdrop(), unlit({0.8, 0.3, 0.05})))}};
  float last = 0;
  for (int stops = -2; stops <= 4; ++stops) {
    const Bytes picture = shoot(frame, {.exposure = {.stops = static_cast<double>(stops)}}).picture;
    const glm::vec3 shown(linearOf(picture[0]), linearOf(picture[1]), linearOf(picture[2]));
    EXPECT_NEAR((shown.g - shown.b) / (shown.r - shown.b), 0.25 / 0.75, 0.03) << stops;
    EXPECT_GT(shown.g, last) << stops;
    last = shown.g;
  }
}

TEST_F(Materials, SamplesAverageToTheShareOfAPixelThatIsCovered) {
  const Primitive half = sheet(1, 1, [](int x, int y) { return atPixel(-5 + x * 54.75, -5 + y * 200, 2); });
  const FrameDescription frame{kLens, glm::dmat4(1), {place(modelOf(half, unlit(glm::vec3(0.2))))}};
  Shot shot;
  for (std::uint32_t sample = 0; sample < 32; ++sample) shot = shoot(frame, {.exposure = {.sample = sample}});
  EXPECT_NEAR(linearOf(shot.picture[std::size_t{4} * 49]), 0.2, 0.005);
  EXPECT_NEAR(linearOf(shot.picture[std::size_t{4} * 50]), 0.05, 0.012);
  EXPECT_EQ(shot.picture[std::size_t{4} * 51], 0);
}

}  // namespace
}  // namespace farside::test
