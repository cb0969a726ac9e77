#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "ground/raster.h"
#include "support/shell.h"

namespace farside::test {

/// A band's value at the centre of a texel, in the raster's own x and y.
using Field = std::function<double(glm::dvec2)>;

struct Grid {
  glm::ivec2 size{64, 64};
  /// The outer corner of its first texel, and the step to the next.
  glm::dvec2 corner{10, 50};
  glm::dvec2 step{0.01, -0.01};
  std::string crs = "EPSG:4979";
  /// Elements for each band of a VRT, such as its no-data value.
  std::string bandXml;

  glm::dvec2 placeOf(glm::dvec2 position) const { return corner + step * position; }
};

GroundLayer open(const Source& source, BodyId body = kEarth, std::shared_ptr<RasterCache> cache = {});
std::vector<SourceHeight> heightsAt(const GroundLayer& layer, const std::vector<glm::dvec2>& placesDeg,
                                    double spacingM = 0);
SourceHeight heightAt(const GroundLayer& layer, glm::dvec2 placeDeg, double spacingM = 0);
glm::ivec4 colorAt(const GroundLayer& layer, glm::dvec2 placeDeg, double spacingM = 0);
/// What opening it throws, or nothing.
std::string refusalOf(const std::string& address);

class Rasters : public testing::Test {
 protected:
  /// Writes a raster with gdal_translate, in the format that its name asks for, and gives its path.
  std::string write(const std::string& name, const Grid& grid, const std::vector<Field>& bands,
                    const Words& options = {"-ot", "Float32"}) const;

  const TempFolder folder_;
};

}  // namespace farside::test
