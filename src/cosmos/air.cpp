#include "cosmos/air.h"

#include <algorithm>
#include <utility>

#include "cosmos/star_system.h"

namespace farside {
namespace {

// The Earth has 300 Dobson units of ozone, and a clear day's aerosol. Mars has the dust of a clear season, and Titan
// about the haze that Huygens fell through. Where cloud hides the ground, the body's colour is the cloud's, and only
// what lies above it is here, with depths that are chosen to match photographs of the limb.
constexpr std::pair<std::string_view, Air> kAirs[] = {
    {"earth",
     {.topM = 100e3,
      .scaleHeightsM = {8000, 1200},
      .molecules = kRayleigh * 0.099,
      .aerosol = {0.021, 0.024, 0.029},
      .absorber = {0.0325, 0.0235, 0.0006},
      .aerosolAlbedo = glm::dvec3(0.92),
      .asymmetry = glm::dvec3(0.66),
      .aureole = glm::dvec3(0.25),
      .groundAlbedo = {0.14, 0.14, 0.13},
      .nightglow = {1.15e-4, 1.6e-4, 2.4e-4}}},
    {"mars",
     {.topM = 100e3,
      .scaleHeightsM = glm::dvec2(11'000),
      .molecules = kRayleigh * 0.003,
      .aerosol = {0.19, 0.18, 0.17},
      .aerosolAlbedo = {0.94, 0.8, 0.62},
      .asymmetry = {0.5, 0.56, 0.63},
      .aureole = {0.2, 0.3, 0.5},
      .groundAlbedo = {0.25, 0.15, 0.08}}},
    {"titan",
     {.topM = 600e3,
      .scaleHeightsM = {85e3, 50e3},
      .molecules = kRayleigh * 0.03,
      .aerosol = {2.4, 3, 3.8},
      .aerosolAlbedo = {0.94, 0.85, 0.6},
      .asymmetry = glm::dvec3(0.35),
      .groundAlbedo = {0.2, 0.15, 0.08}}},
    {"pluto",
     {.topM = 250e3,
      .scaleHeightsM = glm::dvec2(45e3),
      .aerosol = {0.006, 0.012, 0.024},
      .aerosolAlbedo = glm::dvec3(0.9),
      .asymmetry = glm::dvec3(0.75),
      .groundAlbedo = glm::dvec3(0.5)}},
    {"venus", airOverClouds(5000, 0.01, 0.03)},
    {"jupiter", airOverClouds(27e3, 0.01, 0.02)},
    {"saturn", airOverClouds(60e3, 0.012, 0.02)},
    {"uranus", airOverClouds(28e3, 0.03, 0.01)},
    {"neptune", airOverClouds(20e3, 0.03, 0.01)},
};

}  // namespace

Air Air::withVisibility(double visibilityM) const {
  Air air = *this;
  air.aerosol *=
      std::max(extinctionPerM(visibilityM) - molecules.g / scaleHeightsM.x, 0.0) * scaleHeightsM.y / aerosol.g;
  return air;
}

const Air* airOf(BodyId body) {
  if (isGenerated(body)) {
    const std::optional<Air>& air = systemOf(body).airs[indexOf(body)];
    return air ? &*air : nullptr;
  }
  for (const auto& [address, air] : kAirs) {
    if (address == bodyOf(body).address) return &air;
  }
  return nullptr;
}

}  // namespace farside
