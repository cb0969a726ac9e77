#include "cosmos/nature.h"

#include <cmath>

#include "core/units.h"

namespace farside {

double equilibriumK(double suns, double distanceM) {
  return 255 * std::pow(suns, 0.25) * std::sqrt(kMetresPerAu / distanceM);
}

double flatteningOf(double massKg, double equatorialM, double rotationPeriodS, double inertia) {
  const double spinOverGravity =
      std::pow(2 * kPi / rotationPeriodS, 2) * std::pow(equatorialM, 3) / (kGravitation * massKg);
  return 2.5 * spinOverGravity / (1 + std::pow(2.5 - 3.75 * inertia, 2));
}

}  // namespace farside
