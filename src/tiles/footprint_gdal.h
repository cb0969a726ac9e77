#pragma once

#include "tiles/footprint_features.h"

// The seam to src/tiles/gdal, which is loaded on first use because GDAL is large and slow to start.
namespace farside {

enum class VectorFormat { GeoPackage, FlatGeobuf, OpenStreetMap, VectorTile, MbTiles, PmTiles };

/// Safe from any thread. Polygons come back in longitude and latitude.
class GdalModule {
 public:
  virtual ~GdalModule() = default;

  /// `tileAddress` is the zoom, column and row of a lone vector tile.
  virtual Result<std::vector<FootprintFeature>> readFootprints(ByteView bytes, VectorFormat format,
                                                               glm::uvec3 tileAddress, OutlineFaults& faults) const = 0;
  /// `crs` is such as `EPSG:2263`, or a URN or URL that ends in an authority and a code.
  virtual Result<std::vector<FootprintFeature>> toLonLat(std::vector<FootprintFeature> features, const std::string& crs,
                                                         OutlineFaults& faults) const = 0;
};

}  // namespace farside

extern "C" const farside::GdalModule* farsideGdalModule();
