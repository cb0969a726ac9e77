#include "tiles/gdal/raster_writing.h"

#include <cpl_vsi.h>
#include <ogr_srs_api.h>

#include "tiles/gdal/sandbox.h"

namespace farside::gdal {

Bytes encodeGlobe(const GlobeSamples& globe) {
  const ErrorTrap trap;
  const auto check = [&](bool isDone) {
    if (!isDone || !trap.failure().empty()) throw Error("", "a GeoTIFF could not be made: " + trap.failure());
  };
  // It only lends its folder, and clears that afterwards.
  const MemoryFile neighbour({}, "globe");
  const std::string path = neighbour.path() + ".tif";
  const int columns = 2 * globe.rows;
  const char* const options[] = {"TILED=YES", nullptr};
  Owned<GDALClose> dataset(
      GDALCreate(GDALGetDriverByName("GTiff"), path.c_str(), columns, globe.rows, 1, GDT_Int16, options));
  const Owned<OSRRelease> crs(OSRNewSpatialReference(nullptr));
  check(dataset && OSRSetFromUserInput(crs.get(), globe.crs) == OGRERR_NONE);
  GDALSetSpatialRef(dataset.get(), crs.get());
  std::array<double, 6> geotransform{0, 180.0 / globe.rows, 0, 90, 0, -180.0 / globe.rows};
  GDALSetGeoTransform(dataset.get(), geotransform.data());

  GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
  GDALSetRasterOffset(band, globe.offsetM);
  GDALSetRasterScale(band, globe.unitM);
  check(GDALRasterIO(band, GF_Write, 0, 0, columns, globe.rows, const_cast<std::int16_t*>(globe.samples.data()),
                     columns, globe.rows, GDT_Int16, 0, 0) == CE_None);
  std::vector<int> factors;
  for (int factor = 2; columns / factor > 128; factor *= 2) factors.push_back(factor);
  check(GDALBuildOverviews(dataset.get(), "AVERAGE", static_cast<int>(factors.size()), factors.data(), 0, nullptr,
                           nullptr, nullptr) == CE_None);
  dataset.reset();

  vsi_l_offset size = 0;
  const GByte* bytes = VSIGetMemFileBuffer(path.c_str(), &size, FALSE);
  check(bytes != nullptr);
  return {bytes, bytes + size};
}

}  // namespace farside::gdal
