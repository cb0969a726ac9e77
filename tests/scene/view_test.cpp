#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/units.h"
#include "farside/error.h"
#include "scene/camera.h"
#include "scene/stage.h"
#include "support/fixtures.h"

namespace farside {
namespace {

TEST(Framing, ShowsEveryCornerAndFillsThePicture) {
  test::Random random(1);
  for (int i = 0; i < 400; ++i) {
    const Location at{i % 10 == 0 ? 90 : random.between(-90, 90), random.between(-180, 180), 0};
    const double sizeM = std::pow(10, random.between(-1, 5));
    const glm::dmat4 place = kWgs84.bodyFromEnu(geodeticFromLocation(at));
    std::vector<OrientedBox> boxes(1 + i % 3);
    for (OrientedBox& box : boxes) {
      box = {transformPoint(place, random.inCube(sizeM)),
             {random.inCube(sizeM), random.inCube(sizeM), random.inCube(i % 2 * sizeM)}};
    }
    const Look look{random.between(-180, 180), i % 8 == 0 ? -90 : random.between(-90, 0), i % 3 * 20.0};
    const View start{.verticalFovDeg = random.between(10, 100), .width = 100 + random.below(900), .height = 400};
    const View view = viewOfBoxes(start, i % 4 == 1 ? std::nullopt : std::optional(look), boxes, {});
    ASSERT_NO_THROW(view.check());

    const glm::dmat4 cameraFromBody = inverseRigid(bodyFromCamera(view, {}));
    double reach = 0;
    for (const OrientedBox& box : boxes) {
      for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec3 signs = glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2) * 2.0 - 1.0;
        const glm::dvec3 seenM = transformPoint(cameraFromBody, box.centreM + box.halfAxesM * signs);
        ASSERT_GT(seenM.z, kNearPlaneM) << i;
        const glm::dvec2 share = glm::abs(glm::dvec2(seenM) / seenM.z / lensOf(view).halfExtent());
        reach = std::max({reach, share.x, share.y});
      }
    }
    EXPECT_LE(reach, 1) << i << " at " << at.latitudeDeg << " size " << sizeM << " pitch " << look.pitchDeg;
    EXPECT_GT(reach, 0.8) << i;
  }
}

TEST(Framing, WithNoSourcesShowsTheWholeBody) {
  const View view = viewOfBoxes({.width = 300, .height = 600}, {}, {}, {});
  const double discSlope = std::tan(std::asin(kWgs84.radiiM.x / (kWgs84.radiiM.x + view.at.heightM)));
  EXPECT_NEAR(discSlope / lensOf(view).halfExtent().x, 0.9, 0.1);
  EXPECT_EQ(view.look.pitchDeg, -90);
}

TEST(ResolveTime, ASolarHourFallsOnTheLocalDate) {
  const auto day = [](const char* hour, double longitudeDeg) {
    return formatInstant({resolveTime(hour, "2027-03-20", longitudeDeg)}).substr(0, 15);
  };
  // On that day a sundial is seven and a half minutes slow.
  EXPECT_EQ(day("12", 0), "2027-03-20T12:0");
  EXPECT_EQ(day("6", 135), "2027-03-19T21:0");
  EXPECT_EQ(day("17:30", -120), "2027-03-21T01:3");
  EXPECT_EQ(day("17.5", 240), "2027-03-21T01:3");
  EXPECT_EQ(day("0", 0), "2027-03-20T00:0");
  EXPECT_EQ(day("24", 0), "2027-03-21T00:0");
  EXPECT_EQ(day("1969-07-20T20:17:40Z", 50), "1969-07-20T20:1");
}

TEST(ResolveTime, AtSixOnTheEquinoxTheSunRisesInTheEast) {
  const View view{.at = {35, 139, 0}, .utcS = resolveTime("6", "2027-03-21", 139)};
  Stage stage;
  stage.set(view);
  // The camera faces north, so east is to its right.
  EXPECT_GT(glm::dot(glm::normalize(stage.poses[kSun].origin - stage.camera.origin), stage.camera.axes[0]),
            std::cos(radiansFromDegrees(0.2)));
}

TEST(ResolveTime, RefusesWhatIsNoTime) {
  for (const char* time : {"", "25", "-1", "12:60", "12:5", "noon", "nan", "17,5", "2027-01-04T18:00:00"}) {
    EXPECT_THROW(resolveTime(time, "2027-03-20", 0), UsageError) << time;
  }
  EXPECT_THROW(resolveTime("10", "2027-02-30", 0), UsageError);
}

TEST(View, RefusesValuesOutOfRange) {
  for (const View& view :
       {View{.at = {139, 35, 0}}, View{.at = {0, 0, NAN}}, View{.look = {0, 91}}, View{.verticalFovDeg = 180},
        View{.width = 0}, View{.body = "vulcan"}, View{.width = 32768, .height = 32768}}) {
    EXPECT_THROW(view.check(), UsageError);
  }
  EXPECT_NO_THROW((View{.at = {-90, 180, -400}, .width = 7680, .height = 4320}.check()));
}

}  // namespace
}  // namespace farside
