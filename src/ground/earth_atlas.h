#pragma once

#include "ground/survey.h"

// The Earth's built-in heights, coasts and lakes. Safe from any thread.
namespace farside {

/// Heights are above sea level.
struct AtlasSample {
  /// Of the land, or of the water over it.
  float surfaceM = 0;
  /// As GroundSample's.
  float waterDepthM = 0;
  /// Of the nearest water: 0 by the sea.
  float waterLevelM = 0;
  /// From the shore, and negative on land. It stops growing after `shoreReachM`.
  float offshoreM = 0;
};

/// As HeightSource::sample.
void sampleEarthAtlas(const Survey& survey, std::span<AtlasSample> samples);

/// The land or the sea's bed above sea level, as measured, with no regard to the coast.
double earthAtlasHeightM(const glm::dvec2& placeDeg);

/// How far the heights about a place are from sea level, up or down.
double earthAtlasReliefM(const glm::dvec2& placeDeg);

/// Between the nodes of the heights.
inline constexpr double kEarthAtlasSpacingM = 9277;

/// Finer where there is a shore in or near the box.
double earthAtlasSpacingM(const GeoBox& box);

}  // namespace farside
