#include "ground/earth_atlas.h"

#include <algorithm>

#include "core/platform.h"
#include "ground/globe_grid.h"

namespace farside {
namespace {

constexpr double kMetresPerDegree = 111'320;

const GlobeGrid& heights() {
  static const GlobeGrid grid(assetFile("ground/earth_heights.bin"));
  return grid;
}

}  // namespace

void sampleEarthAtlas(const Survey& survey, std::span<AtlasSample> samples) {
  GlobeGrid::Reader reader(heights(), heights().levelFor(survey.spacingM / kMetresPerDegree));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const float heightM = reader.cubicM(survey.placesDeg[i]);
    samples[i] = {std::max(heightM, 0.0F), -heightM, 0, -60 * heightM};
  }
}

double earthAtlasHeightM(const glm::dvec2& placeDeg) { return GlobeGrid::Reader(heights(), 0).cubicM(placeDeg); }

double earthAtlasReliefM(const glm::dvec2& placeDeg) { return GlobeGrid::Reader(heights(), 0).magnitudeM(placeDeg); }

double earthAtlasSpacingM(const GeoBox& /*box*/) { return kEarthAtlasSpacingM; }

}  // namespace farside
