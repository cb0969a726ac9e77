#include <gtest/gtest.h>

#include <cmath>

#include "core/units.h"
#include "space/lens.h"
#include "space/render_origin.h"
#include "support/fixtures.h"

namespace farside {
namespace {

const UniversePosition kSun(glm::dvec3(-0.6, 0.48, 0.64) * (8180 * kMetresPerParsec));

TEST(UniversePosition, KeepsAMicrometreAtTheSunsDistanceFromTheCentre) {
  test::Random random(1);
  for (int i = 0; i < 1000; ++i) {
    const UniversePosition from = kSun + random.inCube(1e13);
    const glm::dvec3 stepM = random.inCube(std::pow(10, i % 10));
    ASSERT_LT(glm::distance((from + stepM) - from, stepM), 1e-6);
  }
}

TEST(RenderOrigin, TenThousandMovesLeaveNoDrift) {
  test::Random random(2);
  const UniversePose landmark{kSun + glm::dvec3(0.1, 0.2, 0.3)};
  RenderOrigin origin(kSun);
  const glm::dmat4 before = origin.renderFrom(landmark);
  for (int move = 0; move < 10'000; ++move) {
    const UniversePosition eye = kSun + random.inCube(std::pow(10, 6 + move % 15));
    const UniversePosition last = origin.position();
    origin.follow(eye);
    ASSERT_NE(origin.position(), last);
    ASSERT_LT(glm::length(eye - origin.position()), RenderOrigin::kGridM);
  }
  origin.follow(kSun);
  EXPECT_EQ(origin.renderFrom(landmark), before);
}

TEST(Attitude, TurnsAsAPilotExpects) {
  const glm::dmat3 east = enuFromCamera({kPi / 2, 0, 0});
  EXPECT_NEAR(east[2].x, 1, 1e-12);
  EXPECT_NEAR(east[0].y, -1, 1e-12);
  EXPECT_NEAR(east[1].z, -1, 1e-12);
  EXPECT_NEAR(enuFromCamera({0, kPi / 6, 0})[2].z, 0.5, 1e-12);
  EXPECT_NEAR(enuFromCamera({0, 0, kPi / 6})[0].z, -0.5, 1e-12);
}

TEST(Attitude, RoundTripsStraightUpAndDownToo) {
  test::Random random(3);
  for (int i = 0; i < 2000; ++i) {
    const glm::dvec3 angles = random.inCube(kPi);
    const double pitchRad = i % 4 == 0 ? std::copysign(kPi / 2, angles.y) : angles.y / 2;
    const glm::dmat3 axes = enuFromCamera({angles.x, pitchRad, angles.z});
    const glm::dmat3 back = enuFromCamera(attitudeOf(axes));
    for (int axis = 0; axis < 3; ++axis) ASSERT_LT(glm::distance(back[axis], axes[axis]), 1e-9);
  }
}

}  // namespace
}  // namespace farside
