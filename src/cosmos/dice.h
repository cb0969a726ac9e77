#pragma once

#include <cmath>
#include <string_view>

#include "core/hash.h"
#include "core/units.h"
#include "space/vectors.h"

namespace farside {

/// Seeded draws. Draw in separate statements, or between braces: C++ does not order a call's arguments.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : seed_(seed) {}

  std::uint64_t bits() { return hashCombine(seed_, ++count_); }
  double between(double low, double high) { return std::lerp(low, high, unitFromHash(bits())); }
  /// Even in the logarithm.
  double scaled(double low, double high) { return low * std::pow(high / low, between(0, 1)); }
  /// Both ends included.
  int whole(int low, int high) { return low + static_cast<int>(between(0, high - low + 1)); }
  bool chance(double share) { return between(0, 1) < share; }

  glm::dvec3 direction() {
    const double z = between(-1, 1);
    const double longitude = between(0, 2 * kPi);
    const double across = std::sqrt(1 - z * z);
    return {across * std::cos(longitude), across * std::sin(longitude), z};
  }

 private:
  std::uint64_t seed_;
  std::uint64_t count_ = 0;
};

constexpr std::uint64_t seedFromText(std::string_view text) {
  std::uint64_t seed = 0;
  for (const char letter : text) seed = hashCombine(seed, static_cast<std::uint8_t>(letter));
  return seed;
}

}  // namespace farside
