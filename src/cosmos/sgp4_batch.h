#pragma once

#include <array>
#include <cstddef>
#include <memory>

#include "formats/satellite_catalogue.h"

// SGP4 as in Spacetrack Report 3 (Hoots and Roehrich 1980), with the corrections of Vallado, Crawford, Hujsak and Kelso
// 2006 in their improved mode. Its units are Earth radii, minutes and radians, and its symbols are the report's.
namespace farside::sgp4 {

// WGS 72, with which the elements are fitted.
inline constexpr double kEarthRadiusM = 6'378'135;
inline constexpr double kGmM3PerS2 = 398'600.8e9;
inline constexpr double kJ2 = 0.001082616;
inline constexpr double kJ3 = -0.00000253881;
inline constexpr double kJ4 = -0.00000165597;
/// The square root of GM, in the theory's units.
inline constexpr double kRootGm = 0.07436691613317342;
inline constexpr double kEarthSpin = 4.37526908801129966e-3;

/// Past five years the resonance, and the drift of eccentricity and inclination, are held where they are. The one
/// would take ever longer to integrate, and the others are straight lines through slow cycles.
inline constexpr double kDeepSpaceReachMin = 5 * 365 * 1440;
/// Drag may overshoot a circle by this much eccentricity before the theory gives up.
inline constexpr double kLeastEccentricity = -0.001;

/// Several vectors' worth, so that the processor can overlap their long chains of arithmetic.
inline constexpr std::size_t kLanes = 32;

/// One number for each satellite of a batch.
struct alignas(64) Lanes : std::array<double, kLanes> {};

/// Each needs the terms of those before it, except that the two resonances exclude each other.
enum class Regime { NearEarth, DeepSpace, Synchronous, HalfDay };

/// What does not change with time in the effects of the Earth's zonal harmonics and of drag.
struct EarthTerms {
  // At the epoch.
  Lanes meanMotion, semiMajorAxis, eccentricity, inclination, sinInclination, cosInclination;
  Lanes node, perigee, anomaly;
  // Steady drift, with that from the Sun and Moon.
  Lanes nodeRate, perigeeRate, anomalyRate;
  /// C1, D2, D3 and D4: the root of the semi-major axis loses these times t, t², t³ and t⁴ of itself.
  std::array<Lanes, 4> shrinkage;
  /// The anomaly gains these times t² to t⁵.
  std::array<Lanes, 4> anomalyGain;
  Lanes nodeGain, eccentricityLossRate;
  // Drag that varies around the orbit.
  Lanes eta, perigeeLossRate, anomalySwing, anomalySwingAtEpoch, eccentricitySwing, eccentricitySwingAtEpoch;
};

/// The Sun or the Moon.
struct Perturber {
  double meanMotion;
  double eccentricity;
  double strength;
};
inline constexpr std::array<Perturber, 2> kPerturbers{
    {{1.19459e-5, 0.01675, 2.9864797e-6}, {1.5835218e-4, 0.05490, 4.7968065e-7}}};

/// What they perturb. The last two stay finite on the equator: ω + Ω cos i, and Ω sin i.
enum Perturbed : std::size_t { Eccentricity, Inclination, Anomaly, PerigeeAlongOrbit, NodeAcrossOrbit, PerturbedCount };

/// A tesseral harmonic changes the mean motion at a rate of amplitude × sin(perigees ω + longitudes λ - phase).
struct Harmonic {
  int perigees;
  int longitudes;
  double phase;
};
inline constexpr std::array<Harmonic, 3> kSynchronousHarmonics{
    {{0, 1, 0.13130908}, {0, 2, 2 * 2.8843198}, {0, 3, 3 * 0.37448087}}};
inline constexpr std::array<Harmonic, 10> kHalfDayHarmonics{{{2, 1, 5.7686396},
                                                             {0, 1, 5.7686396},
                                                             {1, 1, 0.95240898},
                                                             {-1, 1, 0.95240898},
                                                             {2, 2, 1.8014998},
                                                             {0, 2, 1.8014998},
                                                             {1, 1, 1.0508330},
                                                             {-1, 1, 1.0508330},
                                                             {1, 2, 4.4108898},
                                                             {-1, 2, 4.4108898}}};

struct DeepSpaceTerms {
  Lanes eccentricityRate, inclinationRate;
  struct Periodics {
    /// The perturber's, at the epoch.
    Lanes meanAnomaly;
    /// The amplitudes of cos 2f, sin 2f and sin f, where f is the perturber's true anomaly.
    std::array<std::array<Lanes, 3>, PerturbedCount> amplitudes;
  };
  std::array<Periodics, kPerturbers.size()> periodics;

  // For a resonance, whose longitude λ is M + ω + Ω - θ if synchronous, and else M + 2Ω - 2θ, at sidereal time θ.
  Lanes siderealTime, longitude, longitudeRateLessMeanMotion, zonalPerigeeRate;
  /// Each amplitude, times the cosine and the sine of minus its phase.
  std::array<std::array<Lanes, 2>, kHalfDayHarmonics.size()> harmonics;
};

/// Satellites of one regime, side by side.
struct Batch {
  explicit Batch(Regime kind)
      : regime(kind), deep(kind == Regime::NearEarth ? nullptr : std::make_unique<DeepSpaceTerms>()) {}

  Regime regime;
  EarthTerms earth{};
  std::unique_ptr<DeepSpaceTerms> deep;
};

/// In TEME.
struct States {
  std::array<Lanes, 3> positionM, velocityMPerS;
  /// 1, or 0 where the theory has broken down or the satellite is below the ground.
  Lanes isValid;
};

Regime regimeOf(const SatelliteElements& elements);

/// Puts a satellite of the batch's regime in one of its lanes.
void setLane(Batch& batch, std::size_t lane, const SatelliteElements& elements);
/// The part of `setLane` that follows the Earth's terms.
void setDeepSpaceLane(Batch& batch, std::size_t lane, Instant epoch);

/// Fills at least lanes `first` up to `end`, each at its own time from its epoch. No lane depends on another.
void propagate(const Batch& batch, const Lanes& minutes, std::size_t first, std::size_t end, States& states);

}  // namespace farside::sgp4
