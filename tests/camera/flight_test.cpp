#include <gmock/gmock.h>

#include <algorithm>

#include "farside/film.h"
#include "scene/camera.h"
#include "scene/stage.h"
#include "support/fixtures.h"

namespace farside::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The same camera, in the axes of the body that another view is on.
glm::dmat4 poseOn(const View& view, const View& other) {
  Stage stage;
  stage.set(view);
  return stage.bodyFromCamera(bodyNamed(other.body));
}

TEST(Flight, IsSmoothAndClearOfEveryBodyBetweenAnyTwoPlaces) {
  constexpr int kSteps = 1500;
  const std::array names{"earth", "earth", "moon", "mars", "phobos", "io", "europa", "g:w-0.2"};
  Random random(1);
  for (int trip = 0; trip < 24; ++trip) {
    std::vector<Keyframe> keys;
    for (const double seconds : {0, 1}) {
      const Location at{random.between(-90, 90), random.between(-180, 180), std::pow(10, random.between(0, 6))};
      const Look look{random.between(-180, 180), random.between(-90, 20), random.between(-10, 10)};
      keys.push_back({seconds, {at, look, 60, 16, 9, 8e8, {}, names[random.below(names.size())]}});
    }
    SCOPED_TRACE(keys[0].view.body + " to " + keys[1].view.body);
    const Flight flight(keys);
    EXPECT_EQ(flight.at(0), keys[0].view);
    EXPECT_EQ(flight.at(1), keys[1].view);
    View before = flight.at(0);
    for (int step = 1; step <= kSteps; ++step) {
      const View view = flight.at(static_cast<double>(step) / kSteps);
      ASSERT_NO_THROW(view.check());
      ASSERT_GT(onActiveBody(view).at.heightM, 0.9) << step;
      // No step goes far against the height, or turns far.
      const glm::dmat4 moved = inverseRigid(poseOn(before, view)) * poseOn(view, view);
      ASSERT_LT(glm::length(glm::dvec3(moved[3])), 0.35 * view.at.heightM) << step;
      ASSERT_GT(std::min(moved[0].x, moved[2].z), 0.995) << step;
      before = view;
    }
  }
}

TEST(Flight, PassesThroughNearKeysWithoutStoppingOrOvershooting) {
  const auto key = [](double seconds, double longitudeDeg, double heightM, double headingDeg) {
    return Keyframe{seconds, {{10, longitudeDeg, heightM}, {headingDeg, -10}}};
  };
  const Flight flight({key(0, 179.99, 100, 170), key(2, -179.999, 200, -170), key(5, -179.99, 200, -160)});
  const auto speedAt = [&](double seconds) {
    return glm::distance(bodyFromCamera(flight.at(seconds), {})[3], bodyFromCamera(flight.at(seconds + 1e-4), {})[3]) /
           1e-4;
  };
  EXPECT_NEAR(speedAt(2 - 1e-4) / speedAt(2), 1, 0.01);
  EXPECT_GT(speedAt(2), 300);
  EXPECT_LT(speedAt(0), 1);
  EXPECT_EQ(flight.at(3.3).at.heightM, 200);
  EXPECT_GT(std::abs(flight.at(1).look.headingDeg), 170);
  EXPECT_THROW(Flight({key(1, 0, 1, 0), key(1, 0, 2, 0)}), UsageError);
}

class Paths : public testing::Test {
 protected:
  Path read(std::string_view text) const { return readPath(folder_.write("path.txt", text)); }

  std::string refusal(std::string_view text) const {
    try {
      read(text);
    } catch (const Error& error) {
      return error.what();
    }
    return "";
  }

 private:
  TempFolder folder_;
};

TEST_F(Paths, AreReadFromKeyframes) {
  const Path path = read(
      "\xef\xbb\xbf"
      R"({"keyframes": [{"place": 23}, {"seconds": 4, "body": "mars", "at": [1, 2, 3], "agl": true,
    "look": [10, -20], "time": 17.5}, {"at": [1, 2, 9], "look": "phobos"}]})");
  ASSERT_EQ(path.points.size(), 3U);
  EXPECT_EQ(path.points[0].place, "23");
  EXPECT_EQ(path.points[1].look, Look(10, -20));
  EXPECT_EQ(path.points[1].time, "17.5");
  EXPECT_EQ(path.points[1].above, Waypoint::Above::Surface);
  EXPECT_EQ(path.points[2].seconds, 14);
  EXPECT_THAT(refusal(R"([{"at": [1, 2, 3], "heading": 4}])"), HasSubstr("heading"));
  EXPECT_THAT(refusal(R"([{"place": "a", "seconds": 2}, {"place": "b", "seconds": 2}])"), HasSubstr("[1].seconds"));
  EXPECT_THAT(refusal("{}"), HasSubstr("no cameras"));
}

TEST_F(Paths, AreReadFromADronesLog) {
  const Path path = read(
      "time(millisecond),datetime(utc),latitude,longitude,height_above_takeoff(feet),altitude_above_seaLevel(feet),"
      "max_altitude(feet),speed(mph),compass_heading(degrees),pitch(degrees),roll(degrees),gimbal_heading(degrees),"
      "gimbal_pitch(degrees)\r\n"
      "0,2027-05-01 14:23:11,0,0,0,0,0,0,0,0,0,0,0\r\n"
      "100,2027-05-01 14:23:11,40.7,-74,10,1000,9,1,80,5,7,85,-30\r\n"
      "600,2027-05-01 14:23:11,40.7001,-74,10,1000,9,1,80,5,7,86,-31\r\n");
  EXPECT_EQ(path.kind, PathKind::Log);
  ASSERT_EQ(path.points.size(), 2U);
  EXPECT_NEAR(path.points[1].seconds - path.points[0].seconds, 0.5, 1e-9);
  EXPECT_EQ(path.points[0].look, Look(85, -30, 0));
  EXPECT_THAT(path.points[0].time.value_or(""), HasSubstr("2027-05-01T14:23:11"));
  // EGM96 is 32.8 m under the ellipsoid at New York.
  EXPECT_NEAR(path.points[0].at.value_or(Location()).heightM, 304.8 - 32.8, 0.5);
  EXPECT_THAT(path.assumptions, testing::IsEmpty());
}

TEST_F(Paths, AreReadFromASpreadsheet) {
  const Path path = read(
      "\xef\xbb\xbfPoses for May\nLat;Lon;Height (m);Yaw;Pitch\n46,5;8,25;3000,5;−20;-10\n\n46,6;8,25;3100;0;-10\n");
  EXPECT_EQ(path.kind, PathKind::Poses);
  ASSERT_EQ(path.points.size(), 2U);
  EXPECT_EQ(path.points[0].at, Location(46.5, 8.25, 3000.5));
  EXPECT_EQ(path.points[0].look, Look(-20, -10));
  EXPECT_EQ(read("lat,lon,height_agl,yaw,pitch\n1,2,3,4,5").points[0].above, Waypoint::Above::Ground);
  EXPECT_THAT(read("lat,lon,altitude,yaw,pitch\n1,2,3,4,5").assumptions, ElementsAre(HasSubstr("sea level")));
  EXPECT_THAT(refusal("lat,lon,yaw\n1,2,3"), HasSubstr("column of heights"));
  EXPECT_THAT(refusal("lat,lon,height,yaw,heading\n1,2,3,4,5"), HasSubstr("mean the same"));
  EXPECT_THAT(refusal("lat,lon,height,pitch\n1,2,3,4\n1,2,x,4"),
              testing::AllOf(HasSubstr("line 3"), HasSubstr("height")));
  EXPECT_THAT(refusal("seconds,lat,lon,height\n5,1,2,3\n4,1,2,3"), HasSubstr("line 3"));
}

}  // namespace
}  // namespace farside::test
