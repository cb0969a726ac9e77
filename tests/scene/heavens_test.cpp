#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/units.h"
#include "scene/camera.h"
#include "scene/compression.h"
#include "scene/frame_description.h"
#include "space/earth_orientation.h"
#include "support/fixtures.h"

namespace farside {
namespace {

TEST(Compression, KeepsEveryAngleOverTenOrdersOfDistance) {
  test::Random random(1);
  for (int i = 0; i < 5000; ++i) {
    const double radiusM = std::pow(10, random.between(2, 9));
    const glm::dvec3 trueM = glm::normalize(random.inCube(1)) * (radiusM + std::pow(10, random.between(6, 17)));
    const double scale = compression(glm::length(trueM), radiusM);
    const glm::dvec3 drawn = trueM * scale;
    ASSERT_NEAR(std::asin(radiusM * scale / glm::length(drawn)) / std::asin(radiusM / glm::length(trueM)), 1, 1e-9);
    ASSERT_LT(glm::distance(glm::normalize(drawn), glm::normalize(trueM)), 1e-9);
    ASSERT_LT(glm::length(drawn), radiusM + 6e7);
  }
}

TEST(Compression, NeverInvertsAndLeavesANearSurfaceAlone) {
  test::Random random(2);
  for (int i = 0; i < 5000; ++i) {
    const double radiusM = std::pow(10, random.between(2, 9));
    const double nearM = radiusM + std::pow(10, random.between(0, 17));
    const double farM = nearM * (1 + std::pow(10, random.between(-9, 1)));
    ASSERT_LT(nearM * compression(nearM, radiusM), farM * compression(farM, radiusM));
  }
  EXPECT_EQ(compression(7e7 + kUncompressedM, 7e7), 1);
  EXPECT_NEAR(compression(7e7 + kUncompressedM + 100, 7e7), 1, 1e-9);
}

TEST(Datum, PlanetocentricPlacesLieAlongTheirLatitudeAndRoundTrip) {
  test::Random random(3);
  for (const char* name : {"moon", "mars", "saturn", "phobos", "haumea"}) {
    const Datum datum = datumOf(bodyNamed(name));
    for (int i = 0; i < 200; ++i) {
      const Location at{random.between(-90, 90), random.between(-180, 180), std::pow(10, random.between(0, 8)) - 500};
      const glm::dvec3 pointM = datum.ellipsoid.toCartesian(datum.placeOf(at));
      ASSERT_NEAR(degreesFromRadians(std::asin(pointM.z / glm::length(pointM))), at.latitudeDeg, 1e-8) << name;
      const Location back = datum.locationOf(datum.placeOf(at));
      ASSERT_NEAR(back.longitudeDeg, at.longitudeDeg, 1e-8) << name;
      ASSERT_NEAR(back.heightM, at.heightM, 1e-6) << name;
    }
  }
}

/// The active body, at a share of the way from the Earth's surface to the Moon's.
std::string activeAt(double share, const std::string& measuredOn) {
  Stage stage;
  stage.set({});
  const glm::dvec3 apartM = stage.poses[kMoon].origin - stage.poses[kEarth].origin;
  const UniversePosition eye =
      stage.poses[kEarth].origin + glm::normalize(apartM) * std::lerp(6.378e6, glm::length(apartM) - 1.737e6, share);
  const UniversePose& pose = stage.poses[bodyNamed(measuredOn)];
  View view = withPose({}, translation((eye - pose.origin) * pose.axes), datumOf(bodyNamed(measuredOn)));
  view.body = measuredOn;
  return onActiveBody(view).body;
}

TEST(ActiveBody, IsTheNearestSurfaceOnceThatIsATenthNearer) {
  // The turns are at 1 / 1.9 and 0.9 / 1.9 of the way.
  EXPECT_EQ(activeAt(0.524, "earth"), "earth");
  EXPECT_EQ(activeAt(0.529, "earth"), "moon");
  EXPECT_EQ(activeAt(0.476, "moon"), "moon");
  EXPECT_EQ(activeAt(0.471, "moon"), "earth");
}

TEST(SeenBodies, AreFewInOrderAndHoldEveryDisc) {
  test::Random random(4);
  std::vector<SeenBody> seen;
  for (int i = 0; i < 200; ++i) {
    const View view{.at = {random.between(-90, 90), random.between(-180, 180), std::pow(10, random.between(2, 13))},
                    .look = {0, i % 2 == 0 ? -90 : random.between(-90, 90)},
                    .verticalFovDeg = random.between(0.1, 170),
                    .utcS = random.between(-1e9, 1e9),
                    .body = i % 3 == 0 ? "saturn" : bodyOf(random.below(solarBodies().size())).address};
    Stage stage;
    stage.set(view);
    const Lens lens = lensOf(view);
    findSeenBodies(stage, lens, seen);
    ASSERT_LE(seen.size(), kMaxSeenBodies);
    ASSERT_EQ(seen[0].id, stage.active);
    ASSERT_TRUE(std::ranges::is_sorted(seen.begin() + 1, seen.end(), {},
                                       [](const SeenBody& body) { return glm::length(body.centreM); }));
    for (BodyId id = 0; id < solarBodies().size(); ++id) {
      const glm::dvec3 centreM = (stage.poses[id].origin - stage.camera.origin) * stage.camera.axes;
      const bool shows = glm::all(glm::lessThan(glm::abs(glm::dvec2(centreM)), lens.halfExtent() * centreM.z)) &&
                         bodyOf(id).ellipsoid.radiiM.z * lens.focalPx > 0.1 * glm::length(centreM);
      ASSERT_TRUE(!shows || std::ranges::count(seen, id, &SeenBody::id) == 1) << i << " " << bodyOf(id).name;
    }
  }
}

TEST(Station, IsTrueToScaleInAPictureAndEnlargedInTheViewer) {
  const View view{.at = {0, 0, 0}, .look = {0, 90}};
  Stage stage;
  stage.set(view);
  const glm::dmat3 earthFromItsFrame = earthFromTeme(stage.instant);
  const auto placed = [&](double heightM, double leastPx) {
    RenderOrigin origin;
    FrameDescription frame;
    describeFrame(stage, lensOf(view), kEarth, {}, origin, frame);
    const SatelliteState state{glm::dvec3(kWgs84.radiiM.x + heightM, 0, 0) * earthFromItsFrame,
                               glm::dvec3(0, 7600, 0) * earthFromItsFrame};
    describeSatellites(stage, std::make_shared<SatelliteSnapshot>(), state, leastPx, origin, frame);
    return inverseRigid(frame.renderFromCamera) * frame.models.at(0).renderFromModel;
  };
  const glm::dmat4 close = placed(500, 0);
  EXPECT_LT(glm::distance(glm::dvec3(close[3]), {0, 0, 500}), 1e-6);
  // It flies east, which is to the camera's right, with z down.
  EXPECT_LT(glm::distance(glm::dvec3(close[0]), {1, 0, 0}), 1e-9);
  EXPECT_LT(glm::distance(glm::dvec3(close[2]), {0, 0, -1}), 1e-9);
  EXPECT_NEAR(109 * glm::length(placed(4e5, 64)[1]) / 4e5 * lensOf(view).focalPx, 64, 0.01);
}

}  // namespace
}  // namespace farside
