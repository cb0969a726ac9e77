#include "cosmos/seeded_rings.h"

#include <cmath>

namespace farside {
namespace {

constexpr int kBandsInPlateau = 90;

/// Plateaus with a diffuse inner edge and a sharp outer one, grained by density waves, with divisions between.
void addSheet(Dice& dice, double innerM, double outerM, std::vector<RingBand>& bands) {
  const double stain = dice.between(0, 1);
  for (double fromM = innerM; fromM < outerM;) {
    const double toM = std::min(fromM + (outerM - innerM) * dice.between(0.12, 0.4), outerM);
    const double depth = dice.scaled(0.15, 2.5);
    const double cycles = dice.between(3, 16);
    // The thin parts are the dirty ones.
    const glm::dvec3 albedo =
        glm::mix(glm::dvec3(0.6), glm::dvec3(0.62, 0.5, 0.36), stain) * (0.6 + 0.4 * std::tanh(depth));
    const auto atM = [&](int band) { return std::lerp(fromM, toM, static_cast<double>(band) / kBandsInPlateau); };
    for (int band = 0; band < kBandsInPlateau; ++band) {
      const double share = (band + 0.5) / kBandsInPlateau;
      const double grain = 0.25 * std::sin(2 * kPi * cycles * share * share) + dice.between(-0.2, 0.2);
      bands.push_back({atM(band), atM(band + 1),
                       static_cast<float>(depth * glm::smoothstep(-0.1, 0.35, share) * (1 + grain)),
                       albedo * (1 + 0.35 * grain)});
    }
    fromM = toM + (outerM - innerM) * dice.scaled(0.004, 0.07);
  }
}

/// The outermost is the widest, as Uranus's is.
void addThreads(Dice& dice, double innerM, double outerM, std::vector<RingBand>& bands) {
  const int count = dice.whole(3, 11);
  const double stepM = (outerM - innerM) / count;
  const glm::dvec3 albedo = glm::dvec3(1.08, 1, 0.9) * dice.between(0.08, 0.25);
  for (int thread = 0; thread < count; ++thread) {
    const double fromM = innerM + stepM * (thread + dice.between(0, 0.7));
    const double widthM = stepM * (thread + 1 == count ? 0.28 : dice.scaled(0.02, 0.15));
    bands.push_back({fromM, fromM + widthM, static_cast<float>(dice.scaled(0.3, 2)), albedo});
  }
}

}  // namespace

std::vector<RingBand> seededRings(Dice& dice, double hostRadiusM, double sheetChance) {
  const bool hasSheet = dice.chance(sheetChance);
  const bool hasThreads = dice.chance(0.4) || !hasSheet;
  const double innerM = hostRadiusM * dice.between(1.25, 1.55);
  const double middleM = hasSheet ? hostRadiusM * dice.between(1.9, 2.4) : innerM;
  std::vector<RingBand> bands;
  if (hasSheet) addSheet(dice, innerM, middleM, bands);
  if (hasThreads) addThreads(dice, middleM * 1.03, middleM + hostRadiusM * dice.between(0.3, 0.6), bands);
  return bands;
}

}  // namespace farside
