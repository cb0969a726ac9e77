#include "rasters/rasters.h"

#include <fmt/format.h>

#include "io/transport.h"

namespace farside::test {

GroundLayer open(const Source& source, BodyId body, std::shared_ptr<RasterCache> cache) {
  JobPool pool(1);
  Transport transport({.retries = 0}, pool);
  RootPreview root(*transport.open(source));
  return (cache ? openRaster(source, root, body, std::move(cache)) : openRaster(source, root, body))
      .value_or(GroundLayer{});
}

std::vector<SourceHeight> heightsAt(const GroundLayer& layer, const std::vector<glm::dvec2>& placesDeg,
                                    double spacingM) {
  Survey survey{.placesDeg = placesDeg, .spacingM = spacingM};
  std::vector<SourceHeight> heights(placesDeg.size());
  layer.heights->sample(survey, heights);
  EXPECT_TRUE(survey.missing.empty());
  return heights;
}

SourceHeight heightAt(const GroundLayer& layer, glm::dvec2 placeDeg, double spacingM) {
  return heightsAt(layer, {placeDeg}, spacingM)[0];
}

glm::ivec4 colorAt(const GroundLayer& layer, glm::dvec2 placeDeg, double spacingM) {
  Survey survey{.placesDeg = {&placeDeg, 1}, .spacingM = spacingM};
  glm::u8vec4 color;
  layer.colors->sample(survey, {&color, 1});
  EXPECT_TRUE(survey.missing.empty());
  return color;
}

std::string refusalOf(const std::string& address) {
  const Result<GroundLayer> layer = attempt([&] { return open({address}); });
  return layer ? "" : layer.error().what();
}

std::string Rasters::write(const std::string& name, const Grid& grid, const std::vector<Field>& bands,
                           const Words& options) const {
  const TempFolder parts;
  std::string xml = fmt::format(R"(<VRTDataset rasterXSize="{}" rasterYSize="{}">)", grid.size.x, grid.size.y);
  if (!grid.crs.empty()) xml += "<SRS>" + grid.crs + "</SRS>";
  if (grid.step.x != 0) {
    xml += fmt::format("<GeoTransform>{},{},0,{},0,{}</GeoTransform>", grid.corner.x, grid.step.x, grid.corner.y,
                       grid.step.y);
  }
  for (std::size_t band = 0; band < bands.size(); ++band) {
    std::vector<double> values;
    for (int y = 0; y < grid.size.y; ++y) {
      for (int x = 0; x < grid.size.x; ++x) values.push_back(bands[band](grid.placeOf({x + 0.5, y + 0.5})));
    }
    parts.write(std::to_string(band), asText(asBytes(values)));
    xml += fmt::format(R"(<VRTRasterBand dataType="Float64" subClass="VRTRawRasterBand">{}
                          <SourceFilename relativeToVRT="1">{}</SourceFilename></VRTRasterBand>)",
                       grid.bandXml, band);
  }
  Words words{FARSIDE_GDAL_TRANSLATE, parts.write("parts.vrt", xml + "</VRTDataset>"), name};
  words.insert(words.end(), options.begin(), options.end());
  const Ran ran = runIn(folder_.path(), words);
  EXPECT_EQ(ran.exitCode, 0) << ran.errors;
  return folder_.path() / name;
}

}  // namespace farside::test
