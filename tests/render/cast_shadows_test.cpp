#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/units.h"
#include "render/outdoors.h"
#include "render/shapes.h"
#include "scene/camera.h"

namespace farside::test {
namespace {

/// A yard on the Moon, with no air to blur it, seen from straight above. Models have x east, y north and z up.
class Yard : public Outdoors {
 protected:
  static constexpr Location kSite{0, 0, 100};

  Yard() { add(rectangle({-500, -500, 0}, {1000, 0, 0}, {0, 1000, 0}), {}); }

  static Primitive rectangle(glm::vec3 cornerM, glm::vec3 acrossM, glm::vec3 alongM) {
    return sheet(
        1, 1, [=](int x, int y) { return cornerM + alongM * static_cast<float>(x) + acrossM * static_cast<float>(y); });
  }

  void add(const Primitive& primitive, Material material, std::vector<Image> images = {}) {
    material.twoSided = true;
    const Datum datum = datumOf(bodyNamed("moon"));
    tiles_.contents.push_back(
        {place(modelOf(primitive, material, std::move(images))).content, 0,
         affine(enuAxesAt(datum.placeOf(kSite)), datum.ellipsoid.toCartesian(datum.placeOf(kSite)))});
  }

  /// The Sun is in the west, so shadows run to the right.
  FrameDescription from(double heightM, double metresPerPx, double sunDeg, double eastM = 0) const {
    const double fovDeg = degreesFromRadians(2 * std::atan(kHeight / 2.0 * metresPerPx / heightM));
    const Location at{0, degreesFromRadians(eastM / 1.7374e6), kSite.heightM + heightM};
    return describe({at, {0, -90}, fovDeg, 1, 1, 0, Bearing{270, sunDeg}, "moon"}, tiles_);
  }

  /// How much of the Sun each pixel of the middle row gets.
  static std::vector<float> sunlitRow(const FrameDescription& frame) {
    const Shot shaded = shoot(frame, {.heavens = {.occludes = false}});
    const Shot open = shoot(frame, {.heavens = {.castsShadows = false, .occludes = false}});
    std::vector<float> row(kWidth);
    for (int x = 0; x < kWidth; ++x) {
      for (int y = kHeight / 2 - 4; y < kHeight / 2 + 4; ++y) row[x] += shaded.color(x, y).g / open.color(x, y).g / 8;
    }
    return row;
  }

  TileSelection tiles_;
};

TEST_F(Yard, APillarsShadowHasItsClosedFormLength) {
  add(rectangle({0, -3, 0}, {0, 6, 0}, {0, 0, 10}), {});
  for (const double sunDeg : {60, 30, 10}) {
    const double lengthM = 10 / std::tan(radiansFromDegrees(sunDeg));
    const double metresPerPx = lengthM / 80;
    const std::vector<float> row = sunlitRow(from(200 * metresPerPx + 10, metresPerPx, sunDeg));
    const auto tip = std::ranges::find_if(row | std::views::drop(kWidth / 2 + 5), [](float lit) { return lit > 0.5; });
    // To a texel of the map, which is about a pixel across the light.
    EXPECT_NEAR(tip - row.begin() - kWidth / 2.0, lengthM / metresPerPx, 1 + 1 / std::sin(radiansFromDegrees(sunDeg)))
        << sunDeg;
    EXPECT_LT(row[kWidth / 2 + 30], 0.02) << sunDeg;
    // No acne.
    EXPECT_GT(std::ranges::min(row | std::views::take(kWidth / 2 - 2)), 0.99) << sunDeg;
  }
}

TEST_F(Yard, APenumbraIsAsWideAsTheSunFromAnyDistance) {
  // The roofs' edges are far out of the picture, and the higher ones out of the finest levels.
  for (const float heightM : {20.0F, 200.0F, 2000.0F}) {
    tiles_.contents.resize(1);
    add(rectangle({-2 * heightM, -heightM, heightM}, {heightM, 0, 0}, {0, 2 * heightM, 0}), {});
    const double widthM = 0.0095 * heightM * 2;
    const std::vector<float> row = sunlitRow(from(heightM / 5, widthM / 20, 45));
    // From a tenth of a disc to nine tenths is 69% of its width.
    const auto partial = std::ranges::count_if(row, [](float lit) { return lit > 0.1 && lit < 0.9; });
    EXPECT_NEAR(partial / 20.0, 0.69, 0.3) << heightM;
    EXPECT_LT(row[kWidth / 2 - 30], 0.01) << heightM;
    EXPECT_GT(row[kWidth / 2 + 30], 0.99) << heightM;
  }
}

TEST_F(Yard, LightComesThroughAMasksHoles) {
  const Image halves = imageOf(64, 64, [](int, int y) { return glm::ivec4(255, 255, 255, y < 32 ? 255 : 0); });
  add(rectangle({-110, -10, 100}, {20, 0, 0}, {0, 20, 0}), {.alphaMode = AlphaMode::Mask, .baseColorMap = TextureUse{}},
      {halves});
  const std::vector<float> row = sunlitRow(from(30, 0.2, 45));
  EXPECT_LT(row[kWidth / 2 - 25], 0.01);
  EXPECT_GT(row[kWidth / 2 + 25], 0.99);
}

TEST_F(Yard, GlassIsShadedWhereItIsAndNotWhereTheFloorIs) {
  add(rectangle({-70, -10, 50}, {20, 0, 0}, {0, 20, 0}), {});
  add(rectangle({-9, -5, 10}, {18, 0, 0}, {0, 10, 0}), {.baseColor = {1, 1, 1, 0.9}, .alphaMode = AlphaMode::Blend});
  // The shadow covers the floor up to x = 0, and ends 10 m short of that on the glass.
  EXPECT_GT(sunlitRow(from(40, 0.2, 45))[kWidth / 2 - 15], 0.85);
}

TEST_F(Yard, KeptPagesGiveTheSameBytesAsFreshOnes) {
  Random random(2);
  for (int i = 0; i < 40; ++i) add(rectangle(random.inCube(30), random.inCube(9), random.inCube(9)), {});
  const FrameDescription frame = from(60, 0.5, 35);
  const Shot fresh = shoot(frame);
  EXPECT_TRUE(sameBytes(shoot(frame), fresh));
  // The viewer comes by another way, and keeps the levels that have not moved.
  const DrawSettings live{.heavens = {.usesHistory = true}};
  for (const double eastM : {9.0, 4.0, 1.0}) shoot(from(60, 0.5, 35, eastM), live);
  const Shot kept = shoot(frame, live);
  int differing = 0;
  for (std::size_t i = 0; i < kept.colors.size(); ++i) differing += std::abs(kept.colors[i].g - fresh.colors[i].g) > 1;
  EXPECT_LT(differing, kWidth * kHeight / 200);
  EXPECT_TRUE(sameBytes(shoot(frame), fresh));
}

TEST_F(Yard, TheFootOfAWallSeesHalfOfTheSkyAndOpenGroundAllOfIt) {
  const View view{{0, 0, 100}, {0, -45}, 60, 1, 1, 0, Bearing{0, -3}};
  // In the camera's frame: a floor and a wall that meet across the middle of the picture.
  const auto openness = [&](bool hasWall) {
    const Primitive corner = sheet(1, 2, [&](int x, int y) {
      return glm::vec3(200 * x - 100, 9 * (y - 1), y == 0 && !hasWall ? 19 : 10 - 9 * std::abs(y - 1));
    });
    const FrameDescription frame =
        describe(view, {{{place(modelOf(corner, {})).content, 0, bodyFromCamera(view, {})}}});
    return shoot(frame).color(kWidth / 2, kHeight / 2 + 1).b /
           shoot(frame, {.heavens = {.occludes = false}}).color(kWidth / 2, kHeight / 2 + 1).b;
  };
  EXPECT_NEAR(openness(false), 1, 0.02);
  EXPECT_NEAR(openness(true), 0.55, 0.15);
}

}  // namespace
}  // namespace farside::test
