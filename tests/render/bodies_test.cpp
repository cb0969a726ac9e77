#include <algorithm>
#include <cmath>

#include "cosmos/ephemeris.h"
#include "cosmos/figure.h"
#include "cosmos/photometry.h"
#include "render/outdoors.h"
#include "scene/camera.h"

namespace farside::test {
namespace {

using Bodies = Outdoors;

const double kDayS = instantS("2027-03-20T12:00Z");

double magnitudeOf(const glm::dvec3& lux) {
  return -2.5 * std::log10(glm::dot(lux, {0.2126, 0.7152, 0.0722}) / 2.54e-6);
}

const SeenBody& seenIn(const FrameDescription& frame, std::string_view name) {
  return *std::ranges::find(frame.heavens->bodies, bodyNamed(name), &SeenBody::id);
}

TEST_F(Bodies, AnEvenSphereGivesTheLightOfItsPhaseLaw) {
  for (const char* name : {"moon", "europa", "triton"}) {
    for (const double phaseDeg : {0, 40, 100}) {
      const FrameDescription frame = describe(overBody(name, kDayS, phaseDeg, 200, 30));
      const SeenBody& seen = seenIn(frame, name);
      const glm::dvec3 expected = reflectedLux(seen.id, seen.toSunM, glm::dvec3(seen.bodyFromCamera[3]));
      const glm::dvec3 drawn = illuminanceLux(frame, false, 32);
      for (int i = 0; i < 3; ++i) EXPECT_NEAR(drawn[i] / expected[i], 1, 0.03) << name << " at " << phaseDeg;
    }
  }
}

TEST_F(Bodies, KeepTheirLightFromPointToBillboardToSphere) {
  for (const char* name : {"moon", "mars", "saturn", "eros"}) {
    const double reachRadii = reachOf(bodyNamed(name)) / bodyOf(bodyNamed(name)).ellipsoid.radiiM.x;
    const auto lux = [&](double reachPx, Tier tier) {
      const FrameDescription frame =
          describe(overBody(name, instantS("2030-06-01T00:00Z"), 35, 400, reachPx / reachRadii));
      EXPECT_EQ(seenIn(frame, name).tier, tier) << name << " at " << reachPx;
      return illuminanceLux(frame, true, static_cast<int>(reachPx) + 9).g;
    };
    EXPECT_NEAR(lux(3.99, Tier::Billboard) / lux(4.01, Tier::Sphere), 1, 0.04) << name;
    EXPECT_NEAR(lux(3.99, Tier::Billboard) / lux(40, Tier::Sphere), 1, 0.03) << name;
    EXPECT_NEAR(lux(0.29, Tier::Point) / lux(0.31, Tier::Billboard), 1, 0.015) << name;
  }
}

// The Astronomical Almanac's, at these oppositions and this full Moon, and near Venus's greatest elongation.
TEST_F(Bodies, HaveTheirPublishedMagnitudesFromTheEarth) {
  for (const auto& [name, when, magnitude] :
       {std::tuple("moon", "2025-10-07T03:48Z", -12.8), std::tuple("sun", "2027-04-04T00:00Z", -26.74),
        std::tuple("mars", "2020-10-13T23:00Z", -2.6), std::tuple("jupiter", "2022-09-26T20:00Z", -2.9),
        std::tuple("saturn", "2017-06-15T10:00Z", 0.0), std::tuple("uranus", "2024-11-17T00:00Z", 5.6),
        std::tuple("venus", "2025-01-10T00:00Z", -4.4)}) {
    Stage stage;
    stage.set({.utcS = instantS(when)});
    const glm::dvec3 towardsM =
        (stage.poses[bodyNamed(name)].origin - stage.poses[kEarth].origin) * stage.poses[kEarth].axes;
    View view{.at = locationFromGeodetic(kWgs84.toGeodetic(glm::normalize(towardsM) * 6.6e6)), .utcS = instantS(when)};
    view.verticalFovDeg = degreesFromRadians(4 * reachOf(bodyNamed(name)) / glm::length(towardsM));
    EXPECT_NEAR(magnitudeOf(illuminanceLux(describe(facing(view, name)), true)), magnitude, 0.3) << name;
  }
}

TEST_F(Bodies, HaveTheirTrueOutlineAndDepthOverTenOrdersOfDistance) {
  const glm::dvec3 radiiM = bodyOf(bodyNamed("ceres")).ellipsoid.radiiM;
  for (int order = 0; order <= 10; ++order) {
    const double distanceM = 1.5 * radiiM.x * std::pow(10, order);
    const double tangentM = std::sqrt(distanceM * distanceM - radiiM.x * radiiM.x);
    FrameDescription frame = describe({.at = {0, 40, distanceM - radiiM.x},
                                       .look = {0, -90},
                                       .verticalFovDeg = degreesFromRadians(2 * std::atan(1.2 * radiiM.x / tangentM)),
                                       .utcS = kDayS,
                                       .body = "ceres"});
    frame.heavens->bodies = {seenIn(frame, "ceres")};
    const Shot shot = shoot(frame);
    EXPECT_NEAR(shot.covered() / (kPi * 50 * 50 * radiiM.z / radiiM.x), 1, 0.003) << order;
    EXPECT_NEAR(std::ranges::min(shot.depthsM) / (distanceM - radiiM.x), 1, 1e-4) << order;
  }
}

TEST_F(Bodies, TheNearerOfTwoAlwaysHidesTheOther) {
  Random random(3);
  for (int i = 0; i < 30; ++i) {
    const double nearM = std::pow(10, random.between(7, 15));
    const double farM = nearM * (1 + std::pow(10, random.between(-4, 2))) + 5e6;
    Stage stage;
    stage.set({.at = {0, 0, 1e5}, .look = {0, 90}, .utcS = kDayS, .body = "sedna"});
    const std::array pair{bodyNamed(i % 2 == 0 ? "moon" : "io"), bodyNamed(i % 2 == 0 ? "io" : "moon")};
    stage.poses[pair[0]].origin = stage.camera.origin + stage.camera.axes[2] * nearM;
    stage.poses[pair[1]].origin = stage.camera.origin + stage.camera.axes[2] * farM;
    RenderOrigin origin;
    FrameDescription frame;
    describeFrame(stage, {{15, 15}, 6 * nearM / 1.8e6}, kEarth, {}, origin, frame);
    const double expectedM = nearM - bodyOf(pair[0]).ellipsoid.radiiM.x;
    EXPECT_NEAR(shoot(frame).depthM(7, 7), expectedM, 2e4 + 1e-6 * nearM) << nearM << " and " << farM;
  }
}

TEST_F(Bodies, PhobosDoesNotMoveWhenTheOriginDoes) {
  const View view = facing(
      {.at = {10, 20, 2.2e7}, .verticalFovDeg = 0.2, .width = kWidth, .height = kHeight, .utcS = kDayS, .body = "mars"},
      "phobos");
  Stage stage;
  stage.set(view);
  const auto from = [&](const glm::dvec3& offsetM) {
    RenderOrigin origin(stage.camera.origin + offsetM);
    FrameDescription frame;
    describeFrame(stage, lensOf(view), kEarth, {}, origin, frame);
    EXPECT_GT(glm::length(origin.position() - stage.camera.origin), glm::length(offsetM) - 900);
    return shootWithAtlas(frame);
  };
  const Shot first = from({0, 0, 0});
  EXPECT_GT(first.covered(), 300);
  EXPECT_TRUE(sameBytes(first, from({3000, 0, 0})));
  EXPECT_TRUE(sameBytes(first, from({-1800, 1800, -1800})));
}

TEST_F(Bodies, AFigureHasTheDepthOfItsGridEvenFromInsideItsHollows) {
  const Figure figure = figureOf(bodyNamed("phobos"));
  Random random(5);
  for (int i = 0; i < 12; ++i) {
    View view{.at = {random.between(-90, 90), random.between(-180, 180), i % 2 == 0 ? 3e3 : 1e5}, .body = "phobos"};
    const FrameDescription frame = describe(facing(view, "phobos"), {}, {15, 15});
    const glm::dvec3 eyeM(frame.heavens->bodies[0].bodyFromCamera[3]);
    EXPECT_NEAR(shootWithAtlas(frame).depthM(7, 7), glm::length(eyeM) - figure.radiusM(eyeM), 3) << i;
  }
  const Shot buried = shootWithAtlas(describe({.at = {0, 0, -5000}, .look = {0, -90}, .body = "phobos"}, {}, {15, 15}));
  EXPECT_NEAR(buried.depthM(7, 7), 1, 0.6);
}

TEST_F(Bodies, ReliefLightsNothingPastTheTerminator) {
  const Shot shot = shootWithAtlas(describe(overBody("moon", instantS("2027-03-22T10:00Z"), 90, 500, 50)));
  double day = 0;
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) {
      day = std::max(day, radianceAt(shot, {x, y}));
      // The Sun is to the left, and the Earth is new, so it lights nothing.
      if (x <= kWidth / 2 + 2 || std::isinf(shot.depthM(x, y))) continue;
      ASSERT_LT(radianceAt(shot, {x, y}), 0.01) << x << "," << y;
    }
  }
  EXPECT_GT(day, 1000);
}

TEST_F(Bodies, TheNewMoonHasEarthshineAndTheNightEarthHasCities) {
  // About a ten-thousandth of the sunlit Moon.
  const Shot moon = shootWithAtlas(describe(overBody("moon", instantS("2027-03-08T09:30Z"), 175, 100, 50)));
  EXPECT_NEAR(std::log10(radianceAt(moon, {100, 60})), std::log10(0.4), 0.5);
  const auto night = [](const Location& at) {
    return radianceAt(shootWithAtlas(describe({at, {0, -90}, 2, 1, 1, instantS("2027-03-08T00:00Z")})), {100, 60});
  };
  EXPECT_GT(night({48.86, 2.35, 5e5}), 100 * night({45, -15, 5e5}));
}

TEST_F(Bodies, TheSeaGlintsAndTheDesertDoesNot) {
  const auto gain = [](Location at) {
    const auto under = [&](double altitudeDeg) {
      return radianceAt(shootWithAtlas(describe({at, {0, -90}, 2, 1, 1, kDayS, Bearing{0, altitudeDeg}})), {100, 60});
    };
    return under(90) / (under(45) * std::sqrt(2.0));
  };
  EXPECT_GT(gain({-20, -20, 3000}), 3);
  EXPECT_NEAR(gain({25, 25, 3000}), 1.05, 0.12);
}

TEST_F(Bodies, TheSunIsDarkerAndRedderAtItsLimb) {
  const Shot shot = shoot(describe(facing({.at = {0, 0, 2e8}, .verticalFovDeg = 0.64, .utcS = kDayS}, "sun")));
  // At 0.9 of the radius, green is about 0.67 of the centre's.
  EXPECT_NEAR(shot.color(145, 60).g / shot.centre().g, 0.67, 0.04);
  EXPECT_GT(shot.color(145, 60).r / shot.color(145, 60).b, 1.1 * shot.centre().r / shot.centre().b);
  EXPECT_EQ(shot.covered(), 0);
}

TEST_F(Bodies, AnyCameraNearAnyBodyGivesFiniteLight) {
  Random random(7);
  for (int i = 0; i < 150; ++i) {
    const Body& body = bodyOf(i < 60 ? i % 15 : random.below(solarBodies().size()));
    const View view{{random.between(-90, 90), random.between(-180, 180),
                     body.ellipsoid.radiiM.z * (i % 5 == 0 ? -0.01 : std::pow(10, random.between(-7, 7)))},
                    {random.between(0, 360), i % 2 == 0 ? -90 : random.between(-90, 90)},
                    std::pow(10, random.between(-3, 2.2)),
                    1,
                    1,
                    random.between(-3e9, 3e9),
                    {},
                    body.address};
    const FrameDescription frame = describe(view, {}, {24, 16});
    const Shot shot = i < 60 ? shootWithAtlas(frame) : shoot(frame);
    // The brightest thing is the Sun's centre. A NaN would have been clamped to nothing, or to far more.
    for (const float value : shot.radiance) ASSERT_TRUE(value > 0 ? value < 3e9 : value == 0) << value << " at " << i;
    for (const float depthM : shot.depthsM) ASSERT_GT(depthM, 0) << i;
  }
}

}  // namespace
}  // namespace farside::test
