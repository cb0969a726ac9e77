#include <algorithm>
#include <cmath>

#include "core/units.h"
#include "render/outdoors.h"
#include "render/shapes.h"
#include "scene/camera.h"

namespace farside::test {
namespace {

class OnGlobe : public Outdoors {
 protected:
  /// The model's frame is the camera's.
  TileSelection before(const View& view, const Model& model) {
    return {{{place(model).content, 0, bodyFromCamera(view, {})}}};
  }
};

double ellipsoidDepthM(const glm::dmat4& bodyFromCamera, const Lens& lens, glm::dvec2 pixel) {
  const glm::dvec3 eye = glm::dvec3(bodyFromCamera[3]) / kWgs84.radiiM;
  const glm::dvec3 ray =
      glm::dmat3(bodyFromCamera) * glm::dvec3((pixel - lens.principalPointPx()) / lens.focalPx, 1) / kWgs84.radiiM;
  const double along = -glm::dot(eye, ray);
  const double power = glm::dot(eye, eye) - 1;
  const double square = along * along - glm::dot(ray, ray) * power;
  return along > 0 && square > 0 ? power / (along + std::sqrt(square)) : INFINITY;
}

TEST_F(OnGlobe, TheEllipsoidHasItsTrueDepthAndOutlineFromEveryHeight) {
  for (const double heightM : {2.0, 100.0, 1e4, 4e5, 3.6e7, 4e8}) {
    const double discDeg = degreesFromRadians(std::asin(6.37e6 / (6.37e6 + heightM)));
    const bool isFar = discDeg < 20;
    const View view{{51, -3, heightM}, {40, isFar ? -90 : discDeg - 100, 10}, isFar ? 2.5 * discDeg : 60};
    const FrameDescription frame = describe(view);
    const glm::dmat4 pose = bodyFromCamera(view, {});
    const Shot shot = shoot(frame);
    int expected = 0;
    for (int i = 0; i < kWidth * kHeight; ++i) {
      const glm::ivec2 pixel(i % kWidth, i / kWidth);
      const double depthM = ellipsoidDepthM(pose, frame.lens, pixel);
      if (std::isinf(depthM)) continue;
      ++expected;
      // At the very limb, depth changes without bound.
      if (std::isinf(shot.depthsM[i])) continue;
      ASSERT_NEAR(shot.depthsM[i] / depthM, 1, 1e-3) << heightM << " m, pixel " << i;
    }
    EXPECT_GT(expected, 5000);
    EXPECT_NEAR(shot.covered(), expected, 3) << heightM;
    EXPECT_NEAR(shot.depthM(100, 100) / ellipsoidDepthM(pose, frame.lens, {100, 100}), 1, 1e-5) << heightM;
  }
}

TEST_F(OnGlobe, PointsAMetreApartStaySoAtTheSunsDistanceFromTheGalacticCentre) {
  Random random(1);
  const View view{{35.68, 139.77, 500}, {70, 5}, degreesFromRadians(2 * std::atan(kHeight / 2.0 / kLens.focalPx))};
  const ContentId point = place(modelOf({.topology = Topology::Points, .positionsM = {{0, 0, 0}}}, {})).content;
  const glm::dvec3 firstM = atPixel(40, 60, 2);
  const glm::dvec3 secondM = atPixel(104, 60, 2);
  const glm::dvec3 behindM = atPixel(104, 20, 3);
  TileSelection tiles;
  for (const glm::dvec3& atM : {firstM, secondM, behindM}) {
    tiles.contents.push_back({point, 0, bodyFromCamera(view, {}) * translation(atM)});
  }
  Stage stage;
  stage.set(view);
  const glm::dvec3 awayM = randomTurn(random)[0] * (8180 * kMetresPerParsec);
  for (UniversePose& pose : stage.poses) pose.origin += awayM;
  stage.camera = stage.poses[kEarth] * stage.viewBodyFromCamera;
  RenderOrigin origin;
  FrameDescription frame;
  describeFrame(stage, kLens, kEarth, tiles, origin, frame);
  for (const RasterPath path : kPaths) {
    const Shot shot = shoot(frame, {path});
    EXPECT_NEAR(glm::distance(atPixel(40, 60, shot.depthM(40, 60)), atPixel(104, 60, shot.depthM(104, 60))), 1, 1e-5);
    EXPECT_NEAR(shot.depthM(104, 20) - shot.depthM(104, 60), 1, 1e-5);
  }
}

TEST_F(OnGlobe, AMatteCardHasTheRadianceOfDaylight) {
  const auto luminance = [&](double altitudeDeg) {
    const View view{.at = {10, 20, 5}, .look = {0, -90}, .sun = Bearing{90, altitudeDeg}};
    const Shot shot = shoot(describe(view, before(view, modelOf(backdrop(), {.baseColor = {0.5, 0.5, 0.5, 1}}))));
    return shot.radiance[3 * (kWidth * 60 + 100) + 1];
  };
  // Under a clear sky, level ground gets about 100,000 lux with the Sun at 60°, and half of that at 30°.
  EXPECT_NEAR(luminance(60) * kPi / 0.5, 100'000, 20'000);
  EXPECT_NEAR(luminance(30) / luminance(60), 0.54, 0.08);
  EXPECT_LT(luminance(-20), 1);
}

TEST_F(OnGlobe, TheSkyIsBlueAndTheSunIsWhereItShouldBe) {
  const Shot sky = shoot(describe({.at = {10, 20, 5}, .look = {270, 50}, .sun = Bearing{90, 45}}));
  EXPECT_GT(sky.centre().b, 1.5F * sky.centre().r);
  EXPECT_NEAR(std::log10(sky.radiance[1]), 3.5, 0.6);

  const Shot sun = shoot(describe({{10, 20, 5}, {90, 45}, 1, 1, 1, 0, Bearing{90, 45}}));
  const auto discPx = std::ranges::count_if(sun.colors, [](glm::vec3 color) { return color.g > 1000; });
  EXPECT_NEAR(2 * std::sqrt(static_cast<double>(discPx) / kPi) / kHeight, 0.542, 0.01);
}

TEST_F(OnGlobe, TheGlobeHidesWhatIsBehindItButNotWhatIsJustUnderIt) {
  const View low{{0, 0, 100}, {0, -90}};
  EXPECT_NEAR(shoot(describe(low, before(low, modelOf(backdrop(150), {})))).depthM(100, 60), 150, 0.01);
  const View high{{0, 0, 1e6}, {0, -90}};
  EXPECT_NEAR(shoot(describe(high, before(high, modelOf(backdrop(1.4e7), {})))).depthM(100, 60), 1e6, 100);
}

TEST_F(OnGlobe, OddCamerasGiveFiniteLight) {
  for (const Location& at : {Location{90, 0, 10}, {-90, 180, 0}, {0, 180, -400}, {0, 0, -6'378'137}, {5, 5, 1e15}}) {
    for (const double pitchDeg : {-90, 0, 90}) {
      for (const double sunDeg : {-90, 0, 90}) {
        const View view{at, {0, pitchDeg}, sunDeg == 0 ? 179.0 : 60.0, 1, 1, 0, Bearing{0, sunDeg}};
        const Shot shot = shoot(describe(view, {}, glm::uvec2(pitchDeg > 0 ? 1 : 15)));
        SCOPED_TRACE(testing::Message() << at.heightM << " m, pitch " << pitchDeg << ", Sun " << sunDeg);
        for (const float value : shot.radiance) ASSERT_TRUE(std::isfinite(value) && value >= 0) << value;
        for (const float depthM : shot.depthsM) ASSERT_GT(depthM, 0);
        // A clamp may turn a NaN into black.
        const bool isSunlit = sunDeg == 90 && std::abs(at.heightM) < 1000;
        EXPECT_GE(std::ranges::min(shot.radiance), isSunlit ? 10 : 0);
      }
    }
  }
}

}  // namespace
}  // namespace farside::test
