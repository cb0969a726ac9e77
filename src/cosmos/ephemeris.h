#pragma once

#include <vector>

#include "cosmos/body.h"
#include "space/instant.h"
#include "space/universe_position.h"

// Geometric places, with no light time or aberration. The universe's axes are the ICRF's, and the Sun's centre is its
// origin. A pose's axes are the body's rotating frame: z through the north pole and x through longitude zero.
namespace farside {

UniversePose poseOf(BodyId body, Instant instant);

/// The same as `poseOf` for each body of a star's system, by index.
void posesAt(Instant instant, std::vector<UniversePose>& poses, BodyId star = kSun);

/// The instant within half a local day of `near` at which a sundial on the body, at that longitude, reads `hour` of 24.
/// A star has no sundial, and gives `near`.
Instant instantAtSolarHour(BodyId body, double hour, double longitudeRad, Instant near);

}  // namespace farside
