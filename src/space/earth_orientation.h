#pragma once

#include "space/instant.h"
#include "space/vectors.h"

namespace farside {

/// The Earth's rotating frame, with precession and nutation. UT1 is taken as UTC, and the pole does not wander.
glm::dmat3 icrfFromEarth(Instant instant);

/// From SGP4's frame of the true equator and mean equinox.
glm::dmat3 earthFromTeme(Instant instant);

}  // namespace farside
