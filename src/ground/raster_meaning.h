#pragma once

#include "ground/raster_sources.h"

// What a raster's numbers stand for, where it says so only in part. Guesses go into the layer. These throw Error.
namespace farside {

/// Nothing if the system is that of no known body.
std::optional<BodyId> bodyOf(const RasterCrs& crs);

std::array<double, 6> geotransformOf(const RasterFacts& facts, GroundLayer& layer);

HeightMeaning meaningOf(const RasterFile& file, const Source& source, BodyId body, const std::string& name,
                        GroundLayer& layer);

}  // namespace farside
