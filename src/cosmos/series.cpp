#include "cosmos/series.h"

#include <cmath>

namespace farside {
namespace {

/// Within 1e-11. It has no branch or call, so loops over it vectorise, and it costs a tenth of std::cos.
double cosineOfTurns(double turns) {
  constexpr double kRounder = 0x1.8p52;
  const double nearestWhole = (turns + kRounder) - kRounder;
  const double x = 2 * kPi * (0.25 - std::abs(turns - nearestWhole));
  // Taylor's series of sin x, in pairs to shorten the chain of dependent steps.
  const double x2 = x * x;
  const double x4 = x2 * x2;
  const double low = (1 - x2 * (1 / 6.0)) + x4 * (1 / 120.0 - x2 * (1 / 5040.0));
  const double high = (1 / 362880.0 - x2 * (1 / 39916800.0)) + x4 * (1 / 6227020800.0 - x2 * (1 / 1307674368000.0));
  return x * (low + x4 * x4 * high);
}

}  // namespace

void Series::add(const SeriesTerm& term) {
  if (powers_.size() <= term.power) powers_.resize(term.power + 1);
  if (term.power == 1 && term.rateDeg == 0) {
    driftPerCentury_ += term.amplitude * std::cos(radiansFromDegrees(term.phaseDeg));
    return;
  }
  Power& power = powers_[term.power];
  const std::size_t lane = power.termCount++ % kLanes;
  Block& block = lane == 0 ? power.blocks.emplace_back() : power.blocks.back();
  block.amplitude[lane] = term.amplitude;
  block.phase[lane] = term.phaseDeg / 360;
  block.rate[lane] = term.rateDeg / 360;
  block.acceleration[lane] = term.accelerationDeg / 360;
}

double Series::sum(const TerrestrialTime& time) const {
  const double t = time.centuries;
  const double held = time.heldCenturies();
  double total = 0;
  double factor = 1;
  for (const Power& power : powers_) {
    std::array<double, kLanes> sums{};
    for (const Block& block : power.blocks) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        const double turns = block.phase[lane] + block.rate[lane] * t + block.acceleration[lane] * (held * held);
        sums[lane] += block.amplitude[lane] * cosineOfTurns(turns);
      }
    }
    for (const double part : sums) total += factor * part;
    factor *= held;
  }
  return total + driftPerCentury_ * t;
}

}  // namespace farside
