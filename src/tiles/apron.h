#pragma once

#include "tiles/branch.h"

namespace farside {

/// Closes the cracks between photogrammetry tiles. Each open edge on a side of the tile's box gets a flange that runs
/// outwards and down at 45°, under the neighbour's surface. Only unlit, textured REPLACE tiles on a globe have one,
/// and never along the rim of the whole source.
void addApron(Model& model, const Link& link);

}  // namespace farside
