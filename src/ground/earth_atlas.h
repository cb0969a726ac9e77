#pragma once

#include "ground/survey.h"

// The Earth's built-in heights, coasts and lakes. Heights are above sea level. Safe from any thread.
namespace farside {

/// Depth for each metre from the shore, where nothing better is known.
inline constexpr float kShelfSlope = 1.0F / 60;

/// Of its heights, at the equator.
inline constexpr double kEarthAtlasSpacingM = 9277;

/// As GroundSample, but above sea level.
struct WetGround {
  double surfaceM = 0;
  double waterDepthM = 0;
};

struct AtlasSample {
  WetGround ground;
  /// Of the nearest water, and so 0 by the sea. Far from any, it is 0 or under the ground.
  float waterLevelM = 0;
  /// From the shore, and negative on land.
  float offshoreM = 0;
};

/// How far the shore has a say, in a survey of some spacing.
class ShoreProfile {
 public:
  explicit ShoreProfile(double spacingM);

  /// `offshoreM` stops growing here.
  float reachM() const { return reachM_; }
  /// Bends a coarse height of the land or the bed so that it meets the water at the atlas's shore.
  WetGround shaped(float heightM, float waterLevelM, float offshoreM) const;

 private:
  float reachM_;
  float riseM_;
};

/// As HeightSource::sample.
void sampleEarthAtlas(const Survey& survey, std::span<AtlasSample> samples);

/// How far the heights about each place are from sea level, up or down.
std::vector<float> earthAtlasReliefsM(const Survey& survey);

/// The land or the sea's bed as it was measured, with no regard to the shore.
double earthAtlasHeightM(const glm::dvec2& placeDeg);

/// As GroundSource::spacingM. It is finer at and near a shore.
double earthAtlasSpacingM(const GeoBox& box);

}  // namespace farside
