#pragma once

#include "ground/ground_source.h"
#include "ground/raster_pyramid.h"

namespace farside {

/// What a raster's values are measured from.
enum class HeightBase { Ellipsoid, Sea, Centre };

struct HeightMeaning {
  BodyId body = kEarth;
  HeightBase base = HeightBase::Ellipsoid;
  /// Negative for depths.
  double unitM = 1;
  double shiftM = 0;
};

std::shared_ptr<const HeightSource> makeRasterHeights(OpenRaster raster, const HeightMeaning& meaning);
std::shared_ptr<const ColorSource> makeRasterColors(OpenRaster raster);
/// A picture keeps its colours, and measurements get a scale of them. Throws Error.
std::shared_ptr<const ColorSource> makeRasterOverlay(OpenRaster raster);

}  // namespace farside
