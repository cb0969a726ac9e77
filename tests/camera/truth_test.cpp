#include <gmock/gmock.h>

#include <algorithm>

#include "camera/chart.h"
#include "core/units.h"

namespace farside::test {
namespace {

constexpr Outputs kTruth{.picture = false, .depth = true, .normals = true, .labels = true, .flow = true};

glm::dmat4 poseOf(const Frame& frame) {
  glm::dmat4 pose;
  for (int i = 0; i < 16; ++i) pose[i % 4][i / 4] = frame.bodyFromCamera[i / 4][i % 4];
  return pose;
}

glm::dvec2 pixelAt(const Frame& frame, std::size_t i) { return glm::uvec2(i % frame.view.width, i / frame.view.width); }

glm::dvec3 pointM(const Frame& frame, const glm::dvec2& pixel, double depthM) {
  const Lens lens = lensOf(frame.view);
  return transformPoint(poseOf(frame), glm::dvec3((pixel - lens.principalPointPx()) / lens.focalPx, 1) * depthM);
}

glm::dvec2 pixelOf(const Frame& frame, const glm::dvec3& inBodyM) {
  return lensOf(frame.view).project(transformPoint(inverseRigid(poseOf(frame)), inBodyM));
}

const Label& labelAt(const Frame& frame, std::size_t pixel) {
  return *std::ranges::find(frame.labelKey, frame.labels[pixel], &Label::id);
}

/// Never closed, since the driver may be unloaded before static objects are destroyed.
Renderer& outdoors() {
  static auto* const renderer = new Renderer({});
  return *renderer;
}

TEST(Truth, DepthAndPoseCarryOneFrameOntoTheNextAsTheFlowDoes) {
  View first{{20.19, 30.77, 400}, {200, -50}, 50, 160, 120, 0, Bearing{90, 30}, "moon"};
  first.at.heightM += outdoors().surfaceHeightM(first);
  View second = first;
  second.at = {20.1895, 30.7703, first.at.heightM + 5};
  second.look = {202, -49, 1};
  second.utcS += 100;
  const Frame before = outdoors().render(first, kTruth);
  const Frame now = outdoors().render(second, kTruth, {first});
  std::vector<double> missesPx;
  for (std::size_t i = 0; i < now.depthM.size(); ++i) {
    const glm::dvec2 wasPx = pixelOf(before, pointM(now, pixelAt(now, i), now.depthM[i]));
    ASSERT_LT(glm::distance(pixelAt(now, i) - wasPx, glm::dvec2(now.flowPx[2 * i], now.flowPx[2 * i + 1])), 0.01) << i;
    if (wasPx.x < 0 || wasPx.y < 0 || wasPx.x >= 159 || wasPx.y >= 119) continue;
    // And back again, by the other frame's own depth.
    const float* at = &before.depthM[static_cast<std::size_t>(wasPx.y) * 160 + static_cast<std::size_t>(wasPx.x)];
    const glm::dvec2 share = glm::fract(wasPx);
    const double depthM = std::lerp(std::lerp(at[0], at[1], share.x), std::lerp(at[160], at[161], share.x), share.y);
    missesPx.push_back(glm::distance(pixelOf(now, pointM(before, wasPx, depthM)), pixelAt(now, i)));
  }
  ASSERT_GT(missesPx.size(), 10'000U);
  EXPECT_LT(std::ranges::max(missesPx), 0.1);
  EXPECT_EQ(labelAt(now, 0).kind, "ground");
  EXPECT_TRUE(labelAt(now, 0).isInvented);
  EXPECT_EQ(now.labels[0], before.labels[0]);
}

TEST(Truth, AnotherBodyHasItsOwnFlowNormalsAndLabel) {
  const View first = outdoors().facing({{0, 0, 1e8}, {}, 2, 101, 101, 1e8}, "moon");
  View second = first;
  second.utcS += 20;
  second = outdoors().facing(second, "moon");
  const Frame frame = outdoors().render(second, kTruth, {first});
  constexpr std::size_t kMiddle = 50 * 101 + 50;
  // The camera follows the Moon, which moves half a pixel past the stars in that time.
  EXPECT_LT(std::hypot(frame.flowPx[2 * kMiddle], frame.flowPx[2 * kMiddle + 1]), 0.02);
  EXPECT_GT(std::hypot(frame.flowPx[0], frame.flowPx[1]), 0.1);
  EXPECT_NEAR(frame.normals[3 * kMiddle + 2], -1, 1e-3);
  EXPECT_GT(frame.normals[3 * (kMiddle + 5)], 0.2);
  EXPECT_EQ(labelAt(frame, kMiddle).body, "moon");
  EXPECT_EQ(frame.labels[0], 0U);
}

TEST(Truth, WaterIsToldFromLand) {
  // Over the coast of Namibia, with the sea to the west.
  const Frame frame = outdoors().render({{-23.5, 14.47, 3e4}, {0, -90}, 60, 40, 20, 0, Bearing{90, 40}}, kTruth);
  EXPECT_EQ(labelAt(frame, 0).kind, "water");
  EXPECT_EQ(labelAt(frame, 39).kind, "ground");
}

TEST(Lenses, APointLandsWhereOpenCvPutsIt) {
  const Calibration lens{150, 160, 83.2, 55.7, {-0.21, 0.06, 0.003, -0.002, -0.008}};
  const std::array<glm::dvec3, 4> pointsM{{{0.2, 0.1, 10}, {-4.1, -2.6, 10}, {3.9, 2.9, 10}, {-2.5, 2.2, 8}}};
  Chart chart;
  for (const glm::dvec3& it : pointsM) chart.addSquare(it, 0.12);
  View view = kOverChart;
  view.calibration = lens;
  const Frame frame =
      chart.open({{"render.antialiasing", "accumulated"}, {"render.samples", "64"}}).render(view, {.depth = true});
  for (const glm::dvec3& it : pointsM) {
    const auto [k1, k2, p1, p2, k3, k4, k5, k6] = lens.distortion;
    const double x = it.x / it.z;
    const double y = it.y / it.z;
    const double r2 = x * x + y * y;
    const double radial = 1 + k1 * r2 + k2 * r2 * r2 + k3 * r2 * r2 * r2;
    const glm::dvec2 pixel(lens.fx * (x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x)) + lens.cx,
                           lens.fy * (y * radial + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y) + lens.cy);
    EXPECT_LT(glm::distance(Spot(frame, pixel, 8).centrePx, pixel), 0.1) << it.x;
    EXPECT_NEAR(frame.depthM[std::lround(pixel.y) * 160 + std::lround(pixel.x)], it.z, 1e-4);
  }
}

TEST(Lenses, WideOnesGiveDepthAlongTheRayWithNoSeam) {
  Chart chart;
  chart.addSquare({0, 0, 10}, 500);
  Renderer renderer = chart.open();
  for (const Projection projection : {Projection::Fisheye, Projection::Equirectangular}) {
    const bool isFisheye = projection == Projection::Fisheye;
    View view{kOverChart.at, kOverChart.look, isFisheye ? 200.0 : 60, 240, 120};
    view.projection = projection;
    View before = view;
    before.at.heightM += 0.1;
    const Frame frame = renderer.render(view, kTruth, {before});
    for (std::size_t i = 0; i < frame.depthM.size(); ++i) {
      const glm::dvec2 offRad =
          (pixelAt(frame, i) - glm::dvec2(119.5, 59.5)) * (radiansFromDegrees(isFisheye ? 200 : 180) / 120);
      const double cosine = isFisheye ? std::cos(glm::length(offRad)) : std::cos(offRad.x) * std::cos(offRad.y);
      ASSERT_TRUE(cosine >= 0 || std::isinf(frame.depthM[i])) << i;
      if (cosine < 0.5) continue;
      ASSERT_NEAR(frame.depthM[i] * cosine, 10, 1e-3) << i;
      ASSERT_NEAR(frame.normals[3 * i + 2], -1, 1e-4) << i;
      if (!isFisheye) continue;
      const double wasRad = std::atan(std::tan(glm::length(offRad)) * 10 / 10.1);
      ASSERT_NEAR(std::hypot(frame.flowPx[2 * i], frame.flowPx[2 * i + 1]),
                  (glm::length(offRad) - wasRad) * 120 / radiansFromDegrees(200), 0.01);
    }
  }
}

TEST(Lenses, APictureWiderThanATextureIsMadeOfTiles) {
  Chart chart;
  chart.addQuad({{{-9, -1, 9}, {9, -1, 11}, {9, 1, 11}, {-9, 1, 9}}});
  const View view{kOverChart.at, kOverChart.look, 0.02, 9000, 4};
  const Frame frame = chart.open().render(view, {.depth = true});
  for (std::size_t i = 0; i < frame.depthM.size(); ++i) {
    ASSERT_NEAR(frame.depthM[i], 10 / (1 - (pixelAt(frame, i).x - 4499.5) / lensOf(view).focalPx / 9), 1e-4) << i;
    ASSERT_GT(lightAt(frame, i), 0.98) << i;
  }
}

}  // namespace
}  // namespace farside::test
