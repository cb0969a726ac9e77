#pragma once

#include "cosmos/body.h"

namespace farside {

/// A body's haze as three exponential layers: molecules, aerosol and an absorber. Colours are linear sRGB.
struct Air {
  double topM = 0;
  glm::dvec3 scaleHeightsM{1};
  /// Each layer's optical depth, straight up from the ground.
  glm::dvec3 molecules{0};
  glm::dvec3 aerosol{0};
  glm::dvec3 absorber{0};
  /// The share of the light that the aerosol stops which it scatters.
  glm::dvec3 aerosolAlbedo{1};
  /// Henyey and Greenstein's g.
  glm::dvec3 asymmetry{0.7};
  /// Its own light at night, straight up, in cd/m².
  glm::dvec3 nightglow{0};
};

/// Null for a body with none to see.
const Air* airOf(BodyId body);

}  // namespace farside
