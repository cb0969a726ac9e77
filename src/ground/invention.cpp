#include "ground/invention.h"

#include <algorithm>
#include <cmath>

#include "core/units.h"
#include "cosmos/atlas.h"
#include "cosmos/radius_grid.h"
#include "ground/cube.h"
#include "ground/earth_atlas.h"
#include "ground/sea_level.h"

namespace farside {
namespace {

/// A landform may be this share of its distance from held ground.
constexpr double kGrowth = 0.5;
/// Pixels add landforms this much smaller than the cells that they lie on.
constexpr double kFinerInPixels = 4;
/// From the Earth's shores, to where its mountains have their full height.
constexpr float kCoastM = 3000;

HeldGround heldBy(const GeoBox& box, double spacingM, double radiusM) {
  const auto upOf = [&](double east, double north) {
    return upAt(geodeticFromLocation(
        {std::lerp(box.southDeg, box.northDeg, north), std::lerp(box.westDeg, box.eastDeg, east)}));
  };
  HeldGround held{upOf(0.5, 0.5), 0, spacingM};
  for (const double east : {0.0, 0.25, 0.5}) {
    for (const double north : {0.0, 0.5, 1.0}) {
      held.radiusM = std::max(held.radiusM, radiusM * glm::distance(held.centre, upOf(east, north)));
    }
  }
  return held;
}

/// The Earth's shores are measured, so invented valleys stay above the sea.
float addedOnEarthM(float inventedM, float aboveSeaM) {
  const float roomM = std::max(aboveSeaM, 0.5F);
  return inventedM >= 0 ? inventedM : roomM * std::tanh(inventedM / roomM);
}

}  // namespace

Invention::Invention(std::shared_ptr<const Geology> geology, const std::vector<GroundLayer>& layers,
                     std::vector<HeldGround> underModels, bool continuesEarth)
    : geology_(std::move(geology)),
      radiusM_(bodyOf(geology_->body()).ellipsoid.radiiM.x),
      held_(std::move(underModels)) {
  const BodyId body = geology_->body();
  while (finestLevel_ < kDeepestLevel &&
         PatchKey{0, finestLevel_}.cellM(radiusM_) * wgsl::LEAST_CELLS > 1.2 * geology_->recipe().shortestM) {
    ++finestLevel_;
  }
  if (bodyOf(body).isIrregular) held_.push_back(heldBy({}, 4 * kPi * radiusM_ / kFigureColumns, radiusM_));
  if (body == kEarth) held_.push_back(heldBy({}, kEarthAtlasSpacingM, radiusM_));
  std::vector<SlopeSource> named;
  for (const GroundLayer& layer : layers) {
    if (!layer.heights) continue;
    const SlopeSource source = slopesOf(layer.heights, radiusM_);
    const bool isKept = body == kEarth && !continuesEarth;
    held_.push_back(heldBy(source.extent, isKept ? 0 : source.spacingM, radiusM_));
    if (!isKept) named.push_back(source);
  }
  const bool isCovered = Terrain(body, layers).coversBody();
  if (body == kEarth) slopes_.push_back(slopesOfEarthAtlas());
  if (!isCovered && hasMap(body, MapKind::Relief)) slopes_.push_back(slopesOfReliefMap(body));
  std::ranges::stable_sort(named, std::greater(), &SlopeSource::spacingM);
  slopes_.append_range(named);
}

double Invention::heldM(const glm::dvec3& up) const {
  double sizeM = 8 * radiusM_;
  for (const HeldGround& it : held_) {
    sizeM = std::min(sizeM, it.sizeM + kGrowth * std::max(radiusM_ * glm::distance(up, it.centre) - it.radiusM, 0.0));
  }
  return sizeM;
}

double Invention::largestM(const glm::dvec3& direction) const {
  const double sizeM = heldM(glm::normalize(direction));
  return sizeM < 0.1 * geology_->recipe().shortestM ? 0 : sizeM;
}

void Invention::addStakes(const Plot& plot, std::vector<wgsl::Stake>& stakes) const {
  double largestM = 0;
  for (const glm::dvec3& direction : plot.directions) {
    wgsl::Stake& stake = stakes.emplace_back(geology_->stakeAt(direction));
    stake.heldM = static_cast<float>(this->largestM(direction));
    largestM = std::max<double>(largestM, stake.heldM);
  }
  const std::span<wgsl::Stake> own = std::span(stakes).last(plot.directions.size());
  for (const SlopeSource& source : slopes_) {
    // The roughness of a coarser grid is never used, unless the source is only a map.
    const bool isUsed = plot.survey->spacingM < kFinerInPixels * source.spacingM;
    if (largestM > 0 && isUsed) suggestRoughness(source, geology_->recipe(), *plot.survey, own);
  }
  for (std::size_t i = 0; i < own.size() && geology_->body() == kEarth; ++i) {
    own[i].roughness *= glm::smoothstep(0.0F, kCoastM * kShelfSlope, -plot.samples[i].waterDepthM);
    if (own[i].roughness == 0) own[i].heldM = 0;
  }
}

std::vector<glm::uvec2> Invention::apply(std::span<const Plot> plots) const {
  std::vector<wgsl::Stake> stakes;
  std::vector<StakeGroup> groups;
  bool addsAny = false;
  for (const Plot& plot : plots) {
    addStakes(plot, stakes);
    // A patch that is split for a neighbour's sake must not move the ground.
    const double cellM = std::max(plot.survey->spacingM, PatchKey{0, finestLevel_}.cellM(radiusM_));
    groups.push_back({static_cast<std::uint32_t>(plot.samples.size()), cellM});
    addsAny |= std::ranges::any_of(std::span(stakes).last(plot.samples.size()),
                                   [&](const wgsl::Stake& it) { return it.heldM * kFinerInPixels > cellM; });
  }
  if (!addsAny) return {};

  const std::vector<wgsl::Sculpted> answers = geology_->sculpt(std::move(stakes), groups);
  std::vector<glm::uvec2> covers;
  covers.reserve(answers.size());
  const BodyId body = geology_->body();
  for (const Plot& plot : plots) {
    for (std::size_t i = 0; i < plot.samples.size(); ++i) {
      GroundSample& sample = plot.samples[i];
      const wgsl::Sculpted& answer = answers[covers.size()];
      covers.push_back(answer.cover);
      if (body != kEarth) {
        sample = {sample.surfaceM + answer.surfaceM, answer.waterDepthM};
        continue;
      }
      const double seaM = answer.surfaceM < 0 ? seaLevelM(kEarth, placeDegOf(plot.directions[i])) : 0;
      sample.surfaceM += addedOnEarthM(answer.surfaceM, sample.surfaceM - static_cast<float>(seaM));
    }
  }
  return covers;
}

}  // namespace farside
