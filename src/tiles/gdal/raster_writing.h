#pragma once

#include "tiles/raster_gdal.h"

namespace farside::gdal {

/// A tiled GeoTIFF with overviews. Throws Error.
Bytes encodeGlobe(const GlobeSamples& globe);

}  // namespace farside::gdal
