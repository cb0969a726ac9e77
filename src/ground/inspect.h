#pragma once

#include "farside/inspection.h"
#include "ground/ground_source.h"

namespace farside {

/// Its kind is `heights` or `colours`. It reads the layer at a coarse spacing. `body` is what the layer is on unless it
/// says itself.
Inspection inspectGround(const GroundLayer& layer, BodyId body = kEarth);

}  // namespace farside
