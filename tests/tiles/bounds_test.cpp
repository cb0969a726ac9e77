#include "tiles/bounds.h"

#include <gtest/gtest.h>

#include "core/units.h"
#include "tiles/harness.h"
#include "tiles/sight.h"

namespace farside::test {
namespace {

TEST(Bounds, DistanceIsToTheNearestFaceEdgeOrCorner) {
  const Bounds box = Bounds::around({{10, 0, 0}, {0, 2, 0, -1, 0, 0, 0, 0, 3}});
  EXPECT_EQ(box.distanceM({10.5, 1, 2}), 0);
  EXPECT_DOUBLE_EQ(box.distanceM({15, 0, 0}), 4);
  EXPECT_DOUBLE_EQ(box.distanceM({14, 6, 0}), 5);
  EXPECT_DOUBLE_EQ(box.distanceM({13, 5, 9}), 7);
  EXPECT_DOUBLE_EQ(Bounds::sphere({0, 0, 0}, 2).distanceM({3, 4, 0}), 3);
}

TEST(Bounds, VolumesWithNoThicknessGiveTrueDistances) {
  EXPECT_DOUBLE_EQ(Bounds::around({{0, 0, 0}, {1, 0, 0, 0, 1, 0, 0, 0, 0}}).distanceM({0, 0, 5}), 5);
  EXPECT_DOUBLE_EQ(Bounds::around({{0, 0, 0}, {0, 0, 0, 2, 0, 0, 0, 0, 0}}).distanceM({1, 3, 4}), 5);
  EXPECT_DOUBLE_EQ(Bounds::around({}).distanceM({0, 3, 4}), 5);
  EXPECT_NEAR(boundsOfRegion({0.3, 0.5, 0.3, 0.5, 0, 0}, kWgs84).distanceM(kWgs84.toCartesian({0.5, 0.3, 70})), 70,
              1e-6);
}

TEST(Bounds, HoldAnyShearedBox) {
  Random random(1);
  for (int trial = 0; trial < 500; ++trial) {
    const OrientedBox box{random.inCube(100), {random.inCube(10), random.inCube(1), random.inCube(5)}};
    EXPECT_LT(Bounds::around(box).distanceM(box.centreM + box.halfAxesM * glm::sign(random.inCube(1))), 1e-9);
  }
}

TEST(Bounds, HoldEveryPointOfAnyRegion) {
  Random random(2);
  for (int trial = 0; trial < 500; ++trial) {
    const double west = random.between(-kPi, kPi);
    const double width = 2 * kPi * std::pow(random.between(0, 1), 3);
    const double south = random.between(-kPi / 2, kPi / 2);
    const double north = random.between(south, kPi / 2);
    const Bounds bounds =
        boundsOfRegion({west, south, std::remainder(west + width, 2 * kPi), north, -400, 9000}, kWgs84);
    const auto nearEnds = [&] { return std::clamp(random.between(-0.5, 1.5), 0.0, 1.0); };
    for (int point = 0; point < 40; ++point) {
      const Geodetic place{std::lerp(south, north, nearEnds()), west + width * nearEnds(), -400 + 9400 * nearEnds()};
      ASSERT_LT(bounds.distanceM(kWgs84.toCartesian(place)), 1e-3) << "trial " << trial;
    }
  }
}

TEST(Bounds, HoldAForestOfBillionsOfVertices) {
  Primitive tree{.positionsM = std::vector(100'000, glm::vec3(0))};
  tree.positionsM[7] = {1, 2, 30};
  Model forest{.meshes = {{{tree}, std::vector<MeshInstance>(100'000)}}};
  forest.meshes[0].instances[5].modelFromMesh = translation({99, 0, 0});
  EXPECT_EQ(boundsOfModel(forest).halfSizeM, glm::dvec3(50, 1, 15));
}

TEST(Sight, NeverCullsWhatProjectsIntoThePicture) {
  Random random(3);
  const TileView view = viewFrom({0, 0, 0});
  const Sight sight(view, glm::dmat4(1), kWgs84);
  int culled = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const OrientedBox box{random.inCube(50), {random.inCube(5), random.inCube(5), random.inCube(5)}};
    Sight::Sides sides = Sight::kAllSides;
    if (sight.sees(Bounds::around(box), sides)) continue;
    ++culled;
    const glm::dvec3 cornerM = box.centreM + box.halfAxesM * glm::sign(random.inCube(1));
    EXPECT_GT(std::max(std::abs(cornerM.x), std::abs(cornerM.y)), -cornerM.z);
  }
  EXPECT_GT(culled, 1000);
}

TEST(Sight, TheHorizonHidesLowGroundButNotAPeak) {
  const Sight sight(viewOver({0, 0, 100}, 0), glm::dmat4(1), kWgs84);
  const auto sees = [&](double latitudeDeg, double heightM) {
    Sight::Sides sides = Sight::kAllSides;
    return sight.sees(Bounds::sphere(kWgs84.toCartesian(geodeticFromLocation({latitudeDeg, 0, heightM})), 50), sides);
  };
  EXPECT_TRUE(sees(0.3, -430));
  EXPECT_FALSE(sees(3, 0));
  EXPECT_TRUE(sees(3, 8800));  // From 100 m, such a peak shows out to 370 km.
}

TEST(Sight, TheErrorLoosensFromOneToThreeWithAltitude) {
  EXPECT_DOUBLE_EQ(altitudeLoosening(viewOver({10, 20, 1'500}), kWgs84), 1);
  EXPECT_NEAR(altitudeLoosening(viewOver({10, 20, 16'000}), kWgs84), 2, 1e-6);
  EXPECT_DOUBLE_EQ(altitudeLoosening(viewOver({10, 20, 400'000}), kWgs84), 3);
  EXPECT_DOUBLE_EQ(altitudeLoosening(viewFrom({0, 0, 1e8}), kWgs84), 1);
}

}  // namespace
}  // namespace farside::test
