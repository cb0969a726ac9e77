#include "space/ellipsoid.h"

#include <gtest/gtest.h>

#include <cmath>

#include "core/units.h"
#include "support/fixtures.h"

namespace farside {
namespace {

constexpr Ellipsoid kMoon{{1'737'400, 1'737'400, 1'737'400}};
constexpr Ellipsoid kMars{{3'396'190, 3'396'190, 3'376'200}};
constexpr Ellipsoid kPhobos{{13'000, 11'400, 9'100}};

TEST(Ellipsoid, MatchesTheWorkedExampleOfEpsgMethod9602) {
  const Location northSea{53 + 48 / 60.0 + 33.820 / 3600, 2 + 7 / 60.0 + 46.380 / 3600, 73};
  const glm::dvec3 publishedM(3'771'793.968, 140'253.342, 5'124'304.349);
  EXPECT_LT(glm::distance(kWgs84.toCartesian(geodeticFromLocation(northSea)), publishedM), 1e-3);
}

TEST(Ellipsoid, RoundTripsHoldAMicrometreFromBelowTheGroundToTheMoon) {
  test::Random random(1);
  for (const Ellipsoid& body : {kWgs84, kMoon, kMars, kPhobos}) {
    for (int i = 0; i < 5000; ++i) {
      Geodetic place{random.between(-kPi / 2, kPi / 2), random.between(-kPi, kPi), 0};
      if (i % 50 == 0) place.latitudeRad = kPi / 2 * (i / 50 % 3 - 1);
      place.heightM = i % 3 == 0 ? -random.between(0, body.radiiM.z / 2) : std::pow(4e8, random.between(-0.3, 1));
      const glm::dvec3 pointM = body.toCartesian(place);
      const Geodetic back = body.toGeodetic(pointM);
      ASSERT_NEAR(back.heightM, place.heightM, 1e-6);
      ASSERT_LT(glm::distance(body.toCartesian(back), pointM), 1e-6);
    }
  }
}

TEST(Ellipsoid, PointsNearTheCentreHaveANearestSurfacePoint) {
  EXPECT_NEAR(kWgs84.toGeodetic({0, 0, 0}).heightM, -kWgs84.radiiM.z, 1e-6);
  for (const glm::dvec3& pointM : {glm::dvec3(10, 0, 0), glm::dvec3(3, -4, 5), glm::dvec3(30'000, 0, 0)}) {
    EXPECT_LT(glm::distance(kWgs84.toCartesian(kWgs84.toGeodetic(pointM)), pointM), 1e-5);
  }
}

TEST(Ellipsoid, EastNorthAndUpFollowTheCoordinates) {
  const Geodetic place{0.6, 2.4, 40};
  const glm::dmat4 enuFromBody = inverseRigid(kWgs84.bodyFromEnu(place));
  const auto towards = [&](const Geodetic& other) {
    return glm::normalize(transformPoint(enuFromBody, kWgs84.toCartesian(other)));
  };
  EXPECT_NEAR(towards({0.6, 2.400001, 40}).x, 1, 1e-9);
  EXPECT_NEAR(towards({0.600001, 2.4, 40}).y, 1, 1e-9);
  EXPECT_NEAR(towards({0.6, 2.4, 50}).z, 1, 1e-9);
}

}  // namespace
}  // namespace farside
