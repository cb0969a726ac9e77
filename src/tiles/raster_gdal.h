#pragma once

#include <array>
#include <glm/gtc/type_precision.hpp>
#include <memory>
#include <optional>
#include <string>

#include "core/bytes.h"
#include "core/result.h"
#include "farside/source.h"
#include "space/vectors.h"

// The seam to the raster side of src/tiles/gdal, which is loaded on first use.
namespace farside {

/// What a raster's coordinate system says. The defaults are for one that names none.
struct RasterCrs {
  std::string name;
  /// Of its ellipsoid's equator.
  double radiusM = 0;
  bool isProjected = false;
  /// Its x and y are the body's own longitude and latitude, or nearly, so that projecting costs nothing.
  bool isInDegrees = true;
  /// The length of one of its units, if it is projected.
  double unitM = 0;
  std::optional<HeightDatum> datum;
  /// Negative for depths.
  double verticalUnitM = 0;
};

struct RasterFacts {
  glm::ivec2 size{0};
  /// In the file's order.
  std::vector<glm::ivec2> overviews;
  /// It has one number to a texel, which is no index into a palette.
  bool holdsValues = false;
  /// Those numbers have more than 8 bits.
  bool isDeep = false;
  bool mayHaveVoids = false;
  /// It is stored in whole rows, not in tiles.
  bool isStriped = false;
  /// A row cannot be had without decoding all those above it.
  bool isSequential = false;
  /// GDAL's: from a column and row, counted from the first texel's outer corner, to x and y.
  std::optional<std::array<double, 6>> geotransform;
  RasterCrs crs;
  /// The first band's, in its own words.
  std::string title;
  std::string unit;
  double offset = 0;
  /// The palette's colours that have names.
  std::vector<std::pair<std::string, glm::u8vec3>> classes;
};

struct RasterWindow {
  /// An index into `overviews`, or nothing for the raster itself.
  std::optional<int> overview;
  glm::ivec2 first{0};
  glm::ivec2 size{0};
};

/// Safe from any thread.
class RasterFile {
 public:
  virtual ~RasterFile() = default;

  virtual const RasterFacts& facts() const = 0;
  /// After the band's scale and offset. NaN where there is no data.
  virtual Result<std::vector<double>> readValues(const RasterWindow& window) const = 0;
  /// Those values on a grid of up to `side` by `side` over all of it, sorted, without the voids.
  virtual Result<std::vector<double>> spreadOfValues(int side) const = 0;
  /// sRGB with straight alpha.
  virtual Result<std::vector<glm::u8vec4>> readColors(const RasterWindow& window) const = 0;
  /// From degrees of longitude and latitude to its x and y, and back. What has no counterpart becomes NaN.
  virtual void project(std::span<glm::dvec2> points) const = 0;
  virtual void unproject(std::span<glm::dvec2> points) const = 0;
};

/// All of a body, in rows from north to south that start at 0 degrees east. There are twice as many columns.
struct GlobeSamples {
  std::span<const std::int16_t> samples;
  int rows = 0;
  const char* crs = "";
  double offsetM = 0;
  double unitM = 1;
};

class RasterModule {
 public:
  virtual ~RasterModule() = default;

  /// It may name other local files, as a label or a VRT does.
  virtual Result<std::shared_ptr<const RasterFile>> openFile(const std::string& path) const = 0;
  /// It may name nothing else. Some formats are known by their file's name.
  virtual Result<std::shared_ptr<const RasterFile>> openBytes(Bytes bytes, const std::string& name) const = 0;
  /// Whether a GeoPackage or MBTiles file holds a raster, and no outlines.
  virtual bool isRasterDatabase(const std::string& path) const = 0;
  /// As a tiled GeoTIFF with overviews.
  virtual Result<Bytes> encodeGlobe(const GlobeSamples& globe) const = 0;
};

}  // namespace farside

extern "C" const farside::RasterModule* farsideRasterModule();
