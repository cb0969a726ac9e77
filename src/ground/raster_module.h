#pragma once

#include "core/platform.h"
#include "tiles/raster_gdal.h"

namespace farside {

/// Loads GDAL on first use. Throws Error.
inline const RasterModule& rasterModule() {
  static const RasterModule* const module =
      reinterpret_cast<decltype(&farsideRasterModule)>(moduleFunction("farside_gdal", "farsideRasterModule"))();
  return *module;
}

}  // namespace farside
