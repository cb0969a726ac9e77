#pragma once

#include <cmath>

namespace farside {

inline constexpr double kUncompressedM = 2e6;

/// What to multiply a far body's radius and its offset from the eye by. That keeps every angle, and keeps squares of
/// distances within a float. It is keyed on the distance to the surface, so it is exactly 1 on arrival.
inline double compression(double distanceM, double radiusM) {
  const double beyondM = distanceM - radiusM - kUncompressedM;
  if (beyondM <= 0) return 1;
  return (radiusM + kUncompressedM * (1 + std::log1p(beyondM / kUncompressedM))) / distanceM;
}

}  // namespace farside
