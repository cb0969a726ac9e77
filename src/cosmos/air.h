#pragma once

#include "cosmos/body.h"

namespace farside {

/// A body's air: molecules and aerosol that thin out exponentially, and a band of absorber. Colours are linear sRGB.
struct Air {
  double topM = 0;
  /// Of the molecules, then the aerosol.
  glm::dvec2 scaleHeightsM{1};
  /// Each layer's optical depth, straight up from the ground.
  glm::dvec3 molecules{0};
  glm::dvec3 aerosol{0};
  glm::dvec3 absorber{0};
  /// The absorber is densest at the first, and falls evenly to nothing by the second above and below that.
  glm::dvec2 absorberBandM{25e3, 15e3};
  /// The share of the light that the aerosol stops which it scatters, and Henyey and Greenstein's g for that.
  glm::dvec3 aerosolAlbedo{1};
  glm::dvec3 asymmetry{0.7};
  /// What it only diffracts, as a share of what it scatters. That light goes on as direct, and shows round the Sun.
  glm::dvec3 aureole{0};
  /// The mean of what lies under it.
  glm::dvec3 groundAlbedo{0};
  /// Its own light at night, straight up, in cd/m².
  glm::dvec3 nightglow{0};

  /// With the aerosol that lets black be seen that far along the ground, by Koschmieder's law, or with none.
  Air withVisibility(double visibilityM) const;

  bool operator==(const Air&) const = default;
};

/// Rayleigh's law in sunlight, as sRGB's primaries see it, for an optical depth of 1 in green.
inline constexpr glm::dvec3 kRayleigh{0.535, 1, 2.383};

/// Clear gas and a thin white haze over a deck of cloud.
constexpr Air airOverClouds(double scaleHeightM, double molecules, double haze) {
  return {.topM = 10 * scaleHeightM,
          .scaleHeightsM = glm::dvec2(scaleHeightM),
          .molecules = kRayleigh * molecules,
          .aerosol = glm::dvec3(haze),
          .groundAlbedo = glm::dvec3(0.6)};
}

/// Null for a body with none to see.
const Air* airOf(BodyId body);

/// The extinction at which a contrast falls to 2% in a distance.
constexpr double extinctionPerM(double visibilityM) { return 3.912 / visibilityM; }

}  // namespace farside
