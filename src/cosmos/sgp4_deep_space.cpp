#include <cmath>
#include <span>

#include "core/units.h"
#include "cosmos/sgp4_batch.h"
#include "space/vectors.h"

namespace farside::sgp4 {
namespace {

constexpr double kCosObliquity = 0.91744867;
constexpr double kSinObliquity = 0.39785416;
/// Within 3° of the equator the node's drift is left out, since it divides by sin i.
constexpr double kNearlyEquatorial = 5.2359877e-2;

using PerElement = std::array<double, PerturbedCount>;

/// An angle as its cosine and sine.
glm::dvec2 turnOf(double angle) { return {std::cos(angle), std::sin(angle)}; }
glm::dvec3 aboutZ(glm::dvec2 turn, glm::dvec3 v) {
  return {turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y, v.z};
}
glm::dvec3 aboutX(glm::dvec2 turn, glm::dvec3 v) {
  return {v.x, turn.x * v.y - turn.y * v.z, turn.y * v.y + turn.x * v.z};
}

/// On the equator of date.
struct PerturberOrbit {
  double node;
  glm::dvec2 inclination;
  glm::dvec2 perigee;
  double meanAnomaly;
};

std::array<PerturberOrbit, 2> sunAndMoonAt(Instant epoch) {
  const double daysFrom1900 = epoch.utcS / kSecondsPerDay + 36'525;
  const double eclipticNode = 4.5236020 - 9.2422029e-4 * daysFrom1900;
  const double perigeeLongitude = 5.8351514 + 0.0019443680 * daysFrom1900;
  const glm::dvec2 onEcliptic = turnOf(eclipticNode);
  const double cosInclination = 0.91375164 - 0.03568096 * onEcliptic.x;
  const double sinInclination = std::sqrt(1 - cosInclination * cosInclination);
  const double node = std::asin(0.089683511 * onEcliptic.y / sinInclination);
  const double betweenNodes = std::atan2(kSinObliquity * onEcliptic.y / sinInclination,
                                         std::cos(node) * onEcliptic.x + kCosObliquity * std::sin(node) * onEcliptic.y);
  return {{{0,
            {kCosObliquity, kSinObliquity},
            {0.1945905, -0.98088458},
            std::fmod(6.2565837 + 0.017201977 * daysFrom1900, 2 * kPi)},
           {node,
            {cosInclination, sinInclination},
            turnOf(perigeeLongitude - eclipticNode + betweenNodes),
            std::fmod(4.7199672 + 0.22997150 * daysFrom1900 - perigeeLongitude, 2 * kPi)}}};
}

/// The tide on each element, averaged over the satellite's orbit, from a perturber in direction `u`, whose x is towards
/// the satellite's node and whose z is along its pole. Each is a constant plus a quadratic form in `u`; the report's
/// Z coefficients are these forms on the axes of the perturber's orbit.
PerElement tideFrom(glm::dvec3 u, double e, glm::dvec2 perigee) {
  const double e2 = e * e;
  const double beta = std::sqrt(1 - e2);
  const double along = u.x * perigee.x + u.y * perigee.y;
  const double across = u.y * perigee.x - u.x * perigee.y;
  const double stretch = 12 * along * along - 3 * across * across;
  PerElement tide{};
  tide[Eccentricity] = -15 * e * beta * along * across;
  tide[Inclination] = 3 * u.z * (u.x + e2 * (4 * along * perigee.x + across * perigee.y)) / beta;
  tide[Anomaly] = 7 + 3 * e2 - 6 * (u.x * u.x + u.y * u.y) - (1 + e2) * stretch;
  tide[PerigeeAlongOrbit] = beta * (stretch - 3);
  tide[NodeAcrossOrbit] = 3 * u.z * (u.y + e2 * (4 * along * perigee.y - across * perigee.x)) / beta;
  return tide;
}

/// Sets the periodic terms of the Sun and Moon, and returns the rates of their secular ones.
PerElement setPeriodics(const EarthTerms& earth, DeepSpaceTerms& deep, std::size_t lane, Instant epoch) {
  const std::array<PerturberOrbit, 2> orbits = sunAndMoonAt(epoch);
  const auto tide = [&, perigee = turnOf(earth.perigee[lane])](glm::dvec3 u) {
    return tideFrom(u, earth.eccentricity[lane], perigee);
  };
  PerElement rates{};
  for (std::size_t body = 0; body < kPerturbers.size(); ++body) {
    const PerturberOrbit& orbit = orbits[body];
    const auto direction = [&](glm::dvec3 inItsOrbit) {
      return aboutX(
          {earth.cosInclination[lane], -earth.sinInclination[lane]},
          aboutZ(turnOf(orbit.node - earth.node[lane]), aboutX(orbit.inclination, aboutZ(orbit.perigee, inItsOrbit))));
    };
    const PerElement constant = tide({0, 0, 0});
    const PerElement atPerigee = tide(direction({1, 0, 0}));
    const PerElement atQuarter = tide(direction({0, 1, 0}));
    const PerElement atBoth = tide(direction({1, 1, 0}));
    const double strength = kPerturbers[body].strength / earth.meanMotion[lane];

    deep.periodics[body].meanAnomaly[lane] = orbit.meanAnomaly;
    for (std::size_t i = 0; i < PerturbedCount; ++i) {
      std::array<Lanes, 3>& amplitudes = deep.periodics[body].amplitudes[i];
      amplitudes[0][lane] = strength * (atPerigee[i] + atQuarter[i] - atBoth[i] - constant[i]) / 2;
      amplitudes[1][lane] = strength * (atPerigee[i] - atQuarter[i]) / 2;
      amplitudes[2][lane] = strength * 6 * kPerturbers[body].eccentricity * constant[i];
      rates[i] += strength * kPerturbers[body].meanMotion * (atPerigee[i] + atQuarter[i]);
    }
  }
  return rates;
}

/// Each is a harmonic's strength times Kaula's functions of inclination and eccentricity, in the order of
/// `kSynchronousHarmonics`, and in units of 3 n² / a².
std::array<double, 10> synchronousAmplitudes(double a, double e, double c, double s) {
  const double e2 = e * e;
  return {2.1460748e-6 / a * (0.9375 * s * s * (1 + 3 * c) - 0.75 * (1 + c)) * (1 + 2 * e2),
          2 * 1.7891679e-6 * 0.75 * (1 + c) * (1 + c) * (1 + e2 * (0.8125 * e2 - 2.5)),
          3 * 2.2123015e-7 / a * 1.875 * std::pow(1 + c, 3) * (1 + e2 * (6.60937 * e2 - 6))};
}

/// Likewise for `kHalfDayHarmonics`. The functions of eccentricity are the report's piecewise fits.
std::array<double, 10> halfDayAmplitudes(double a, double e, double c, double s) {
  const auto fit = [e](double k0, double k1, double k2, double k3) { return k0 + e * (k1 + e * (k2 + e * k3)); };
  const bool isLow = e <= 0.65;
  const double g201 = -0.306 - 0.44 * (e - 0.64);
  const double g211 = isLow ? fit(3.616, -13.247, 16.29, 0) : fit(-72.099, 331.819, -508.738, 266.724);
  const double g310 = isLow ? fit(-19.302, 117.39, -228.419, 156.591) : fit(-346.844, 1582.851, -2415.925, 1246.113);
  const double g322 =
      isLow ? fit(-18.9068, 109.7927, -214.6334, 146.5816) : fit(-342.585, 1554.908, -2366.899, 1215.972);
  const double g410 = isLow ? fit(-41.122, 242.694, -471.094, 313.953) : fit(-1052.797, 4758.686, -7193.992, 3651.957);
  const double g422 = isLow ? fit(-146.407, 841.88, -1629.014, 1083.435) : fit(-3581.69, 16178.11, -24462.77, 12422.52);
  const double g520 = isLow        ? fit(-532.114, 3017.977, -5740.032, 3708.276)
                      : e <= 0.715 ? fit(1464.74, -4664.75, 3763.64, 0)
                                   : fit(-5149.66, 29936.92, -54087.36, 31324.56);
  const double g521 =
      e < 0.7 ? fit(-822.71072, 4568.6173, -8491.4146, 5337.524) : fit(-51752.104, 218913.95, -309468.16, 146349.42);
  const double g532 =
      e < 0.7 ? fit(-853.666, 4690.25, -8624.77, 5341.4) : fit(-40023.88, 170470.89, -242699.48, 115605.82);
  const double g533 =
      e < 0.7 ? fit(-919.2277, 4988.61, -9064.77, 5542.21) : fit(-37995.78, 161616.52, -229838.2, 109377.94);

  const double c2 = c * c;
  const double s2 = s * s;
  const double k22 = 1.7891679e-6;
  const double k32 = 3.7393792e-7 / a;
  const double k44 = 2 * 7.3636953e-9 / (a * a);
  const double k52 = 1.1428639e-7 / (a * a * a);
  const double k54 = 2 * 2.1765803e-9 / (a * a * a);
  return {k22 * g201 * 0.75 * (1 + c) * (1 + c),
          k22 * g211 * 1.5 * s2,
          k32 * g310 * 1.875 * s * (1 - 2 * c - 3 * c2),
          k32 * g322 * -1.875 * s * (1 + 2 * c - 3 * c2),
          k44 * g410 * 26.25 * s2 * (1 + c) * (1 + c),
          k44 * g422 * 39.375 * s2 * s2,
          k52 * g520 * 9.84375 * s * (s2 * (1 - 2 * c - 5 * c2) + 0.33333333 * (4 * c + 6 * c2 - 2)),
          k52 * g532 * s * (4.92187512 * s2 * (10 * c2 - 4 * c - 2) + 6.56250012 * (1 + 2 * c - 3 * c2)),
          k54 * g521 * 29.53125 * s * (2 - 8 * c + c2 * (10 * c2 + 8 * c - 12)),
          k54 * g533 * 29.53125 * s * (c2 * (12 + 8 * c - 10 * c2) - 2 - 8 * c)};
}

/// Greenwich mean sidereal time by the IAU's formula of 1982, which is part of the theory.
double siderealTimeAt(Instant instant) {
  const double centuries = instant.utcS / (36'525 * kSecondsPerDay);
  const double seconds =
      67'310.54841 + instant.utcS + centuries * (8'640'184.812866 + centuries * (0.093104 - centuries * 6.2e-6));
  return std::fmod(seconds, kSecondsPerDay) * 2 * kPi / kSecondsPerDay;
}

void setResonance(const EarthTerms& earth, DeepSpaceTerms& deep, std::size_t lane, Instant epoch, bool isSynchronous) {
  const double n = earth.meanMotion[lane];
  const double a = earth.semiMajorAxis[lane];
  const auto amplitudes = (isSynchronous ? synchronousAmplitudes : halfDayAmplitudes)(
      a, earth.eccentricity[lane], earth.cosInclination[lane], earth.sinInclination[lane]);
  const auto harmonics = isSynchronous ? std::span<const Harmonic>(kSynchronousHarmonics) : kHalfDayHarmonics;
  for (std::size_t i = 0; i < harmonics.size(); ++i) {
    const glm::dvec2 phasor = 3 * n * n / (a * a) * amplitudes[i] * turnOf(-harmonics[i].phase);
    deep.harmonics[i][0][lane] = phasor.x;
    deep.harmonics[i][1][lane] = phasor.y;
  }

  const auto longitudeOf = [&](double anomaly, double perigee, double nodeFromGreenwich) {
    return anomaly + nodeFromGreenwich + (isSynchronous ? perigee : nodeFromGreenwich);
  };
  deep.siderealTime[lane] = siderealTimeAt(epoch);
  deep.longitude[lane] =
      longitudeOf(earth.anomaly[lane], earth.perigee[lane], earth.node[lane] - deep.siderealTime[lane]);
  deep.longitudeRateLessMeanMotion[lane] =
      longitudeOf(earth.anomalyRate[lane], earth.perigeeRate[lane], earth.nodeRate[lane] - kEarthSpin) - n;
}

}  // namespace

void setDeepSpaceLane(Batch& batch, std::size_t lane, Instant epoch) {
  EarthTerms& earth = batch.earth;
  DeepSpaceTerms& deep = *batch.deep;
  const PerElement rates = setPeriodics(earth, deep, lane, epoch);
  const bool isEquatorial = std::abs(earth.inclination[lane] - kPi / 2) > kPi / 2 - kNearlyEquatorial;
  const double nodeRate = isEquatorial ? 0 : rates[NodeAcrossOrbit] / earth.sinInclination[lane];
  deep.eccentricityRate[lane] = rates[Eccentricity];
  deep.inclinationRate[lane] = rates[Inclination];
  deep.zonalPerigeeRate[lane] = earth.perigeeRate[lane];
  earth.anomalyRate[lane] += rates[Anomaly];
  earth.perigeeRate[lane] += rates[PerigeeAlongOrbit] - earth.cosInclination[lane] * nodeRate;
  earth.nodeRate[lane] += nodeRate;
  if (batch.regime != Regime::DeepSpace) setResonance(earth, deep, lane, epoch, batch.regime == Regime::Synchronous);
}

}  // namespace farside::sgp4
