#pragma once

#include "tiles/gdal/sandbox.h"
#include "tiles/raster_gdal.h"

namespace farside::gdal {

/// What a raster's bands mean, and how to read them from any handle of it. Everything here throws Error.
class RasterBands {
 public:
  explicit RasterBands(GDALDatasetH dataset);

  bool holdsValues() const { return bands_.size() == 1 && palette_.empty(); }
  bool isDeep() const { return type_ != GDT_Byte; }
  bool mayHaveVoids() const { return maskFlags_ != GMF_ALL_VALID || !isInteger_ || type_ == GDT_Int16; }
  std::vector<std::pair<std::string, glm::u8vec3>> classes(GDALDatasetH dataset) const;

  std::vector<double> spreadOfValues(GDALDatasetH dataset, int side) const;
  std::vector<double> readValues(GDALDatasetH dataset, const RasterWindow& window) const;
  std::vector<glm::u8vec4> readColors(GDALDatasetH dataset, const RasterWindow& window) const;

 private:
  bool isVoid(double stored) const;
  /// From a coarse grid, sorted and without the voids.
  std::vector<double> spreadAsStored(GDALDatasetH dataset, int side) const;
  void readChannel(GDALRasterBandH band, const RasterWindow& window, std::span<glm::u8vec4> colors, int channel) const;

  /// Counted from 1: red, green and blue, or the only one.
  std::vector<int> bands_{1};
  GDALDataType type_;
  bool isInteger_;
  int maskFlags_;
  double noData_ = NAN;
  double scale_;
  double offset_;
  std::vector<glm::u8vec4> palette_;
  /// The stored values that colours of more than 8 bits are stretched between.
  double black_ = 0;
  double white_ = 255;
};

}  // namespace farside::gdal
