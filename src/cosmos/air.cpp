#include "cosmos/air.h"

#include <utility>

namespace farside {
namespace {

/// Rayleigh's law, for an optical depth of 1 in green.
constexpr glm::dvec3 kRayleigh{0.428, 1, 2.441};

/// Clear gas and a thin white haze over a deck of cloud.
constexpr Air overClouds(double scaleHeightM, double molecules, double haze) {
  return {10 * scaleHeightM, glm::dvec3(scaleHeightM), kRayleigh * molecules, glm::dvec3(haze)};
}

// The Earth's coefficients are those of Hillaire 2020, table 1, with a lowland's share of aerosol. The others have
// published scale heights, and depths that are chosen to match photographs of their limbs. Where cloud hides the
// ground, the body's colour is the cloud's, and only what lies above it is here.
constexpr std::pair<std::string_view, Air> kAirs[] = {
    {"earth",
     {100e3,
      {8000, 1200, 15000},
      kRayleigh * 0.1085,
      {0.0264, 0.0304, 0.0356},
      {0.00975, 0.0282, 0.0013},
      glm::dvec3(0.91),
      glm::dvec3(0.72),
      {1.15e-4, 1.6e-4, 2.4e-4}}},
    {"mars",
     {100e3, glm::dvec3(11'000), kRayleigh * 0.003, glm::dvec3(0.2), {}, {0.96, 0.82, 0.6}, {0.63, 0.67, 0.72}}},
    {"titan", {500e3, {70e3, 45e3, 45e3}, kRayleigh * 0.006, glm::dvec3(0.1), {}, {0.95, 0.68, 0.3}, glm::dvec3(0.6)}},
    {"pluto", {250e3, glm::dvec3(45e3), {}, {0.006, 0.012, 0.024}, {}, glm::dvec3(0.9), glm::dvec3(0.75)}},
    {"venus", overClouds(5000, 0.01, 0.03)},
    {"jupiter", overClouds(27e3, 0.01, 0.02)},
    {"saturn", overClouds(60e3, 0.012, 0.02)},
    {"uranus", overClouds(28e3, 0.03, 0.01)},
    {"neptune", overClouds(20e3, 0.03, 0.01)},
};

}  // namespace

const Air* airOf(BodyId body) {
  for (const auto& [address, air] : kAirs) {
    if (address == allBodies()[body].address) return &air;
  }
  return nullptr;
}

}  // namespace farside
