#pragma once

#include "ground/ground_source.h"
#include "io/root_preview.h"

namespace farside {

/// A georeferenced raster of heights or colours. Nothing if the source is something else, which is quick and does not
/// load GDAL. `body` is what it is on unless it says itself. Throws Error.
std::optional<GroundLayer> openRaster(const Source& source, RootPreview& root, BodyId body);

class RasterCache;

/// The same, with a cache other than the one that all rasters share.
std::optional<GroundLayer> openRaster(const Source& source, RootPreview& root, BodyId body,
                                      std::shared_ptr<RasterCache> cache);

}  // namespace farside
