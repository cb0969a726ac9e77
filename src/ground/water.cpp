#include "ground/water.h"

#include <algorithm>

namespace farside {
namespace {

/// Depth for each metre from the shore.
constexpr double kShelfSlope = 1.0 / 60;
/// A file's sea at exactly zero has to count as wet.
constexpr double kAwashM = 0.25;
/// What water is given where the atlas has land.
constexpr double kLeastDepthM = 2;

double ramp(double from, double to, double value) {
  const double t = std::clamp((value - from) / (to - from), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

double openDepthM(const AtlasSample& atlas) { return kLeastDepthM + std::max(0.0F, atlas.waterDepthM); }

/// 1 where the nearest water is the sea, and 0 where it is a lake.
double seaShare(const AtlasSample& atlas) { return ramp(1, 0.1, std::abs(atlas.waterLevelM)); }

/// How far the atlas's shore may be from a file's. Polders lie behind low, flat coasts, so there it is trusted more.
double shoreDoubtM(const glm::dvec2& placeDeg, double spacingM) {
  return glm::mix(300.0, 3000.0, ramp(20, 60, earthAtlasReliefM(placeDeg))) + spacingM;
}

WetGround fromMask(double heightM, double wetness, const AtlasSample& atlas) {
  // The deep is kept away from the shore, which would move if it were interpolated against that.
  const double depthM = wetness * kLeastDepthM + ramp(0.5, 1, wetness) * (openDepthM(atlas) - kLeastDepthM);
  // Sources differ by metres over the geoid, and some hold the bed. Well above it, this is a lake or a river.
  const double sea = seaShare(atlas) * ramp(8, 4, heightM) * ramp(-3500, -2500, atlas.offshoreM);
  return {heightM * (1 - sea * ramp(-0.5, 0, wetness)), depthM};
}

WetGround bySea(double heightM, const glm::dvec2& placeDeg, const AtlasSample& atlas, double spacingM) {
  const double belowM = kAwashM - heightM;
  double insideM = atlas.offshoreM;
  if (heightM < 50) insideM += shoreDoubtM(placeDeg, spacingM);
  // Beyond the reach of the atlas's distances, all is dry.
  const double limitM = std::min(insideM, atlas.offshoreM + 3500.0 + spacingM) * kShelfSlope;
  if (belowM <= 0 || limitM <= 0) return {heightM, std::min({belowM, limitM, 0.0})};

  // Where the file holds a bed, that is the depth. Where it is flat, the atlas's is.
  const double depthM = belowM + ramp(0, kAwashM, belowM) * ramp(30, 5, belowM) * openDepthM(atlas);
  const double shelfM = limitM * (1 + 200 * ramp(0, 3000, atlas.offshoreM));
  return {heightM * (1 - ramp(0, kAwashM, belowM) * ramp(0, 1, limitM)), std::min(depthM, shelfM)};
}

WetGround byLake(double heightM, const AtlasSample& atlas) {
  const double aboveM = heightM - atlas.waterLevelM;
  return {heightM, std::min<double>(atlas.waterDepthM, 20 - aboveM)};
}

}  // namespace

std::vector<WetGround> findWater(const HeightSource& /*source*/, Survey& survey, std::span<const SourceHeight> heights,
                                 std::span<const double> seaLevelsM, std::span<const AtlasSample> atlas) {
  std::vector<WetGround> ground(heights.size());
  for (std::size_t i = 0; i < heights.size(); ++i) {
    if (heights[i].weight <= 0) continue;
    const double heightM = heights[i].heightM - seaLevelsM[i];
    if (!std::isnan(heights[i].wetness)) {
      ground[i] = fromMask(heightM, heights[i].wetness, atlas[i]);
    } else {
      ground[i] = seaShare(atlas[i]) > 0.5 ? bySea(heightM, survey.placesDeg[i], atlas[i], survey.spacingM)
                                           : byLake(heightM, atlas[i]);
    }
  }
  return ground;
}

}  // namespace farside
