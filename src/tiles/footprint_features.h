#pragma once

#include <string>
#include <vector>

#include "core/bytes.h"
#include "formats/feature_table.h"
#include "tiles/footprint_faults.h"
#include "tiles/footprint_polygon.h"

namespace farside {

/// One record of a vector file, whatever its format.
struct FootprintFeature {
  std::vector<Polygon> polygons;  ///< Longitude and latitude in degrees, once read.
  std::vector<FeatureProperty> properties;
};

struct GeoJsonFootprints {
  std::vector<FootprintFeature> features;
  std::string crs;  ///< The name of the polygons' coordinate system. Empty for longitude and latitude.
};

/// The features that have polygons. Throws Error.
GeoJsonFootprints readGeoJson(ByteView text, OutlineFaults& faults);

}  // namespace farside
