#include "farside/places.h"

#include <gtest/gtest.h>

#include <cmath>
#include <filesystem>
#include <set>

#include "core/units.h"
#include "cosmos/ephemeris.h"
#include "farside/error.h"
#include "space/instant.h"

namespace farside {
namespace {

/// How far the middle of a place's view is from a point of the ground, in degrees.
double missDeg(const Place& place, double latitudeDeg, double longitudeDeg) {
  const Ellipsoid sphere{glm::dvec3(bodyOf(findBody(place.body).value_or(0)).ellipsoid.radiiM.x)};
  const Geodetic eye = geodeticFromLocation(place.at);
  const glm::dvec3 toPointM =
      sphere.toCartesian(geodeticFromLocation({latitudeDeg, longitudeDeg})) - sphere.toCartesian(eye);
  const double heading = radiansFromDegrees(place.look.headingDeg);
  const double pitch = radiansFromDegrees(place.look.pitchDeg);
  const glm::dvec3 forward(std::sin(heading) * std::cos(pitch), std::cos(heading) * std::cos(pitch), std::sin(pitch));
  return degreesFromRadians(std::acos(std::min(1.0, glm::dot(enuAxesAt(eye) * forward, glm::normalize(toPointM)))));
}

TEST(Places, BookmarksAreFoundByAddressNameAndNumber) {
  std::multiset<std::string> bodies;
  for (const Place& place : listBookmarks()) {
    bodies.insert(place.body);
    EXPECT_EQ(findPlace(place.address).number, place.number);
    EXPECT_EQ(findPlace(place.name, place.body).number, place.number);
    EXPECT_EQ(findPlace(std::to_string(place.number)).address, place.address);
    EXPECT_TRUE(place.source.empty() || std::filesystem::exists(place.source));
  }
  EXPECT_GE(bodies.count("earth"), 23U);
  EXPECT_GE(bodies.count("moon"), 5U);
  EXPECT_GE(bodies.count("mars"), 5U);
  EXPECT_EQ(findPlace("23").address, "earthrise");
  EXPECT_EQ(findPlace("28").address, "jezero");
  EXPECT_LT(missDeg(findPlace("Everest"), 27.9881, 86.925), 0.1);
}

TEST(Places, TheLargestCityWinsUnlessTheRegionIsGiven) {
  EXPECT_LT(missDeg(findPlace("paris"), 48.853, 2.349), 0.5);
  for (const char* name : {"Paris, US", "PARIS,tx", "Paris, United States", "Paris, USA"}) {
    EXPECT_LT(missDeg(findPlace(name), 33.661, -95.556), 1) << name;
  }
  EXPECT_EQ(findPlace("London, Canada").address, "London, CA");
  EXPECT_EQ(findPlace("New York, NY").name, "New York City");
  EXPECT_EQ(findPlace(findPlace("Paris, TN").address).at, findPlace("Paris, TN").at);
}

TEST(Places, AccentsAndCaseAreForgiven) {
  for (const char* name : {"sao paulo", "SÃO PAULO", "Sa\u0303o Paulo", " sao-paulo "}) {
    EXPECT_EQ(findPlace(name).name, "São Paulo") << name;
  }
  EXPECT_EQ(findPlace("lodz").name, "Łódź");
  EXPECT_EQ(findPlace("Tromso").name, "Tromsø");
}

TEST(Places, FeaturesAreFramedByTheirSize) {
  EXPECT_LT(missDeg(findPlace("Clavius crater"), -58.62, -14.73), 0.2);
  EXPECT_LT(missDeg(findPlace("Shackleton"), -89.67, 129.78), 1);
  EXPECT_GT(findPlace("Mare Imbrium").at.heightM, 5 * findPlace("Clavius").at.heightM);
  EXPECT_EQ(findPlace("Herschel").body, "moon");
  EXPECT_EQ(findPlace("Herschel", "Mimas").body, "mimas");
  EXPECT_EQ(findPlace("Herschel, Mars").body, "mars");
  EXPECT_EQ(findPlace("Copernicus", "mars").body, "mars");
  EXPECT_EQ(findPlace("Darwin").body, "earth");
  EXPECT_EQ(findPlace("Darwin", "moon").body, "moon");
}

TEST(Places, WhatIsNotAPlaceIsRefused) {
  for (const char* name : {"", ",", "0", "-23", "999", "Nowhere at all", "Paris, Atlantis", "東京", "\xff\x80"}) {
    EXPECT_THROW(findPlace(name), UsageError) << name;
  }
  EXPECT_THROW(findPlace("everest", "moon"), UsageError);
  EXPECT_THROW(findPlace("Paris", "no such body"), UsageError);
  EXPECT_THROW(findPlace(std::string(100'000, 'a')), UsageError);
}

TEST(Places, EveryBookmarkIsInDaylight) {
  for (const Place& place : listBookmarks()) {
    const BodyId body = findBody(place.body).value_or(0);
    const UniversePose pose = poseOf(body, {resolveTime(place.time, place.date, place.at.longitudeDeg, place.body)});
    const glm::dvec3 up = pose.axes * upAt(geodeticFromLocation(place.at));
    const double sunDeg = degreesFromRadians(std::asin(glm::dot(up, glm::normalize(UniversePosition() - pose.origin))));
    EXPECT_GT(sunDeg, 5) << place.address;
  }
}

TEST(Places, TheEarthHasJustRisenAtEarthrise) {
  const Place place = findPlace("earthrise");
  const Instant instant{resolveTime(place.time, place.date, place.at.longitudeDeg, place.body)};
  const UniversePose moon = poseOf(kMoon, instant);
  const glm::dvec3 up = moon.axes * upAt(geodeticFromLocation(place.at));
  const double radiusM = bodyOf(kMoon).ellipsoid.radiiM.x;
  const glm::dvec3 earthM = poseOf(kEarth, instant).origin - moon.origin - up * (radiusM + place.at.heightM);
  const double aboveLimbDeg = degreesFromRadians(std::asin(glm::dot(up, glm::normalize(earthM))) +
                                                 std::acos(radiusM / (radiusM + place.at.heightM)));
  EXPECT_GT(aboveLimbDeg, 1);
  EXPECT_LT(aboveLimbDeg, 0.4 * place.verticalFovDeg);
}

}  // namespace
}  // namespace farside
