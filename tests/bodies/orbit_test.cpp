#include "cosmos/orbit.h"

#include <gtest/gtest.h>

#include "bodies/sky_geometry.h"
#include "cosmos/solar_system.h"
#include "support/fixtures.h"

namespace farside::test {
namespace {

TEST(Series, MatchesTheSumOfItsTerms) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const TerrestrialTime time({random.between(-3, 3) * kSecondsPerCentury});
    const double t = time.centuries;
    Series series;
    series.add({.power = 1, .amplitude = 5});
    double expected = 5 * t;
    for (int count = 0; count < trial % 23; ++count) {
      const SeriesTerm term{random.below(3), random.between(-1, 1), random.between(0, 360), random.between(-1e5, 1e5),
                            random.between(-1, 1)};
      series.add(term);
      expected += term.amplitude * std::pow(t, term.power) *
                  std::cos(radiansFromDegrees(term.phaseDeg + term.rateDeg * t + term.accelerationDeg * t * t));
    }
    EXPECT_NEAR(series.at(time), expected, 1e-9);
  }
}

TEST(Kepler, SolvesTheEquationAtEveryEccentricity) {
  Random random(2);
  for (int trial = 0; trial < 20'000; ++trial) {
    const double eccentricity = 1 - std::pow(10, random.between(-4, 0));
    const double meanRad = random.between(-kPi, kPi) * std::pow(10, -static_cast<double>(random.below(8)));
    const glm::dvec2 unit = solveKepler(meanRad, eccentricity);
    ASSERT_NEAR(glm::length(unit), 1, 1e-15);
    ASSERT_NEAR(std::atan2(unit.y, unit.x) - eccentricity * unit.y, meanRad, 3e-15) << eccentricity;
  }
}

// A slip in a mass, a distance or a rate breaks the law. Flattened parents and other moons bend it a little.
TEST(Orbits, ObeyKeplersThirdLaw) {
  constexpr double kGravity = 6.6743e-11;
  for (BodyId id = 0; id < solarBodies().size(); ++id) {
    const auto* orbit = std::get_if<KeplerOrbit>(&solarSystem().motions[id].orbit);
    if (!orbit) continue;
    const Body& body = bodyOf(id);
    const Motion& parent = solarSystem().motions[*body.parent];
    const double massKg = bodyOf(*body.parent).massKg + (parent.partner ? bodyOf(*parent.partner) : body).massKg;
    const double periodS = 2 * kPi * std::sqrt(std::pow(orbit->semiMajorAxisM, 3) / (kGravity * massKg));
    EXPECT_NEAR(body.orbitalPeriodS / periodS, 1, body.kind == BodyKind::Moon ? 0.06 : 0.005) << body.address;
  }
}

TEST(Orbits, PutEachPoseWhereItIsAlone) {
  Random random(3);
  std::vector<UniversePose> poses;
  for (const double spanS : {1e9, 1e12}) {
    const Instant instant{random.between(-spanS, spanS)};
    posesAt(instant, poses);
    ASSERT_EQ(poses.size(), solarBodies().size());
    EXPECT_EQ(poses[kSun].origin, UniversePosition());
    for (BodyId id = 0; id < poses.size(); ++id) {
      const UniversePose alone = poseOf(id, instant);
      EXPECT_TRUE(alone.origin == poses[id].origin && alone.axes == poses[id].axes) << bodyOf(id).address;
    }
  }
}

TEST(Orbits, HoldForThirtyThousandYears) {
  const struct {
    const char* name;
    double nearestM, farthestM;
  } bounds[] = {{"moon", 3.5e8, 4.1e8},      {"mercury", 4.5e10, 7.1e10},  {"venus", 1.06e11, 1.1e11},
                {"earth", 1.46e11, 1.53e11}, {"mars", 2.04e11, 2.52e11},   {"jupiter", 7.3e11, 8.3e11},
                {"saturn", 1.3e12, 1.56e12}, {"uranus", 2.68e12, 3.07e12}, {"neptune", 4.42e12, 4.58e12}};
  Random random(4);
  std::vector<UniversePose> poses;
  for (int trial = 0; trial < 200; ++trial) {
    const Instant instant{random.between(-1e12, 1e12)};
    posesAt(instant, poses);
    const auto distanceM = [&](BodyId id) { return glm::length(poses[id].origin - poses[*bodyOf(id).parent].origin); };
    for (const auto& [name, nearestM, farthestM] : bounds) {
      const double nowM = distanceM(idOf(name));
      ASSERT_TRUE(nowM > nearestM && nowM < farthestM) << name << " " << nowM;
    }
    for (BodyId id = kSun + 1; id < poses.size(); ++id) {
      const glm::dmat3& axes = poses[id].axes;
      ASSERT_LT(glm::length(glm::cross(axes[0], axes[1]) - axes[2]), 1e-14) << bodyOf(id).address;
      ASSERT_NEAR(glm::determinant(axes), 1, 1e-14) << bodyOf(id).address;
      ASSERT_GT(distanceM(id), 1.5 * bodyOf(*solarBodies()[id].parent).ellipsoid.radiiM.x) << bodyOf(id).address;
    }
  }
}

TEST(Orbits, SwingPlutoRoundItsBarycentreWithCharon) {
  const BodyId pluto = idOf("pluto");
  const BodyId charon = idOf("charon");
  const double share = bodyOf(charon).massKg / (bodyOf(charon).massKg + bodyOf(pluto).massKg);
  // The bend in a path over half an orbit either way. The Sun alone gives 370 km.
  const auto bendM = [&](double towardsCharon) {
    const auto pointM = [&](double orbits) {
      const Instant instant{8e8 + orbits * bodyOf(charon).orbitalPeriodS};
      return offsetM(pluto, kSun, instant) + towardsCharon * offsetM(charon, pluto, instant);
    };
    return pointM(-0.5) + pointM(0.5) - 2.0 * pointM(0);
  };
  EXPECT_LT(glm::length(bendM(share)), 4e5);
  EXPECT_NEAR(glm::length(bendM(0) - bendM(share)) / 4, 2.126e6, 1e4);
}

TEST(Orbits, KeepJanusAndEpimetheusApart) {
  double nearestM = 1e9;
  for (int day = 0; day < 2922; day += 3) {
    nearestM =
        std::min(nearestM, glm::length(offsetM(idOf("janus"), idOf("epimetheus"), {8e8 + day * kSecondsPerDay})));
  }
  EXPECT_TRUE(nearestM > 5e6 && nearestM < 2e7) << nearestM;
}

}  // namespace
}  // namespace farside::test
