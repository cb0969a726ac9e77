#include <algorithm>
#include <cmath>

#include "core/units.h"
#include "cosmos/ephemeris.h"
#include "cosmos/stars.h"
#include "render/outdoors.h"
#include "scene/camera.h"
#include "space/earth_orientation.h"

namespace farside::test {
namespace {

struct Blob {
  glm::dvec2 centrePx{0};
  /// The share of its light that is within a pixel and a half.
  double sharpness = 0;
};

/// Near the middle of the picture.
Blob brightestBlob(const Shot& shot, int withinPx = 45) {
  int peak = kWidth * kHeight / 2 + kWidth / 2;
  for (int i = 0; i < kWidth * kHeight; ++i) {
    const bool isNear = std::abs(i % kWidth - kWidth / 2) < withinPx && std::abs(i / kWidth - kHeight / 2) < withinPx;
    if (isNear && shot.colors[i].g > shot.colors[peak].g) peak = i;
  }
  Blob blob;
  double core = 0;
  double all = 0;
  for (int y = std::max(peak / kWidth - 4, 0); y <= std::min(peak / kWidth + 4, kHeight - 1); ++y) {
    for (int x = std::max(peak % kWidth - 4, 0); x <= std::min(peak % kWidth + 4, kWidth - 1); ++x) {
      all += shot.color(x, y).g;
      if (std::abs(x - peak % kWidth) > 1 || std::abs(y - peak / kWidth) > 1) continue;
      core += shot.color(x, y).g;
      blob.centrePx += glm::dvec2(x, y) * double{shot.color(x, y).g};
    }
  }
  return {blob.centrePx / core, core / all};
}

class Stars : public Outdoors {
 protected:
  const double utcS = instantS("2027-01-08T22:00Z");

  UniversePosition star(std::string_view name) const {
    return UniversePosition(starPositionM(findStar(name).value().star, {utcS}));
  }
  /// From above the air.
  View at(std::string_view name, double fovDeg) const {
    return facing({.at = {0, 0, 1e6}, .verticalFovDeg = fovDeg, .utcS = utcS}, star(name));
  }
};

TEST_F(Stars, HaveTheirPlaceMagnitudeAndSharpnessThroughAnyLens) {
  for (const double fovDeg : {0.1, 1.0, 10.0, 100.0}) {
    const FrameDescription frame = describe(at("Sirius", fovDeg));
    const Blob blob = brightestBlob(shoot(frame), 20);
    EXPECT_LT(glm::distance(blob.centrePx, frame.lens.principalPointPx()), 0.1) << fovDeg;
    EXPECT_NEAR(blob.sharpness, 0.9, 0.08) << fovDeg;
    // At 100°, a few neighbours add to it.
    EXPECT_NEAR(-2.5 * std::log10(illuminanceLux(frame, false, fovDeg > 10 ? 3 : 8).g / 2.54e-6), -1.45, 0.1) << fovDeg;
  }
}

TEST_F(Stars, HaveTheirColours) {
  const glm::dvec3 betelgeuse = illuminanceLux(describe(at("Betelgeuse", 1)), false, 8);
  const glm::dvec3 rigel = illuminanceLux(describe(at("Rigel", 1)), false, 8);
  EXPECT_GT(betelgeuse.r, 1.8 * betelgeuse.b);
  EXPECT_GT(rigel.b, 1.3 * rigel.r);
}

TEST_F(Stars, TurnWithTheClock) {
  View view = at("Sirius", 10);
  const glm::dvec2 beforePx = brightestBlob(shoot(describe(view))).centrePx;
  view.utcS += 600;
  const FrameDescription later = describe(view);
  // Sirius is 16.7° from the equator, and the sky turns 15.04″ a second.
  EXPECT_NEAR(glm::distance(brightestBlob(shoot(later)).centrePx, beforePx),
              later.lens.focalPx * radiansFromDegrees(600 * 15.04 / 3600) * std::cos(radiansFromDegrees(16.75)), 0.2);
}

TEST_F(Stars, ShiftWithParallax) {
  Stage stage;
  stage.set(at("Sirius", 1));
  stage.camera.origin += stage.camera.axes[0] * (1e4 * kMetresPerAu);
  RenderOrigin origin;
  FrameDescription frame;
  describeFrame(stage, {{kWidth, kHeight}, 2000}, kEarth, {}, origin, frame);
  // Its parallax is 0.379″.
  EXPECT_NEAR(brightestBlob(shoot(frame)).centrePx.x - 99.5, -2000 * radiansFromDegrees(1e4 * 0.379 / 3600), 0.3);
}

TEST_F(Stars, AreHiddenByBodiesAndLostByDay) {
  const UniversePose moon = poseOf(kMoon, {utcS});
  const auto peak = [&](double besideM) {
    const glm::dvec3 toStar = glm::normalize(star("Sirius") - moon.origin) * moon.axes;
    const glm::dvec3 eyeM = glm::normalize(glm::cross(toStar, {0, 0, 1})) * besideM - toStar * 1e8;
    const Datum datum = datumOf(kMoon);
    const View view{
        .at = datum.locationOf(datum.ellipsoid.toGeodetic(eyeM)), .verticalFovDeg = 0.01, .utcS = utcS, .body = "moon"};
    return radianceAt(shoot(describe(facing(view, star("Sirius")))), {100, 60});
  };
  EXPECT_GT(peak(1.7384e6), 1e5);
  EXPECT_LT(peak(1.7364e6), 1e4);

  const View byDay = facing({.utcS = utcS, .sun = Bearing{0, 40}}, star("Sirius"));
  const Shot day = shoot(describe(byDay));
  EXPECT_NEAR(radianceAt(day, {100, 60}) / radianceAt(day, {103, 60}), 1, 0.02);
}

TEST_F(Stars, TheMilkyWayIsBrightestTowardsSagittarius) {
  const auto glow = [&](const glm::dvec3& galactic) {
    const View view{.at = {0, 0, 1e10}, .verticalFovDeg = 12, .utcS = utcS};
    Shot shot = shootWithAtlas(describe(facing(view, UniversePosition(galactic * galacticFromIcrf() * 1e19))));
    const auto median = shot.radiance.begin() + std::ssize(shot.radiance) / 2;
    std::ranges::nth_element(shot.radiance, median);
    return *median;
  };
  EXPECT_GT(glow({1, 0, -0.07}), 2 * glow({-1, 0, 0}));
  EXPECT_GT(glow({-1, 0, 0}), 2 * glow({0, 0, 1}));
}

class Satellites : public Outdoors {
 protected:
  /// The Sun is over 0° N, 0° E, and the camera is far over 90° E, with the day side to its left.
  const View view{{0, 90, 5e7}, {0, -90}, 30, kWidth, kHeight, instantS("2027-03-20T12:07:30Z")};

  FrameDescription with(const std::vector<glm::dvec3>& inEarthM, const std::optional<SatelliteState>& station = {},
                        double leastStationPx = 0) const {
    auto snapshot = std::make_shared<SatelliteSnapshot>(SatelliteSnapshot{{view.utcS}});
    for (const glm::dvec3& atM : inEarthM) snapshot->points.push_back({atM * earthFromTeme({view.utcS}), 1});
    Stage stage;
    stage.set(view);
    RenderOrigin origin;
    FrameDescription frame;
    describeFrame(stage, lensOf(view), kEarth, {}, origin, frame);
    describeSatellites(stage, snapshot, station, leastStationPx, origin, frame);
    return frame;
  }
  glm::ivec2 pixelOf(const glm::dvec3& inEarthM) const {
    return glm::round(lensOf(view).project(transformPoint(inverseRigid(bodyFromCamera(view, {})), inEarthM)));
  }
  static glm::ivec3 colorAt(const Shot& shot, glm::ivec2 pixel) {
    const std::uint8_t* rgba = &shot.picture[4 * (pixel.y * kWidth + pixel.x)];
    return {rgba[0], rgba[1], rgba[2]};
  }
};

TEST_F(Satellites, AreLitShadowedOrHiddenBehindTheEarth) {
  const glm::dvec3 litM(1.2e7, 0, 0);
  const glm::dvec3 shadowedM(-1.2e7, 0, 0);
  const glm::dvec3 behindM(-3e6, -1.2e7, 0);
  const glm::dvec3 beforeM(-3e6, 1.2e7, 2e6);
  const Shot empty = shoot(with({}));
  const Shot shot = shoot(with({litM, shadowedM, behindM, beforeM}));
  const auto mark = [&](const glm::dvec3& atM) { return colorAt(shot, pixelOf(atM)) - colorAt(empty, pixelOf(atM)); };
  EXPECT_GT(mark(litM).r, mark(litM).b + 2);
  EXPECT_GT(mark(shadowedM).b, mark(shadowedM).r + 2);
  EXPECT_EQ(mark(behindM), glm::ivec3(0));
  EXPECT_GT(mark(beforeM).r, 5);
  EXPECT_EQ(shot.depthsM, empty.depthsM);
  EXPECT_GT(radianceAt(shot, pixelOf(litM)), radianceAt(empty, pixelOf(litM)));
  EXPECT_EQ(radianceAt(shot, pixelOf(shadowedM)), radianceAt(empty, pixelOf(shadowedM)));
}

TEST_F(Satellites, ACrowdGivesTheSameBytesEachTime) {
  Random random(1);
  std::vector<glm::dvec3> crowdM(3000);
  for (glm::dvec3& atM : crowdM) atM = glm::normalize(random.inCube(1)) * 7e6;
  EXPECT_TRUE(sameBytes(shoot(with(crowdM)), shoot(with(crowdM))));
}

TEST_F(Satellites, TheStationIsAPointFromAfar) {
  const FrameDescription frame = with({}, SatelliteState{{6.8e6, 0, 0}, {0, 7600, 0}}, 64);
  EXPECT_TRUE(frame.models.empty());
  EXPECT_GT(frame.heavens->satellites->station.reflectingAreaM2, 0);
}

}  // namespace
}  // namespace farside::test
