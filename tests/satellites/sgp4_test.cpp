#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/units.h"
#include "cosmos/satellite_fleet.h"
#include "io/files.h"
#include "support/fixtures.h"

namespace farside::test {
namespace {

constexpr double kYearS = 365.25 * kSecondsPerDay;

/// The theory alone, with no regard to the satellite's life.
std::optional<SatelliteState> theory(const SatelliteElements& elements, double minutes) {
  sgp4::Batch batch(sgp4::regimeOf(elements));
  sgp4::setLane(batch, 0, elements);
  sgp4::States states;
  sgp4::propagate(batch, {{minutes}}, 0, 1, states);
  if (states.isValid[0] == 0) return std::nullopt;
  const auto vector = [](const auto& v) { return glm::dvec3(v[0][0], v[1][0], v[2][0]); };
  return SatelliteState{vector(states.positionM), vector(states.velocityMPerS)};
}

/// Low, eccentric, half-day and synchronous orbits, some of them in heavy drag of either sign.
std::vector<SatelliteElements> randomOrbits(std::uint32_t count) {
  Random random(7);
  std::vector<SatelliteElements> all;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::array<glm::dvec2, 4> shapes{{{random.between(14, 16.3), random.between(0, 0.005)},
                                            {random.between(2.3, 6), random.between(0.2, 0.49)},
                                            {random.between(1.99, 2.02), random.between(0.55, 0.74)},
                                            {random.between(0.99, 1.01), random.between(0, 0.01)}}};
    all.push_back({.number = i,
                   .epoch = {random.between(8e8, 8.01e8)},
                   .revolutionsPerDay = shapes[i % 4].x,
                   .eccentricity = shapes[i % 4].y,
                   .inclinationDeg = i % 5 == 0 ? 0 : random.between(0, 120),
                   .nodeDeg = random.between(0, 360),
                   .perigeeDeg = random.between(0, 360),
                   .meanAnomalyDeg = random.between(0, 360),
                   .dragPerEarthRadius = random.between(-1e-3, 3e-3)});
  }
  return all;
}

TEST(Sgp4, MatchesValladosVerificationToACentimetre) {
  const auto folder = sharedFile("data/satellites/sgp4_verification");
  SKIP_WITHOUT(folder);
  const auto records = readCatalogue(*readFile(folder / "SGP4-VER.TLE"), TleChecksums::Ignore).records;
  ASSERT_EQ(records.size(), 33);
  std::ifstream expected(folder / "tcppver.out");
  std::size_t begun = 0;
  int compared = 0;
  double worstM = 0;
  for (std::string line; std::getline(expected, line);) {
    if (line.contains("xx")) {
      ASSERT_EQ(std::stoul(line), records.at(begun++).number);
      continue;
    }
    double minutes = 0;
    glm::dvec3 km{0};
    glm::dvec3 kmPerS{0};
    std::istringstream(line) >> minutes >> km.x >> km.y >> km.z >> kmPerS.x >> kmPerS.y >> kmPerS.z;
    const SatelliteElements& elements = records.at(begun - 1);
    SCOPED_TRACE(std::to_string(elements.number) + " at " + std::to_string(minutes));
    const auto state = theory(elements, minutes);
    // This one fails at its epoch, and the file repeats the row before.
    ASSERT_EQ(state.has_value(), elements.number != 33334);
    if (!state) continue;
    worstM = std::max(worstM, glm::distance(state->positionM, km * 1e3));
    EXPECT_LT(glm::distance(state->positionM, km * 1e3), 0.01);
    EXPECT_LT(glm::distance(state->velocityMPerS, kmPerS * 1e3), 1e-5);
    ++compared;
  }
  EXPECT_GT(compared, 600);
  RecordProperty("worst_mm", std::to_string(worstM * 1e3));

  // The file stops early where the theory fails, and these are the next steps.
  for (const auto& [number, minutes] : std::map<std::uint32_t, double>{
           {22312, 494.2028672}, {28350, 1560}, {28872, 55}, {29141, 440}, {33333, 25}, {20413, 1844345}}) {
    EXPECT_FALSE(theory(*std::ranges::find(records, number, &SatelliteElements::number), minutes)) << number;
  }
}

TEST(Sgp4, MatchesTheReferenceOnARealCatalogue) {
  const auto file = sharedFile("checks/cases/satellites.json");
  SKIP_WITHOUT(file);
  JobPool pool(1);
  const auto cases = nlohmann::json::parse(std::ifstream(file));
  ASSERT_GT(cases.size(), 5);
  for (const auto& each : cases) {
    SatelliteLayer layer(pool, "");
    layer.add("", *readFile(sharedFile(each["source"].get<std::string>())));
    const SatelliteFix fix =
        **layer.find(each["name"].get<std::string>(), *parseInstant(each["time"].get<std::string>()));
    const auto expectedM = each["teme_m"].get<std::array<double, 3>>();
    EXPECT_LT(glm::distance(fix.state.positionM, {expectedM[0], expectedM[1], expectedM[2]}), 0.02) << fix.name;
  }
}

TEST(Sgp4, ASunSynchronousOrbitTurnsWithTheYear) {
  // 786 km and 98.57°, as Sentinel-2 flies.
  const SatelliteElements elements{.revolutionsPerDay = 14.30818, .eccentricity = 1e-4, .inclinationDeg = 98.57};
  const SatelliteState state = *theory(elements, kYearS / 4 / 60);
  const glm::dvec3 pole = glm::cross(state.positionM, state.velocityMPerS);
  EXPECT_NEAR(degreesFromRadians(std::atan2(pole.x, -pole.y)), 90, 0.3);
}

TEST(Sgp4, VelocityIsTheRateOfPosition) {
  for (const SatelliteElements& elements : randomOrbits(60)) {
    const glm::dvec3 stepM = theory(elements, 100.01)->positionM - theory(elements, 99.99)->positionM;
    EXPECT_LT(glm::distance(stepM / 1.2, theory(elements, 100)->velocityMPerS), 5) << elements.number;
  }
}

TEST(Fleet, GivesTheSameBitsAloneOrAmongOthersAndInAnyOrder) {
  const SatelliteFleet fleet(randomOrbits(150));
  std::vector<std::optional<SatelliteState>> states(150);
  int compared = 0;
  for (const Instant instant : {Instant{8.1e8}, Instant{7.99e8}, Instant{8.005e8}}) {
    fleet.propagateAll(instant, states);
    for (std::size_t i = 0; i < states.size(); ++i) {
      const SatelliteFleet alone({fleet.elements()[i]});
      for (const auto& other : {alone.stateOf(0, instant), fleet.stateOf(i, instant),
                                fleet.trackOf(i, std::array{Instant{8.2e8}, instant})[1]}) {
        ASSERT_EQ(other.has_value(), states[i].has_value());
        if (!other) continue;
        EXPECT_EQ(other->positionM, states[i]->positionM);
        EXPECT_EQ(other->velocityMPerS, states[i]->velocityMPerS);
        ++compared;
      }
    }
  }
  EXPECT_GT(compared, 1000);
}

TEST(Fleet, OverCenturiesASatelliteKeepsASaneOrbitOrIsGoneForGood) {
  const SatelliteFleet fleet(randomOrbits(80));
  std::vector<std::optional<SatelliteState>> states(80);
  for (const double direction : {-1, 1}) {
    std::vector<bool> isGone(states.size());
    for (int step = 0; step < 60; ++step) {
      fleet.propagateAll({8.005e8 + direction * 1e6 * std::pow(1.2, step)}, states);
      for (std::size_t i = 0; i < states.size(); ++i) {
        EXPECT_FALSE(isGone[i] && states[i]) << i << " came back at step " << step;
        isGone[i] = !states[i];
        if (isGone[i]) continue;
        const double radiusM = glm::length(states[i]->positionM);
        const double aM = 1 / (2 / radiusM - std::pow(glm::length(states[i]->velocityMPerS), 2) / sgp4::kGmM3PerS2);
        const double meanMotion = fleet.elements()[i].revolutionsPerDay * 2 * kPi / kSecondsPerDay;
        EXPECT_GT(radiusM, sgp4::kEarthRadiusM + 40e3);
        EXPECT_NEAR(aM / std::cbrt(sgp4::kGmM3PerS2 / meanMotion / meanMotion), 0.9, 0.65) << i;
      }
    }
    for (std::size_t i = 0; i < states.size(); i += 4) {
      EXPECT_TRUE(isGone[i]) << "low orbits decay";
      EXPECT_FALSE(isGone[i + 3]) << "synchronous ones do not";
    }
  }
}

TEST(Fleet, DoesNotBringBackWhatTheTheoryWould) {
  const SatelliteElements elements{
      .revolutionsPerDay = 15.5, .eccentricity = 1e-6, .inclinationDeg = 51, .dragPerEarthRadius = 1e-3};
  const SatelliteFleet fleet({elements});
  const double lastS = fleet.life(0).last.utcS;
  EXPECT_NEAR(glm::length(fleet.stateOf(0, {lastS})->positionM) - sgp4::kEarthRadiusM, 80e3, 30e3);
  int revived = 0;
  for (int i = 1; i < 100; ++i) {
    const double laterS = lastS * (1 + 0.05 * i);
    revived += i > 10 && theory(elements, laterS / 60) ? 1 : 0;
    EXPECT_FALSE(fleet.stateOf(0, {laterS}));
  }
  EXPECT_GT(revived, 0);
}

TEST(Fleet, OneThatStartsOnItsLastOrbitFliesUntilPerigee) {
  const SatelliteFleet fleet({{.revolutionsPerDay = 16, .eccentricity = 0.05, .meanAnomalyDeg = 180}});
  for (int minute = -200; minute <= 200; minute += 10) {
    if (std::abs(minute) != 40) {
      EXPECT_EQ(fleet.stateOf(0, {60.0 * minute}).has_value(), std::abs(minute) < 40) << minute;
    }
  }
}

TEST(Fleet, NothingFliesBeforeTheYearOfItsLaunch) {
  const SatelliteFleet fleet(
      {{.designator = "2019-034A", .epoch = *parseDate("2026-01-01"), .revolutionsPerDay = 1.0027}});
  EXPECT_TRUE(fleet.stateOf(0, *parseDate("2019-01-01")));
  EXPECT_FALSE(fleet.stateOf(0, *parseDate("2018-12-31")));
}

}  // namespace
}  // namespace farside::test
