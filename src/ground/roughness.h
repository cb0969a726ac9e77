#pragma once

#include <functional>

#include "ground/geology_layout.wgsl.h"
#include "ground/ground_source.h"

namespace farside {

/// Data that says how steep the ground is.
struct SlopeSource {
  double spacingM = 0;
  GeoBox extent;
  /// The squared slope over `survey.spacingM` at each place, and then its weight.
  std::function<std::vector<glm::vec2>(Survey& survey)> sample;
};

SlopeSource slopesOf(const std::shared_ptr<const HeightSource>& heights, double radiusM);
SlopeSource slopesOfEarthAtlas();
/// From a body's relief map, which is read on first use.
SlopeSource slopesOfReliefMap(BodyId body);

/// Gives stakes the roughness that the data round them suggests, as far as the data reaches. Each depends on its own
/// place and on `survey.spacingM` alone.
void suggestRoughness(const SlopeSource& source, const wgsl::Recipe& recipe, Survey& survey,
                      std::span<wgsl::Stake> stakes);

}  // namespace farside
