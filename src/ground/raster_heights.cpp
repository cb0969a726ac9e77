#include <algorithm>

#include "ground/raster_sources.h"
#include "ground/sea_level.h"

namespace farside {
namespace {

using Pyramid = RasterPyramid<HeightTexel>;

/// Heights fade in over this many texels from the raster's edge.
constexpr double kMarginTexels = 8;
// A place counts as covered if most of its surroundings have data, at any of these levels. Beside a straight edge of
// the data only half do at every level, so holes are filled and the data does not spread outwards.
constexpr int kFirstCoverLevel = 2;
constexpr int kLastCoverLevel = 8;
constexpr double kLeastCover = 0.6;
constexpr double kFullCover = 0.75;

struct Estimate {
  double heightM = 0;
  double weight = 0;
};

/// The 4 by 4 texels round a position.
class Neighbourhood {
 public:
  Neighbourhood(Pyramid::Reader& reader, int level, const glm::dvec2& position) {
    const glm::dvec2 cell = glm::floor(position - 0.5);
    share_ = position - 0.5 - cell;
    texels_ = reader.gather<4>(level, glm::ivec2(cell) - 1);
    for (const HeightTexel& texel : texels_) leastCover_ = std::min(leastCover_, texel.cover);
  }

  /// Its weight is 1 if all of the texels have data, and falls smoothly to 0 as those that have leave.
  Estimate height() const {
    if (leastCover_ > 0) return {sum(catmullRom, [](const HeightTexel& texel) { return texel.heightM; }), 1};
    const double present = sum(bSpline, [](const HeightTexel& texel) { return texel.cover > 0 ? 1 : 0; });
    if (present < 1e-9) return {};
    const double meanM = sum(bSpline, [](const HeightTexel& texel) { return texel.heightM; }) / present;
    return {sum(catmullRom, [&](const HeightTexel& texel) { return texel.cover > 0 ? texel.heightM : meanM; }),
            glm::smoothstep(0.0, 1.0, present)};
  }

  double cover() const {
    return leastCover_ >= kFullCover ? 1 : sum(bSpline, [](const HeightTexel& texel) { return texel.cover; });
  }

 private:
  using Weights = std::array<double, 4>;

  /// It passes through the samples.
  static Weights catmullRom(double t) {
    const double s = 1 - t;
    return {-0.5 * t * s * s, 1 + t * t * (1.5 * t - 2.5), 1 + s * s * (1.5 * s - 2.5), -0.5 * s * t * t};
  }

  /// It has no negative weights, so it can leave samples out.
  static Weights bSpline(double t) {
    const double s = 1 - t;
    return {s * s * s / 6, 2.0 / 3 + t * t * (0.5 * t - 1), 2.0 / 3 + s * s * (0.5 * s - 1), t * t * t / 6};
  }

  template <class Value>
  double sum(Weights (*kernel)(double), const Value& valueOf) const {
    const Weights across = kernel(share_.x);
    const Weights down = kernel(share_.y);
    double total = 0;
    for (int y = 0; y < 4; ++y) {
      double row = 0;
      for (int x = 0; x < 4; ++x) row += across[x] * valueOf(texels_[y * 4 + x]);
      total += down[y] * row;
    }
    return total;
  }

  std::array<HeightTexel, 16> texels_;
  glm::dvec2 share_;
  float leastCover_ = 1;
};

/// Bilinear among the texels that have data, and nothing if the nearest has none.
Estimate measure(Pyramid::Reader& reader, const glm::dvec2& position) {
  const glm::dvec2 cell = glm::floor(position - 0.5);
  const glm::dvec2 share = position - 0.5 - cell;
  const auto texels = reader.gather<2>(0, glm::ivec2(cell));
  if (texels[(share.y < 0.5 ? 0 : 2) + (share.x < 0.5 ? 0 : 1)].cover == 0) return {};
  glm::dvec2 sum(0);
  for (int i = 0; i < 4; ++i) {
    const double weight = (i % 2 == 0 ? 1 - share.x : share.x) * (i < 2 ? 1 - share.y : share.y) * texels[i].cover;
    sum += weight * glm::dvec2(texels[i].heightM, 1);
  }
  return {sum.x / sum.y, 1};
}

class RasterHeights final : public HeightSource {
 public:
  RasterHeights(OpenRaster raster, const HeightMeaning& meaning)
      : raster_(std::move(raster)),
        meaning_(meaning),
        ellipsoid_(bodyOf(meaning.body).ellipsoid),
        zeroM_(meaning.base == HeightBase::Centre ? ellipsoid_.radiiM.x : 0),
        pyramid_(raster_, [this](const RasterWindow& window) { return attempt([&] { return read(window); }); }) {}

  GeoBox extent() const override { return raster_.grid.extent(); }
  double spacingM(Survey& survey) const override { return raster_.spacingM(survey.box); }

  void sample(Survey& survey, std::span<SourceHeight> heights) const override {
    const RasterGrid& grid = raster_.grid;
    const std::vector<glm::dvec2> positions = grid.positionsOf(survey.placesDeg);
    const bool isPlain = survey.spacingM <= 0;
    const int level = pyramid_.levelFor(survey.spacingM);
    const double marginTexels = std::min(kMarginTexels, std::min(grid.size().x, grid.size().y) / 8.0);
    Pyramid::Reader reader(pyramid_, survey);
    const auto estimateAt = [&](const glm::dvec2& position) {
      return isPlain ? measure(reader, position) : smooth(reader, level, position);
    };
    for (std::size_t i = 0; i < positions.size(); ++i) {
      heights[i] = {};
      const double depth = grid.depthOf(positions[i]);
      if (!(depth >= -1e-6)) continue;
      Estimate estimate = estimateAt(positions[i]);
      meetAtPole(estimate, level, positions[i], estimateAt);
      if (!isPlain && depth < marginTexels) estimate.weight *= glm::smoothstep(0.0, marginTexels, depth);
      if (estimate.weight <= 0) continue;
      heights[i] = {estimate.heightM + baseM(survey.placesDeg[i]), static_cast<float>(estimate.weight)};
    }
  }

 private:
  std::vector<HeightTexel> read(const RasterWindow& window) const {
    const std::vector<double> values = *raster_.file->readValues(window);
    std::vector<HeightTexel> texels(values.size());
    std::ranges::transform(values, texels.begin(), [&](double value) {
      return std::isnan(value) ? HeightTexel{} : HeightTexel{static_cast<float>(value * meaning_.unitM - zeroM_), 1};
    });
    return texels;
  }

  /// What a level lacks comes from the coarser ones, as in Gortler and others' pull-push (1996).
  Estimate smooth(Pyramid::Reader& reader, int first, const glm::dvec2& position) const {
    const int top = static_cast<int>(pyramid_.levels().size()) - 1;
    const int last = std::min(top, std::max(first + 1, kLastCoverLevel));
    double sumM = 0;
    double unknown = 1;
    double uncovered = raster_.file->facts().mayHaveVoids ? 1 : 0;
    for (int level = first; level <= last && (unknown > 0 || uncovered > 0); ++level) {
      const bool tellsCover = uncovered > 0 && level >= std::min(kFirstCoverLevel, top);
      if (unknown == 0 && !tellsCover) continue;
      const Neighbourhood near(reader, level, position * pyramid_.levels()[level].scale);
      if (unknown > 0) {
        const Estimate estimate = near.height();
        sumM += unknown * estimate.weight * estimate.heightM;
        unknown *= 1 - estimate.weight;
      }
      if (tellsCover) uncovered *= 1 - glm::smoothstep(kLeastCover, kFullCover, near.cover());
    }
    return unknown < 1 ? Estimate{sumM / (1 - unknown), 1 - uncovered} : Estimate{};
  }

  /// A whole row of a global grid meets at the pole, which can have only one height.
  template <class EstimateAt>
  void meetAtPole(Estimate& estimate, int level, const glm::dvec2& position, const EstimateAt& estimateAt) const {
    const RasterGrid& grid = raster_.grid;
    const glm::dvec2 size = grid.size();
    const int end = position.y < size.y / 2 ? 0 : 1;
    const double fromPole = std::abs(position.y - grid.poleRows()[end]) * pyramid_.levels()[level].scale.y;
    if (fromPole >= 0.5 || !grid.wraps() || !grid.endsAtPole()[end]) return;
    glm::dvec2 pole(0);
    for (int quarter = 0; quarter < 4; ++quarter) {
      const Estimate part = estimateAt(glm::dvec2(quarter * size.x / 4, grid.poleRows()[end]));
      pole += part.weight / 4 * glm::dvec2(part.heightM, 1);
    }
    const glm::dvec2 own = estimate.weight * glm::dvec2(estimate.heightM, 1);
    const glm::dvec2 mixed = glm::mix(pole, own, glm::smoothstep(0.01, 0.5, fromPole));
    if (mixed.y > 0) estimate = {mixed.x / mixed.y, mixed.y};
  }

  /// How far above the ellipsoid a texel of zero lies.
  double baseM(const glm::dvec2& placeDeg) const {
    if (meaning_.base == HeightBase::Ellipsoid) return meaning_.shiftM;
    if (meaning_.base == HeightBase::Sea) return meaning_.shiftM + seaLevelM(meaning_.body, placeDeg);
    return meaning_.shiftM + zeroM_ - ellipsoid_.radiusM(upAt({glm::radians(placeDeg.y), glm::radians(placeDeg.x)}));
  }

  const OpenRaster raster_;
  const HeightMeaning meaning_;
  const Ellipsoid ellipsoid_;
  /// Taken off radii, so that floats can hold them.
  const double zeroM_;
  const Pyramid pyramid_;
};

}  // namespace

std::shared_ptr<const HeightSource> makeRasterHeights(OpenRaster raster, const HeightMeaning& meaning) {
  return std::make_shared<RasterHeights>(std::move(raster), meaning);
}

}  // namespace farside
