#include "ui/fly_camera.h"

#include <gtest/gtest.h>

#include <cmath>

#include "scene/camera.h"
#include "scene/stage.h"
#include "support/fixtures.h"

namespace farside {
namespace {

glm::dvec3 eyeOf(const View& view) { return bodyFromCamera(view, Datum())[3]; }

TEST(FlyCamera, MovesAlongItsOwnAxes) {
  const View east{{0, 0, 100}, {90, 0}};
  EXPECT_EQ(fly(east, {}, 0.1, 50), east);
  EXPECT_GT(fly(east, {.forward = 1}, 0.1, 50).at.longitudeDeg, 1e-6);
  EXPECT_LT(fly(east, {.right = 1}, 0.1, 50).at.latitudeDeg, -1e-6);
  EXPECT_GT(fly(east, {.up = 1}, 0.1, 50).at.heightM, 101);
  EXPECT_EQ(fly(east, {.turnRightDeg = 100, .tiltUpDeg = 100}, 0.1, 50).look, (Look{-170, 90}));
}

TEST(FlyCamera, SlowsNearThingsAndNeverJumpsPastThem) {
  const View view{{10, 20, 900}, {0, -45}};
  const auto stepM = [&](double seconds, double nearestM) {
    return glm::distance(eyeOf(fly(view, {.forward = 1}, seconds, nearestM)), eyeOf(view));
  };
  EXPECT_NEAR(stepM(0.02, 500) / stepM(0.02, 5), 100, 0.1);
  EXPECT_LT(stepM(5, 500), 500);
  EXPECT_GT(stepM(0.02, 0), 0);
}

TEST(FlyCamera, CrossesAPoleInAStraightLevelLine) {
  for (const double headingDeg : {0.0, 5.0}) {
    View view{{89.99, 30, 1000}, {headingDeg, 0}};
    const glm::dmat4 start = bodyFromCamera(view, Datum());
    for (int step = 0; step < 40; ++step) view = fly(view, {.forward = 1}, 0.1, 1000);
    const glm::dvec3 movedM = transformPoint(inverseRigid(start), eyeOf(view));
    EXPECT_GT(movedM.z, 2500);
    EXPECT_NEAR(movedM.x, 0, 0.01);
    EXPECT_NEAR(view.at.heightM, 1000, 1e-6);
    EXPECT_GT(std::abs(view.look.headingDeg), 170);
  }
}

TEST(FlyCamera, PassesToTheMoonWithNoJumpAndThenLevelsOut) {
  Stage before;
  before.set({});
  const glm::dvec3 moonM = (before.poses[kMoon].origin - before.poses[kEarth].origin) * before.poses[kEarth].axes;
  View view{.at = locationFromGeodetic(kWgs84.toGeodetic(moonM * 0.4)), .look = {0, 89.5}};
  for (int step = 0; step < 1000 && view.body == "earth"; ++step) {
    before.set(view);
    view = fly(view, {.forward = 1}, 0.01, INFINITY);
  }
  ASSERT_EQ(view.body, "moon");
  Stage after;
  after.set(view);
  const glm::dvec3 movedM = (after.camera.origin - before.camera.origin) * before.camera.axes;
  EXPECT_LT(glm::length(glm::dvec2(movedM)), 0.05 * movedM.z);
  EXPECT_GT(glm::dot(after.camera.axes[0], before.camera.axes[0]), 0.999);
  EXPECT_GT(glm::dot(after.camera.axes[2], before.camera.axes[2]), 0.999);
  EXPECT_NEAR(fly(view, {.up = -0.01}, 20, 1).look.rollDeg, 0, 1e-3);
}

TEST(FlyCamera, AnyFlightKeepsTheViewValid) {
  test::Random random(1);
  for (const double heightM : {-100.0, 0.0, 1e7, 1e15}) {
    View view{{90, 0, heightM}};
    for (int step = 0; step < 1000; ++step) {
      const glm::dvec3 push = glm::round(random.inCube(1.4));
      const Controls controls{push.x, push.y, push.z, random.between(-400, 400), random.between(-99, 99), 4};
      view = fly(view, controls, 0.25, step % 3 == 0 ? INFINITY : std::pow(10, random.between(-2, 9)));
      ASSERT_NO_THROW(view.check());
    }
  }
}

}  // namespace
}  // namespace farside
