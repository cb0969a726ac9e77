#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "space/time_scales.h"

namespace farside {

/// amplitude · T^power · cos(phase + rate · T + acceleration · T²), with T in Julian centuries from J2000.
struct SeriesTerm {
  std::size_t power = 0;
  double amplitude = 0;
  double phaseDeg = 0;
  double rateDeg = 0;
  double accelerationDeg = 0;
};

/// A sum of terms. Far from the present only its steady drift and its phases run on, so it stays bounded about them.
class Series {
 public:
  void add(const SeriesTerm& term);

  bool empty() const { return powers_.empty(); }
  double driftPerCentury() const { return driftPerCentury_; }
  double at(const TerrestrialTime& time) const { return empty() ? 0 : sum(time); }

 private:
  /// Terms side by side, so that the compiler sums them in vector registers. Angles are in turns.
  static constexpr std::size_t kLanes = 4;
  struct Block {
    std::array<double, kLanes> amplitude, phase, rate, acceleration;
  };
  struct Power {
    std::vector<Block> blocks;
    std::size_t termCount = 0;
  };

  double sum(const TerrestrialTime& time) const;

  std::vector<Power> powers_;
  double driftPerCentury_ = 0;
};

}  // namespace farside
