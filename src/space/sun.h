#pragma once

#include "space/instant.h"
#include "space/vectors.h"

namespace farside {

/// The Sun's centre in the Earth's rotating frame, within about 0.01° from 1900 to 2100.
glm::dvec3 sunInEarthFrameM(Instant instant);

/// The instant within half a day of `near` at which a sundial at that longitude reads `hour`.
Instant instantAtSolarHour(double hour, double longitudeRad, Instant near);

}  // namespace farside
