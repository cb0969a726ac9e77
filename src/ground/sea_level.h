#pragma once

#include "cosmos/body.h"

namespace farside {

/// Above the ellipsoid: the EGM96 geoid on the Earth, the areoid on Mars, and 0 elsewhere. Safe from any thread.
double seaLevelM(BodyId body, const glm::dvec2& placeDeg);

}  // namespace farside
