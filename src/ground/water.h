#pragma once

#include "ground/earth_atlas.h"
#include "ground/ground_source.h"

namespace farside {

/// Heights are above sea level, or above the ellipsoid off the Earth.
struct WetGround {
  double surfaceM = 0;
  double waterDepthM = 0;
};

/// Finds the seas and lakes in a source's answer to a survey of the Earth, from its mask or else with the atlas's help.
/// Places where it has no weight are left as zeros.
std::vector<WetGround> findWater(const HeightSource& source, Survey& survey, std::span<const SourceHeight> heights,
                                 std::span<const double> seaLevelsM, std::span<const AtlasSample> atlas);

}  // namespace farside
