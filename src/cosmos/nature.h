#pragma once

#include <cstdint>

namespace farside {

enum class Liquid : std::uint8_t { None, Water, Hydrocarbon, Magma };

/// The facts, beyond size and mass, that a body's geology follows from.
struct Nature {
  std::uint64_t seed = 0;
  /// It has cloud where others have ground.
  bool isGiant = false;
  /// The mean, at the ground.
  double temperatureK = 0;
  double airKgPerM2 = 0;
  /// How far tides keep its surface new, from 0 to 1.
  double youth = 0;
  /// Of its crust.
  bool isIcy = false;
  Liquid liquid = Liquid::None;
  /// Of the surface, roughly.
  double seaShare = 0;
  /// How lush it is, from 0 to 1.
  double life = 0;
};

/// Of a ball that turns fast and keeps 70% of the light, at a distance from a star of that many Suns' power.
double equilibriumK(double suns, double distanceM);

/// The (a − c) / a of a fluid body, by the Darwin–Radau relation. `inertia` is its C / Ma².
double flatteningOf(double massKg, double equatorialM, double rotationPeriodS, double inertia);

}  // namespace farside
