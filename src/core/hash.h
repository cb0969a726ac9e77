#pragma once

#include <cstdint>

namespace farside {

/// Folds `value` into `seed` with the SplitMix64 finaliser (Steele, Lea and Flood 2014). The same on every platform.
constexpr std::uint64_t hashCombine(std::uint64_t seed, std::uint64_t value) {
  std::uint64_t mixed = seed * 0x9e3779b97f4a7c15 + value + 0x9e3779b97f4a7c15;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

/// A hash as a number in [0, 1).
constexpr double unitFromHash(std::uint64_t hash) { return static_cast<double>(hash >> 11) * 0x1p-53; }

}  // namespace farside
