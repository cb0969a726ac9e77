#include <gtest/gtest.h>

#include <array>
#include <fstream>
#include <nlohmann/json.hpp>

#include "bodies/sky_geometry.h"
#include "support/fixtures.h"

namespace farside::test {
namespace {

constexpr double kLightMS = 299'792'458;

/// From the body's parent, at midnight UTC.
struct Sighting {
  const char* name;
  const char* date;
  glm::dvec3 offset;

  glm::dvec3 foundKm() const { return fromParentM(idOf(name), midnightOf(date)) / 1000.0; }
};

TEST(Ephemeris, MatchesDe421) {
  const Sighting sightingsKm[] = {
      {"earth", "1910-04-20", {-129784887, -69566104, -30180032}},
      {"moon", "1910-04-20", {-373902.6, 109300.4, 86275.3}},
      {"mercury", "1910-04-20", {-8907836, 40035856, 22305733}},
      {"venus", "1910-04-20", {-34871942, -94587678, -40316048}},
      {"mars", "1910-04-20", {-97995332, 200939610, 94827821}},
      {"jupiter", "1910-04-20", {-796577176, -168118570, -52636807}},
      {"saturn", "1910-04-20", {1230839482, 614569951, 200860830}},
      {"uranus", "1910-04-20", {1172873353, -2463039723, -1095424609}},
      {"neptune", "1910-04-20", {-1519092213, 3888978442, 1629585813}},
      {"pluto", "1910-04-20", {296996620, 6498485015, 1937908352}},
      {"earth", "2049-09-01", {140321769, -51160532, -22175173}},
      {"moon", "2049-09-01", {-371525.2, -104406.1, -71674.5}},
      {"mercury", "2049-09-01", {39709588, -41994961, -26548280}},
      {"venus", "2049-09-01", {9660053, 98045203, 43514326}},
      {"mars", "2049-09-01", {-201298406, 130586404, 65315740}},
      {"jupiter", "2049-09-01", {-228401566, 681094915, 297470119}},
      {"saturn", "2049-09-01", {627654973, -1245316949, -541519275}},
      {"uranus", "2049-09-01", {-2648742222, 611295661, 305162921}},
      {"neptune", "2049-09-01", {2649474598, 3343618259, 1302604571}},
      {"pluto", "2049-09-01", {5577538266, -1568477226, -2169913696}},
  };
  for (const Sighting& sighting : sightingsKm) {
    const double arcseconds = sighting.name == std::string_view("pluto") ? 60 : 3;
    EXPECT_LT(glm::distance(sighting.foundKm(), sighting.offset) / glm::length(sighting.offset),
              radiansFromDegrees(arcseconds * kArcsecondDeg))
        << sighting.name << " " << sighting.date;
  }
}

TEST(Ephemeris, MatchesAstronomyEngineForTheGalileanMoons) {
  const Sighting sightingsKm[] = {
      {"io", "2021-06-01", {284229, 277385, 137159}},          {"europa", "2021-06-01", {554752, 344415, 178916}},
      {"ganymede", "2021-06-01", {519245, -844961, -397273}},  {"callisto", "2021-06-01", {1365422, -1168711, -531076}},
      {"io", "2029-11-15", {180704, 344581, 167130}},          {"europa", "2029-11-15", {634282, -204300, -84601}},
      {"ganymede", "2029-11-15", {-926811, -478845, -245064}}, {"callisto", "2029-11-15", {1841937, -300498, -114637}},
  };
  for (const Sighting& sighting : sightingsKm) {
    EXPECT_LT(degreesBetween(sighting.foundKm(), sighting.offset), 0.05) << sighting.name;
    EXPECT_NEAR(glm::length(sighting.foundKm()) / glm::length(sighting.offset), 1, 1.5e-3) << sighting.name;
  }
}

TEST(Ephemeris, MatchesPyEphemForTheOtherMajorMoons) {
  const Sighting directions[] = {
      {"phobos", "2027-03-20", {0.3064, -0.7794, -0.5465}},   {"deimos", "2027-03-20", {0.8184, 0.5625, -0.1175}},
      {"mimas", "2027-03-20", {-0.9562, 0.2792, 0.0884}},     {"enceladus", "2027-03-20", {0.4385, -0.8983, 0.0283}},
      {"tethys", "2027-03-20", {0.9957, 0.0517, -0.0768}},    {"dione", "2027-03-20", {-0.9963, 0.0159, 0.0847}},
      {"rhea", "2027-03-20", {-0.1372, -0.9865, 0.0889}},     {"titan", "2027-03-20", {-0.1917, -0.9780, 0.0825}},
      {"hyperion", "2027-03-20", {-0.1566, 0.9867, -0.0429}}, {"iapetus", "2027-03-20", {0.7629, -0.5912, -0.2615}},
      {"miranda", "2027-03-20", {-0.5217, 0.3809, -0.7633}},  {"ariel", "2027-03-20", {-0.2566, -0.2012, 0.9453}},
      {"umbriel", "2027-03-20", {-0.7377, -0.0235, 0.6748}},  {"titania", "2027-03-20", {0.9631, -0.2483, 0.1041}},
      {"oberon", "2027-03-20", {-0.0655, -0.2504, 0.9659}},
  };
  for (const Sighting& sighting : directions) {
    const bool isRough = factsOf(sighting.name).parent == idOf("uranus") || idOf(sighting.name) == idOf("hyperion");
    EXPECT_LT(degreesBetween(sighting.foundKm(), sighting.offset), isRough ? 1.8 : 0.5) << sighting.name;
  }
}

// No element was fitted to this.
TEST(Ephemeris, MatchesJplsMar099ForPhobos) {
  const glm::dvec3 foundM = fromParentM(idOf("phobos"), at("2025-09-28T11:58:51Z"));
  EXPECT_LT(glm::distance(foundM, kMetresPerAu * glm::dvec3(-3.829109e-5, 3.065637e-5, 3.833086e-5)), 15e3);
}

TEST(Ephemeris, BringsHalleyBackIn2061) {
  EXPECT_NEAR(glm::length(fromParentM(idOf("halley"), midnightOf("1986-02-09"))) / kMetresPerAu, 0.587, 0.005);
  EXPECT_NEAR(glm::length(fromParentM(idOf("halley"), midnightOf("2023-12-09"))) / kMetresPerAu, 35.14, 0.1);
  EXPECT_NEAR(glm::length(fromParentM(idOf("halley"), midnightOf("2061-07-28"))) / kMetresPerAu, 0.593, 0.01);
}

TEST(Ephemeris, BringsAsteroidsByTheEarthOnTheirDays) {
  const auto distanceAu = [](const char* name, const char* date) {
    return glm::length(offsetM(idOf(name), kEarth, midnightOf(date))) / kMetresPerAu;
  };
  EXPECT_NEAR(distanceAu("didymos", "2022-10-04"), 0.0712, 0.003);
  EXPECT_NEAR(distanceAu("eros", "2025-11-30"), 0.398, 0.003);
  EXPECT_LT(distanceAu("apophis", "2029-04-14"), 0.005);
}

/// How far inside the Moon's limb the Sun's is, from Dallas. `lightTimes` is 1 to allow for the light's journey.
double totalityMarginDeg(Instant instant, double lightTimes) {
  const glm::dvec3 eyeM = poseOf(kEarth, instant).axes *
                          kWgs84.toCartesian({radiansFromDegrees(32.7767), radiansFromDegrees(-96.797), 130});
  const auto seenM = [&](BodyId body) {
    const double delayS = lightTimes * glm::length(offsetM(body, kEarth, instant)) / kLightMS;
    return offsetM(body, kEarth, {instant.utcS - delayS}) - eyeM;
  };
  const auto radiusDeg = [&](BodyId body) {
    return degreesFromRadians(std::asin(bodyOf(body).ellipsoid.radiiM.x / glm::length(seenM(body))));
  };
  return radiusDeg(kMoon) - radiusDeg(kSun) - degreesBetween(seenM(kMoon), seenM(kSun));
}

// Totality was from 18:40:43 to 18:44:35.
TEST(Eclipses, AreTotalAtDallasIn2024) {
  EXPECT_GT(totalityMarginDeg(at("2024-04-08T18:42:40Z"), 0), 0);
  EXPECT_LT(totalityMarginDeg(at("2024-04-08T18:40:38Z"), 1), 0);
  EXPECT_GT(totalityMarginDeg(at("2024-04-08T18:40:48Z"), 1), 0);
  EXPECT_GT(totalityMarginDeg(at("2024-04-08T18:44:30Z"), 1), 0);
  EXPECT_LT(totalityMarginDeg(at("2024-04-08T18:44:40Z"), 1), 0);
}

bool isShadowSeenOnJupiter(const char* moon, Instant seen) {
  const BodyId jupiter = idOf("jupiter");
  const Instant instant{seen.utcS - glm::length(offsetM(jupiter, kEarth, seen)) / kLightMS};
  const glm::dvec3 radiiM = bodyOf(jupiter).ellipsoid.radiiM;
  const glm::dvec3 from = localOffsetM(idOf(moon), jupiter, instant) / radiiM;
  const glm::dvec3 sunward = glm::normalize(localOffsetM(kSun, jupiter, instant) / radiiM - from);
  return glm::dot(from, sunward) > 0 && glm::length(glm::cross(from, sunward)) < 1;
}

// Three shadows were seen at once from 06:28, when Europa's came, to 06:53, when Io's left.
TEST(Eclipses, PutThreeShadowsOnJupiterIn2015) {
  EXPECT_FALSE(isShadowSeenOnJupiter("europa", at("2015-01-24T06:26:00Z")));
  for (const char* moon : {"io", "europa", "callisto"}) {
    EXPECT_TRUE(isShadowSeenOnJupiter(moon, at("2015-01-24T06:30:00Z"))) << moon;
    EXPECT_TRUE(isShadowSeenOnJupiter(moon, at("2015-01-24T06:51:00Z"))) << moon;
  }
  EXPECT_FALSE(isShadowSeenOnJupiter("io", at("2015-01-24T06:55:00Z")));
}

// These are themselves up to 20 arcseconds from DE421.
TEST(Ephemeris, MatchesTheSharedCases) {
  const auto path = sharedFile("checks/cases/ephemeris.json");
  SKIP_WITHOUT(path);
  const nlohmann::json cases = nlohmann::json::parse(std::ifstream(path));
  ASSERT_FALSE(cases.empty());
  for (const nlohmann::json& sighting : cases) {
    SCOPED_TRACE(sighting.dump());
    const auto vectorOf = [&](const char* key) {
      const auto parts = sighting.at(key).get<std::array<double, 3>>();
      return glm::dvec3(parts[0], parts[1], parts[2]);
    };
    const BodyId body = idOf(sighting.at("name").get<std::string>());
    const Instant instant = at(sighting.at("time").get<std::string>());
    if (sighting.contains("icrf_m")) {
      EXPECT_LT(glm::distance(offsetM(body, kEarth, instant), vectorOf("icrf_m")) / glm::length(vectorOf("icrf_m")),
                radiansFromDegrees(30 * kArcsecondDeg));
      continue;
    }
    const Geodetic place{radiansFromDegrees(vectorOf("at").x), radiansFromDegrees(vectorOf("at").y), vectorOf("at").z};
    const glm::dvec3 enuM =
        transformPoint(inverseRigid(kWgs84.bodyFromEnu(place)), localOffsetM(body, kEarth, instant));
    const double azimuthRad = radiansFromDegrees(sighting.at("azimuth_deg").get<double>());
    const double altitudeRad = radiansFromDegrees(sighting.at("altitude_deg").get<double>());
    EXPECT_LT(degreesBetween(enuM, {std::sin(azimuthRad), std::cos(azimuthRad), std::tan(altitudeRad)}),
              30 * kArcsecondDeg);
  }
}

}  // namespace
}  // namespace farside::test
