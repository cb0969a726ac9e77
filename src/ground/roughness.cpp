#include "ground/roughness.h"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "core/units.h"
#include "cosmos/atlas.h"
#include "ground/cube.h"
#include "ground/earth_atlas.h"

namespace farside {
namespace {

/// How the slope of an octave falls with its length. It is that of relief.wgsl.
constexpr double kFall = 0.65;
constexpr double kGain = 1.1;
constexpr int kTaps = 4;

/// Of the Moon's, which is the only one besides the Earth's.
constexpr double kReliefMapTexels = 2048;

glm::dvec2 steppedDeg(const glm::dvec2& placeDeg, const glm::dvec2& stepRad) {
  const glm::dmat3 axes = enuAxesAt(geodeticFromLocation({placeDeg.y, placeDeg.x}));
  return placeDegOf(axes * glm::dvec3(stepRad, 1));
}

using HeightsAt = std::function<void(Survey&, std::span<SourceHeight>)>;

std::vector<glm::vec2> slopesFromHeights(const HeightsAt& heightsAt, double radiusM, Survey& survey) {
  const double stepRad = survey.spacingM / radiusM;
  std::vector<glm::dvec2> placesDeg;
  for (const glm::dvec2& placeDeg : survey.placesDeg) {
    placesDeg.insert(placesDeg.end(),
                     {placeDeg, steppedDeg(placeDeg, {stepRad, 0}), steppedDeg(placeDeg, {0, stepRad})});
  }
  Survey wider{placesDeg, static_cast<std::uint32_t>(placesDeg.size()), boxAround(placesDeg), survey.spacingM,
               survey.isCancelled};
  std::vector<SourceHeight> heights(placesDeg.size());
  heightsAt(wider, heights);
  survey.missing.append_range(wider.missing);
  std::vector<glm::vec2> slopes;
  for (const SourceHeight* at = heights.data(); at != heights.data() + heights.size(); at += 3) {
    const glm::dvec2 slope = (glm::dvec2(at[1].heightM, at[2].heightM) - at[0].heightM) / survey.spacingM;
    const float weight = std::min({at[0].weight, at[1].weight, at[2].weight});
    slopes.emplace_back(weight > 0 ? glm::dot(slope, slope) : 0, weight);
  }
  return slopes;
}

/// The nodes of a cubic lattice that lie round some stakes. Unlike a grid on a face, it has no seam.
class Nodes {
 public:
  Nodes(std::span<const wgsl::Stake> stakes, double stepUnits) : stepUnits_(stepUnits) {
    glm::ivec3 last = first_ = glm::floor(pointOf(stakes[0]));
    for (const wgsl::Stake& stake : stakes) {
      first_ = glm::min(first_, glm::ivec3(glm::floor(pointOf(stake))));
      last = glm::max(last, glm::ivec3(glm::floor(pointOf(stake))));
    }
    size_ = last - first_ + 2;
    numbers_.assign(static_cast<std::size_t>(size_.x) * size_.y * size_.z, -1);
    glm::ivec3 before = first_ - 1;
    for (const wgsl::Stake& stake : stakes) {
      const glm::ivec3 cell = glm::floor(pointOf(stake));
      for (int corner = 0; corner < 8 && cell != before; ++corner) {
        int& number = numbers_[indexOf(cell + cornerOf(corner))];
        if (number >= 0) continue;
        number = static_cast<int>(placesDeg.size());
        placesDeg.push_back(placeDegOf(cell + cornerOf(corner)));
      }
      before = cell;
    }
  }

  glm::vec2 between(std::span<const glm::vec2> values, const wgsl::Stake& stake) const {
    const glm::dvec3 point = pointOf(stake);
    const glm::dvec3 share = glm::smoothstep(0.0, 1.0, glm::fract(point));
    const auto at = [&](int corner) {
      return glm::dvec2(values[numbers_[indexOf(glm::ivec3(glm::floor(point)) + cornerOf(corner))]]);
    };
    const auto row = [&](int corner) { return glm::mix(at(corner), at(corner + 1), share.x); };
    return glm::mix(glm::mix(row(0), row(2), share.y), glm::mix(row(4), row(6), share.y), share.z);
  }

  std::vector<glm::dvec2> placesDeg;

 private:
  static glm::ivec3 cornerOf(int corner) { return {corner & 1, corner >> 1 & 1, corner >> 2}; }
  glm::dvec3 pointOf(const wgsl::Stake& stake) const { return glm::dvec3(stake.x, stake.y, stake.z) / stepUnits_; }
  std::size_t indexOf(const glm::ivec3& node) const {
    const glm::ivec3 at = node - first_;
    return (static_cast<std::size_t>(at.z) * size_.y + at.y) * size_.x + at.x;
  }

  double stepUnits_;
  glm::ivec3 first_{0};
  glm::ivec3 size_{0};
  std::vector<int> numbers_;
};

}  // namespace

SlopeSource slopesOf(const std::shared_ptr<const HeightSource>& heights, double radiusM) {
  Survey whole{.box = heights->extent()};
  return {heights->spacingM(whole), whole.box, [heights, radiusM](Survey& survey) {
            return slopesFromHeights(std::bind_front(&HeightSource::sample, heights), radiusM, survey);
          }};
}

SlopeSource slopesOfEarthAtlas() {
  const auto land = [](Survey& survey, std::span<SourceHeight> heights) {
    std::ranges::transform(survey.placesDeg, heights.begin(), [](const glm::dvec2& placeDeg) {
      return SourceHeight{std::max(earthAtlasHeightM(placeDeg), 0.0), 1};
    });
  };
  return {kEarthAtlasSpacingM, {}, [land](Survey& survey) { return slopesFromHeights(land, kWgs84.radiiM.x, survey); }};
}

SlopeSource slopesOfReliefMap(BodyId body) {
  const auto kept = std::make_shared<std::pair<std::once_flag, MapImage>>();
  const auto sample = [body, kept](Survey& survey) {
    std::call_once(kept->first, [&] { kept->second = loadMap(body, MapKind::Relief); });
    const Image& image = kept->second.image;
    std::vector<glm::vec2> slopes;
    for (const glm::dvec2& placeDeg : survey.placesDeg) {
      const glm::uvec2 size(image.width, image.height);
      const glm::uvec2 at =
          glm::min(glm::uvec2((0.5 + placeDeg / glm::dvec2(360, -180)) * glm::dvec2(size)), size - 1U);
      const std::uint8_t* texel = &image.rgba[4 * (std::size_t{at.y} * size.x + at.x)];
      const glm::vec2 slope = (glm::vec2(texel[0], texel[1]) / 127.5F - 1.0F) * kept->second.scale.x;
      slopes.emplace_back(glm::dot(slope, slope), 1);
    }
    return slopes;
  };
  return {2 * kPi * bodyOf(body).ellipsoid.radiiM.x / kReliefMapTexels, {}, sample};
}

void suggestRoughness(const SlopeSource& source, const wgsl::Recipe& recipe, Survey& survey,
                      std::span<wgsl::Stake> stakes) {
  const double baseM = std::max(source.spacingM, survey.spacingM);
  const double stepM = std::max(2 * source.spacingM, 8 * survey.spacingM);
  const Nodes nodes(stakes, stepM / recipe.unitM);
  const double tapRad = 0.35 * stepM / (recipe.unitM * wgsl::PLACE_RADIUS);
  std::vector<glm::dvec2> tapsDeg;
  for (const glm::dvec2& placeDeg : nodes.placesDeg) {
    for (int tap = 0; tap < kTaps; ++tap) {
      tapsDeg.push_back(steppedDeg(placeDeg, tapRad * (glm::dvec2(glm::ivec2(tap % 2, tap / 2)) * 2.0 - 1.0)));
    }
  }
  Survey taps{.placesDeg = tapsDeg, .spacingM = baseM, .isCancelled = survey.isCancelled};
  const std::vector<glm::vec2> slopes = source.sample(taps);
  survey.missing.append_range(taps.missing);

  // Each is a roughness times its weight, and the weight.
  std::vector<glm::vec2> values(nodes.placesDeg.size());
  const double gain = kGain * (1 + 1.3 * recipe.erosion * recipe.erosion) *
                      std::pow(1 + 2 * baseM / recipe.kneeM, kFall) / wgsl::STEEPEST;
  for (std::size_t node = 0; node < values.size(); ++node) {
    glm::vec2 sum{0};
    for (const glm::vec2& tap : std::span(slopes).subspan(node * kTaps, kTaps)) sum += glm::vec2(tap.x, 1) * tap.y;
    const double roughness = sum.y > 0 ? wgsl::STEEPEST * std::tanh(gain * std::sqrt(sum.x / sum.y)) : 0;
    values[node] = glm::vec2(roughness, 1) * (sum.y / kTaps);
  }
  for (wgsl::Stake& stake : stakes) {
    const glm::vec2 value = nodes.between(values, stake);
    stake.roughness = stake.roughness * (1 - value.y) + value.x;
  }
}

}  // namespace farside
