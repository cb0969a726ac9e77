#pragma once

#include <span>

#include "cosmos/body.h"

namespace farside {

/// Above the ellipsoid: the EGM96 geoid on the Earth, the areoid on Mars, and 0 elsewhere. Safe from any thread.
double seaLevelM(BodyId body, const glm::dvec2& placeDeg);

/// The same numbers, more quickly, for longitudes from -180 to 180.
void seaLevelsM(BodyId body, std::span<const glm::dvec2> placesDeg, std::span<double> levelsM);

}  // namespace farside
