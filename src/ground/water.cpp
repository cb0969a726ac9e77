#include "ground/water.h"

#include <algorithm>

#include "ground/sea_level.h"
#include "ground/shore_field.h"
#include "ground/splines.h"

namespace farside {
namespace {

/// A source that is coarser than this knows less of the shore than the atlas does.
constexpr double kCoarsestShoreM = 500;
/// How far the atlas's shore is usually from the true one.
constexpr float kShoreErrorM = 300;
/// A file's sea, at exactly zero, has to count as wet.
constexpr float kAwashM = 0.25F;
/// Of open water where the atlas has land.
constexpr float kLeastDepthM = 2;

WetGround mixed(const WetGround& a, const WetGround& b, double share) {
  return {glm::mix(a.surfaceM, b.surfaceM, share), glm::mix(a.waterDepthM, b.waterDepthM, share)};
}

float openDepthM(const AtlasSample& atlas) {
  return kLeastDepthM + std::max(0.0F, static_cast<float>(atlas.ground.waterDepthM));
}

/// 1 where the nearest water is the sea, and 0 where it is a lake.
float seaShare(const AtlasSample& atlas) { return ramp(1, 0.1F, std::abs(atlas.waterLevelM)); }

WetGround fromMask(float heightM, float wetness, const AtlasSample& atlas, float reachM) {
  // The deep is kept away from the shore, which would move if it were interpolated against that.
  const float depthM = wetness * kLeastDepthM + ramp(0.5F, 1, wetness) * (openDepthM(atlas) - kLeastDepthM);
  // Sources differ by metres over the geoid, and some hold the bed. Well above it, this is a lake or a river.
  const float sea = seaShare(atlas) * ramp(8, 4, heightM) * ramp(-reachM, -0.7F * reachM, atlas.offshoreM);
  return {heightM * (1 - sea * ramp(-0.5F, 0, wetness)), depthM};
}

WetGround bySea(float heightM, float reliefM, const AtlasSample& atlas, float reachM) {
  // Polders lie behind low, flat coasts, so there the sea may not stray far from the atlas's.
  const float strayM = glm::mix(kShoreErrorM, 0.85F * reachM, ramp(20, 60, reliefM));
  const float shelfM = (atlas.offshoreM + strayM) * kShelfSlope;
  const float belowM = kAwashM - heightM;
  if (belowM <= 0 || shelfM <= 0) return {heightM, std::min(belowM, shelfM)};

  // Where the file holds a bed, that is the depth. Where it is flat, the atlas's is.
  const float sunk = ramp(0, kAwashM, belowM);
  const float depthM = belowM + sunk * ramp(30, 5, belowM) * std::max(0.0F, openDepthM(atlas) - belowM);
  return {heightM * (1 - sunk * ramp(0, 1, shelfM)),
          glm::mix(std::min(depthM, shelfM), depthM, ramp(0, reachM / 2, atlas.offshoreM))};
}

/// `riseM` is how much the height changes within half a cell.
WetGround byLake(float heightM, float riseM, const AtlasSample& atlas, float reachM) {
  const float aboveM = heightM - atlas.waterLevelM;
  // Most of the atlas's levels are estimates, so the file's own stands.
  const float flat = ramp(0.4F, 0.02F, riseM) * ramp(120, 60, std::abs(aboveM));
  const float bed = ramp(kShoreErrorM, reachM / 2, atlas.offshoreM) * ramp(0, -10, aboveM);
  const float wet = std::max(flat, bed);
  const float depthM = (2 * wet - 1) * kLeastDepthM + ramp(0.75F, 1, wet) * (openDepthM(atlas) - kLeastDepthM);
  return {heightM - aboveM * bed * ramp(-15, -30, aboveM),
          std::min(depthM, static_cast<float>(atlas.ground.waterDepthM) + kShoreErrorM * kShelfSlope)};
}

/// The most that the source's height above the sea changes, a short step to the east or to the south.
std::vector<float> risesM(const HeightSource& source, Survey& survey, double stepM, std::span<const float> heightsM) {
  const double stepDeg = stepM / kEarthMetresPerDeg;
  std::vector<glm::dvec2> placesDeg(heightsM.size());
  Survey beside{placesDeg, survey.columns, survey.box, survey.spacingM, survey.isCancelled};
  beside.box.eastDeg += stepDeg;
  beside.box.southDeg = std::max(-90.0, beside.box.southDeg - stepDeg);

  std::vector<float> rises(heightsM.size());
  std::vector<double> seaM(heightsM.size());
  for (const glm::dvec2 step : {glm::dvec2(stepDeg, 0), glm::dvec2(0, -stepDeg)}) {
    for (std::size_t i = 0; i < rises.size(); ++i) {
      placesDeg[i] = glm::clamp(survey.placesDeg[i] + step, {-180, -90}, {180, 90});
    }
    std::vector<SourceHeight> heights(rises.size());
    source.sample(beside, heights);
    seaLevelsM(kEarth, placesDeg, seaM);
    for (std::size_t i = 0; i < rises.size(); ++i) {
      if (heights[i].weight <= 0) continue;
      rises[i] = std::max(rises[i], std::abs(static_cast<float>(heights[i].heightM - seaM[i]) - heightsM[i]));
    }
  }
  survey.missing.insert(survey.missing.end(), beside.missing.begin(), beside.missing.end());
  return rises;
}

}  // namespace

std::vector<WetGround> findWater(const HeightSource& source, double finestM, Survey& survey,
                                 std::span<const SourceHeight> heights, std::span<const double> seaLevelsM,
                                 std::span<const AtlasSample> atlas) {
  const ShoreProfile profile(survey.spacingM);
  const double spacingM = std::max(finestM, survey.spacingM);
  std::vector<float> heightsM(heights.size());
  for (std::size_t i = 0; i < heights.size(); ++i) heightsM[i] = static_cast<float>(heights[i].heightM - seaLevelsM[i]);

  // Each is worked out only if some place needs it.
  std::vector<float> reliefsM;
  std::vector<float> rises;
  std::vector<WetGround> ground(heights.size());
  for (std::size_t i = 0; i < heights.size(); ++i) {
    if (heights[i].weight <= 0) continue;
    if (!std::isnan(heights[i].wetness)) {
      ground[i] = fromMask(heightsM[i], heights[i].wetness, atlas[i], profile.reachM());
    } else if (finestM > kCoarsestShoreM) {
      ground[i] = profile.shaped(heightsM[i], atlas[i].waterLevelM, atlas[i].offshoreM);
    } else {
      if (reliefsM.empty()) reliefsM = earthAtlasReliefsM(survey);
      ground[i] = bySea(heightsM[i], reliefsM[i], atlas[i], profile.reachM());
      const float sea = seaShare(atlas[i]);
      if (sea == 1) continue;
      // Further inland than this, it is dry whatever the rise.
      const bool mayBeLake = atlas[i].ground.waterDepthM + kShoreErrorM * kShelfSlope > -kLeastDepthM;
      if (mayBeLake && rises.empty()) rises = risesM(source, survey, spacingM / 2, heightsM);
      ground[i] = mixed(byLake(heightsM[i], mayBeLake ? rises[i] : 1, atlas[i], profile.reachM()), ground[i], sea);
    }
  }
  return ground;
}

}  // namespace farside
