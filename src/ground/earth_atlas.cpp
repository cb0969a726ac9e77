#include "ground/earth_atlas.h"

#include <algorithm>
#include <cmath>

#include "core/platform.h"
#include "core/units.h"
#include "ground/globe_grid.h"
#include "ground/shore_field.h"
#include "ground/splines.h"

namespace farside {
namespace {

struct Atlas {
  GlobeGrid heights{assetFile("ground/earth_heights.bin")};
  GlobeGrid waterLevels{assetFile("ground/earth_water_levels.bin")};
  ShoreField shores{assetFile("ground/earth_shores.bin")};
};

const Atlas& atlas() {
  static const Atlas instance;
  return instance;
}

GlobeGrid::Reader heightsFor(double spacingM) {
  return {atlas().heights, atlas().heights.levelFor(spacingM / kEarthMetresPerDeg)};
}

/// Above `floorM`, with no crease, and exactly `heightM` from twice `easeM` above it.
float keptAbove(float heightM, float floorM, float easeM) {
  const float near = std::max(0.0F, easeM - std::abs(heightM - floorM - easeM));
  return std::max(heightM, floorM + easeM) + near * near / (4 * easeM);
}

GeoBox widened(const GeoBox& box, double marginM) {
  const double northDeg = marginM / kEarthMetresPerDeg;
  const double polewardDeg = std::min(85.0, std::max(-box.southDeg, box.northDeg));
  const double eastDeg = northDeg / std::cos(radiansFromDegrees(polewardDeg));
  return {box.westDeg - eastDeg, box.southDeg - northDeg, box.eastDeg + eastDeg, box.northDeg + northDeg};
}

}  // namespace

ShoreProfile::ShoreProfile(double spacingM) {
  const int level = ShoreField::levelFor(spacingM);
  reachM_ = static_cast<float>(ShoreField::reachM(level));
  riseM_ = static_cast<float>(std::max(ShoreField::reachM(0), ShoreField::nodeM(level)));
}

WetGround ShoreProfile::shaped(float heightM, float waterLevelM, float offshoreM) const {
  constexpr float kShallowestOpenM = 30;
  constexpr float kBankM = 4;
  // The depth is linear across the shore, so that a mesh's interpolation finds it.
  const float shelfM = kShelfSlope * offshoreM;
  if (offshoreM >= 0) {
    const float openM = std::max(waterLevelM - heightM, kShallowestOpenM);
    return {waterLevelM, glm::mix(shelfM, openM, ramp(0.4F * reachM_, reachM_, offshoreM))};
  }
  const float inland = ramp(0, riseM_, -offshoreM);
  const float floorM = glm::mix(waterLevelM, std::min(waterLevelM, 0.0F), inland * inland);
  // A beach first, so that the water does not lie level with the land beside it.
  const float beachM = kBankM / 2 * offshoreM / (offshoreM - 100);
  const float landM = keptAbove(heightM, floorM, kBankM);
  return {glm::mix(waterLevelM + beachM, landM, inland), shelfM};
}

void sampleEarthAtlas(const Survey& survey, std::span<AtlasSample> samples) {
  const ShoreProfile profile(survey.spacingM);
  const int shoreLevel = ShoreField::levelFor(survey.spacingM);
  // The levels reach a cell or two past their shores, so the cells must be as large as the shore's.
  const GlobeGrid& levelGrid = atlas().waterLevels;
  GlobeGrid::Reader levels(levelGrid, levelGrid.levelFor(ShoreField::nodeM(shoreLevel) / kEarthMetresPerDeg));
  GlobeGrid::Reader heights = heightsFor(survey.spacingM);
  ShoreField::Reader shores(atlas().shores, shoreLevel);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const glm::dvec2& placeDeg = survey.placesDeg[i];
    const float waterLevelM = levels.linearM(placeDeg);
    const float offshoreM = shores.offshoreM(placeDeg);
    samples[i] = {profile.shaped(heights.cubicM(placeDeg), waterLevelM, offshoreM), waterLevelM, offshoreM};
  }
}

std::vector<float> earthAtlasReliefsM(const Survey& survey) {
  GlobeGrid::Reader heights = heightsFor(survey.spacingM);
  std::vector<float> reliefsM(survey.placesDeg.size());
  for (std::size_t i = 0; i < reliefsM.size(); ++i) reliefsM[i] = heights.magnitudeM(survey.placesDeg[i]);
  return reliefsM;
}

double earthAtlasHeightM(const glm::dvec2& placeDeg) { return heightsFor(0).cubicM(placeDeg); }

double earthAtlasSpacingM(const GeoBox& box) {
  const ShoreLines& lines = atlas().shores.lines();
  if (!lines.touch(widened(box, ShoreField::reachM(0)))) return atlas().heights.cellDeg(0) * kEarthMetresPerDeg;
  return lines.touch(widened(box, 2 * ShoreField::nodeM(0))) ? ShoreField::nodeM(0) / 2 : ShoreField::nodeM(2);
}

}  // namespace farside
