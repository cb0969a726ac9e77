#pragma once

#include <ogr_srs_api.h>

#include "tiles/gdal/handle_pool.h"
#include "tiles/gdal/sandbox.h"
#include "tiles/raster_gdal.h"

namespace farside::gdal {

/// Between a raster's x and y, and the longitudes and latitudes of its body. Safe from any thread.
class RasterProjection {
 public:
  /// Without a system, x and y are taken as degrees. Throws Error.
  explicit RasterProjection(OGRSpatialReferenceH crs);

  const RasterCrs& facts() const { return facts_; }
  void project(std::span<glm::dvec2> points) const;
  void unproject(std::span<glm::dvec2> points) const;

 private:
  using Transformation = Owned<OCTDestroyCoordinateTransformation>;

  Transformation connect(OGRSpatialReferenceH from, OGRSpatialReferenceH to) const;

  RasterCrs facts_;
  /// Both are null where x and y are degrees already.
  Owned<OSRRelease> map_;
  Owned<OSRRelease> globe_;
  /// The tangent of a planetographic latitude over that of the planetocentric one, where the system uses those.
  double latitudeStretch_ = 1;
  double eastSign_ = 1;
  mutable std::mutex connecting_;
  HandlePool<Transformation> forward_{[this] { return connect(globe_.get(), map_.get()); }};
  HandlePool<Transformation> backward_{[this] { return connect(map_.get(), globe_.get()); }};
};

}  // namespace farside::gdal
