#pragma once

#include "ground/earth_atlas.h"
#include "ground/ground_source.h"

namespace farside {

/// Finds the seas and lakes in a source's answer to a survey of the Earth, from its mask or else with the atlas's help.
/// Places where it has no weight are left as zeros. `finestM` is the source's spacing over its whole extent.
std::vector<WetGround> findWater(const HeightSource& source, double finestM, Survey& survey,
                                 std::span<const SourceHeight> heights, std::span<const double> seaLevelsM,
                                 std::span<const AtlasSample> atlas);

}  // namespace farside
