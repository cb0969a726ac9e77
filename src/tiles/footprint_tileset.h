#pragma once

#include <memory>

#include "space/ellipsoid.h"
#include "tiles/footprint_features.h"
#include "tiles/generated_tileset.h"
#include "tiles/ground_heights.h"

namespace farside {

/// An additive tree in which each tile holds the largest buildings that its ancestors left. `faults` are those
/// met in reading the features. Throws Error.
std::shared_ptr<const GeneratedTileset> tileFootprints(std::vector<FootprintFeature> features, std::string copyright,
                                                       const Ellipsoid& body, OutlineFaults faults,
                                                       const GroundHeights& ground);

}  // namespace farside
