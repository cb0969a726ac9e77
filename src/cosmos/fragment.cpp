#include "cosmos/fragment.h"

#include <algorithm>

namespace farside {

Fragment::Fragment(Dice& dice, double deepestCut, std::uint32_t planes) {
  double frequency = 1.8;
  for (int i = 0; i < 44; ++i, frequency *= 1.07) {
    waves_.push_back({dice.direction() * frequency, dice.between(0, 2 * kPi), 0.08 * std::pow(frequency, -1.25)});
  }
  for (std::uint32_t i = 0; i < planes; ++i) {
    const glm::dvec3 normal = dice.direction();
    planes_.push_back(normal / dice.between(deepestCut, 0.95));
  }
}

double Fragment::radius(const glm::dvec3& direction) const {
  // A 16-norm is a maximum with rounded corners.
  double norm = 1;
  for (const glm::dvec3& plane : planes_) {
    double term = std::max(0.0, glm::dot(plane, direction));
    for (int i = 0; i < 4; ++i) term *= term;
    norm += term;
  }
  double swell = 1;
  for (const Wave& wave : waves_) swell += wave.height * std::sin(glm::dot(wave.vector, direction) + wave.phase);
  return swell * std::pow(norm, -1.0 / 16);
}

}  // namespace farside
