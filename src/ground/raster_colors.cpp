#include <algorithm>
#include <bit>

#include "ground/color_scale.h"
#include "ground/raster_sources.h"

namespace farside {
namespace {

using Pyramid = RasterPyramid<glm::u8vec4>;

constexpr double kToleranceTexels = 0.05;
/// A scale of colours is fitted to a grid of this many values a side, less this share of them at each end.
constexpr int kSpreadSide = 96;
constexpr double kClippedShare = 0.005;
constexpr std::size_t kMostClasses = 24;

/// Two channels at a time. `share` is in 256ths.
std::uint32_t mixPacked(std::uint32_t from, std::uint32_t to, std::uint32_t share) {
  constexpr std::uint32_t kEven = 0x00FF00FF;
  const auto mixEven = [&](std::uint32_t a, std::uint32_t b) {
    return (((a & kEven) * (256 - share) + (b & kEven) * share + 0x00800080) >> 8) & kEven;
  };
  return mixEven(from, to) | mixEven(from >> 8, to >> 8) << 8;
}

glm::u8vec4 bilinear(Pyramid::Reader& reader, int level, const glm::dvec2& position) {
  // In 256ths from the centre of the texel two before the first, which keeps it positive.
  const glm::i64vec2 fixed(position * 256.0 + 384.5);
  const glm::uvec2 share(fixed.x & 255, fixed.y & 255);
  const auto texels = reader.gather<2>(level, glm::ivec2(fixed.x >> 8, fixed.y >> 8) - 2);
  if ((texels[0].a & texels[1].a & texels[2].a & texels[3].a) == 255) {
    const auto packed = std::bit_cast<std::array<std::uint32_t, 4>>(texels);
    return std::bit_cast<glm::u8vec4>(
        mixPacked(mixPacked(packed[0], packed[1], share.x), mixPacked(packed[2], packed[3], share.x), share.y));
  }
  const auto weighted = [&](int i) { return glm::vec4(glm::vec3(texels[i]), 1) * static_cast<float>(texels[i].a); };
  const glm::vec2 part = glm::vec2(share) / 256.0F;
  const glm::vec4 sum =
      glm::mix(glm::mix(weighted(0), weighted(1), part.x), glm::mix(weighted(2), weighted(3), part.x), part.y);
  return sum.a > 0 ? glm::u8vec4(glm::vec4(glm::vec3(sum) / sum.a, sum.a) + 0.5F) : glm::u8vec4(0);
}

class RasterColors final : public ColorSource {
 public:
  RasterColors(OpenRaster raster, bool isOverlay, std::optional<ColorScale> scale = {})
      : raster_(std::move(raster)),
        isOverlay_(isOverlay),
        scale_(scale),
        pyramid_(raster_, [this](const RasterWindow& window) { return attempt([&] { return read(window); }); }) {}

  GeoBox extent() const override { return raster_.grid.extent(); }
  double spacingM(Survey& survey) const override { return raster_.spacingM(survey.box); }
  bool isOverlay() const override { return isOverlay_; }

  std::optional<Legend> legend() const override {
    const RasterFacts& facts = raster_.file->facts();
    std::string title = facts.title.empty() ? raster_.name.substr(raster_.name.find_last_of("/\\") + 1) : facts.title;
    if (scale_) return scale_->legend(facts.unit.empty() ? title : title + ", " + facts.unit);
    if (!isOverlay_ || facts.classes.empty() || facts.classes.size() > kMostClasses) return std::nullopt;
    return Legend{std::move(title), facts.classes};
  }

  void sample(Survey& survey, std::span<glm::u8vec4> colors) const override {
    const int level = pyramid_.levelFor(survey.spacingM);
    const glm::dvec2 scale = pyramid_.levels()[level].scale;
    const std::vector<glm::dvec2> positions = positionsOf(survey);
    Pyramid::Reader reader(pyramid_, survey);
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const bool isInside = raster_.grid.depthOf(positions[i]) >= 0;
      colors[i] = isInside ? bilinear(reader, level, positions[i] * scale) : glm::u8vec4(0);
    }
  }

 private:
  std::vector<glm::u8vec4> read(const RasterWindow& window) const {
    if (!scale_) return *raster_.file->readColors(window);
    const std::vector<double> values = *raster_.file->readValues(window);
    std::vector<glm::u8vec4> colors(values.size());
    std::ranges::transform(values, colors.begin(), [&](double value) { return scale_->colorOf(value); });
    return colors;
  }

  std::vector<glm::dvec2> positionsOf(const Survey& survey) const {
    const RasterGrid& grid = raster_.grid;
    if (raster_.file->facts().crs.isInDegrees) return grid.positionsOf(survey.placesDeg);
    const double tolerance = kToleranceTexels * (survey.spacingM > 0 ? survey.spacingM / grid.texelM() : 1);
    return mapGrid(survey.columns, static_cast<std::uint32_t>(survey.placesDeg.size() / survey.columns), tolerance,
                   [&](std::uint32_t i) { return grid.positionsOf(survey.placesDeg.subspan(i, 1))[0]; });
  }

  const OpenRaster raster_;
  const bool isOverlay_;
  const std::optional<ColorScale> scale_;
  const Pyramid pyramid_;
};

}  // namespace

std::shared_ptr<const ColorSource> makeRasterColors(OpenRaster raster) {
  return std::make_shared<RasterColors>(std::move(raster), false);
}

std::shared_ptr<const ColorSource> makeRasterOverlay(OpenRaster raster) {
  const RasterFacts& facts = raster.file->facts();
  std::optional<ColorScale> scale;
  if (facts.holdsValues && (facts.isDeep || !facts.unit.empty())) {
    const std::vector<double> values = *raster.file->spreadOfValues(kSpreadSide);
    const auto clipped = static_cast<std::size_t>(kClippedShare * static_cast<double>(values.size()));
    scale.emplace(values.empty() ? glm::dvec2(0) : glm::dvec2(values[clipped], values[values.size() - 1 - clipped]));
  }
  return std::make_shared<RasterColors>(std::move(raster), true, scale);
}

}  // namespace farside
