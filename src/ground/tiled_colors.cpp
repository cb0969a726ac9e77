#include <algorithm>

#include "formats/binary.h"
#include "ground/tiled_sources.h"

namespace farside::tiled {
namespace {

/// A pixel's four channels, 16 bits apart, so that one multiplication weighs them all.
using Wide = std::uint64_t;
constexpr Wide kLowBytes = 0x00ff'00ff'00ff'00ff;
constexpr Wide kHalves = 0x0080'0080'0080'0080;
/// As a patch's picture has.
constexpr int kSamplesAcrossBox = 256;

Wide widen(const std::uint8_t* rgba) {
  const Wide pixel = loadUnaligned<std::uint32_t>(rgba);
  return (pixel | pixel << 24) & kLowBytes;
}

glm::u8vec4 narrow(Wide wide) { return {wide & 255, wide >> 32 & 255, wide >> 16 & 255, wide >> 48 & 255}; }

/// `share` is out of 256.
Wide mix(Wide from, Wide to, Wide share) { return (from * (256 - share) + to * share + kHalves) >> 8 & kLowBytes; }

/// What is still to be found for one place.
struct Rest {
  std::uint32_t index;
  float share;
};

/// Bilinear filtering of one level, across its tiles' edges and the antimeridian.
class LevelSampler {
 public:
  LevelSampler(const Pyramid& pyramid, int level)
      : view_(pyramid, level),
        matrix_(view_.matrix()),
        reach_(1.0 / matrix_.tileWidthPx),
        limit_(glm::dvec2(180, pyramid.grid.planeFromPlace({0, 90}).y)),
        inner_(limit_ - matrix_.pixelSpan()) {}

  /// Whether any of the tiles that these places need is there.
  bool fetch(std::span<const glm::dvec2> planes, std::span<const Rest> rests, Survey& survey) {
    for (const Rest& rest : rests) {
      const glm::dvec2 plane = planes[rest.index];
      if (isInCurrent(plane)) continue;
      enter(plane);
      view_.want(tile_);
      if (isInCurrent(plane)) continue;
      for (const glm::dvec2 corner : {glm::dvec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}}) {
        view_.want(locate(plane + corner * reach_ * matrix_.tileSpan).tile);
      }
    }
    low_ = high_;
    return view_.fetch(survey);
  }

  /// Adds to a premultiplied colour, and takes what it has added from the rest.
  void add(glm::dvec2 plane, Rest& rest, glm::u8vec4& color) {
    if (!isInCurrent(plane)) {
      enter(plane);
      current_ = view_.at(tile_);
      if (current_ != nullptr) pixelsPerSpan_ = sizeOf(current_->image) / matrix_.tileSpan * glm::dvec2(256, -256);
      if (!isInCurrent(plane)) return addNearEdge(plane, rest, color);
    }
    if (current_ == nullptr) return;
    const Image& image = current_->image;
    const glm::ivec2 fixed = glm::ivec2((plane - northWest_) * pixelsPerSpan_) - 128;
    const glm::uvec2 pixel(fixed >> 8);
    if (rest.share < 1 || pixel.x >= image.width - 1 || pixel.y >= image.height - 1)
      return addNearEdge(plane, rest, color);
    const std::uint8_t* top = &image.rgba[(std::size_t{pixel.y} * image.width + pixel.x) * 4];
    const std::uint8_t* bottom = top + std::size_t{image.width} * 4;
    color = narrow(mix(mix(widen(top), widen(top + 4), fixed.x & 255),
                       mix(widen(bottom), widen(bottom + 4), fixed.x & 255), fixed.y & 255));
    rest.share = 0;
  }

 private:
  static glm::dvec2 sizeOf(const Image& image) { return {image.width, image.height}; }

  Spot locate(glm::dvec2 plane) const { return matrix_.locate({plane.x, std::clamp(plane.y, -limit_.y, limit_.y)}); }

  /// Whether it is more than a pixel inside the tile that was entered last.
  bool isInCurrent(glm::dvec2 plane) const {
    return plane.x > low_.x && plane.x < high_.x && plane.y > low_.y && plane.y < high_.y;
  }

  void enter(glm::dvec2 plane) {
    const Spot spot = locate(plane);
    tile_ = spot.tile;
    northWest_ = plane + glm::dvec2(-spot.share.x, spot.share.y) * matrix_.tileSpan;
    low_ = glm::max(northWest_ + glm::dvec2(reach_, reach_ - 1) * matrix_.tileSpan, -inner_);
    high_ = glm::min(northWest_ + glm::dvec2(1 - reach_, -reach_) * matrix_.tileSpan, inner_);
    if (!matrix_.holds(tile_)) low_ = high_;
  }

  void addNearEdge(glm::dvec2 plane, Rest& rest, glm::u8vec4& color) {
    // Servers send a single pixel for a blank tile, which must not reach across its neighbours.
    const glm::dvec2 usual = glm::round(matrix_.tileSpan / matrix_.pixelSpan());
    const glm::dvec2 size = current_ != nullptr ? glm::max(sizeOf(current_->image), usual) : usual;
    const glm::dvec2 along = glm::fract(locate(plane).share * size - 0.5);
    const glm::dvec2 step = glm::dvec2(1, -1) * matrix_.tileSpan / size;
    glm::vec4 sum(0);
    float lacking = 0;
    for (const glm::dvec2 corner : {glm::dvec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
      const glm::dvec2 weights = glm::mix(1.0 - along, along, corner);
      const auto weight = static_cast<float>(weights.x * weights.y);
      const Spot spot = locate(plane + (corner - along) * step);
      if (const Tile* tile = view_.at(spot.tile)) {
        const glm::uvec2 pixel(spot.share * sizeOf(tile->image));
        sum += weight *
               glm::vec4(narrow(widen(&tile->image.rgba[(std::size_t{pixel.y} * tile->image.width + pixel.x) * 4])));
      } else {
        lacking += weight;
      }
    }
    color = glm::min(glm::vec4(color) + rest.share * sum + 0.5F, 255.0F);
    rest.share *= lacking;
  }

  LevelView view_;
  const TileMatrix& matrix_;
  /// A pixel, as a share of a tile.
  double reach_;
  glm::dvec2 limit_;
  glm::dvec2 inner_;

  glm::ivec2 tile_{0};
  glm::dvec2 northWest_{0};
  glm::dvec2 low_{0};
  glm::dvec2 high_{0};
  const Tile* current_ = nullptr;
  /// In 256ths of a pixel.
  glm::dvec2 pixelsPerSpan_{0};
};

class TiledColors final : public ColorSource {
 public:
  TiledColors(Pyramid pyramid, bool isOverlay, std::optional<Legend> legend)
      : pyramid_(std::move(pyramid)),
        edge_(pyramid_.extent, 1.0 / 64, false),
        isOverlay_(isOverlay),
        legend_(std::move(legend)) {}

  GeoBox extent() const override { return pyramid_.extent; }
  double spacingM(Survey& survey) const override { return pyramid_.spacingM(survey, kSamplesAcrossBox); }
  std::vector<Credit> credits() const override { return pyramid_.credits(); }
  bool isOverlay() const override { return isOverlay_; }
  std::optional<Legend> legend() const override { return legend_; }

  void sample(Survey& survey, std::span<glm::u8vec4> colors) const override {
    std::ranges::fill(colors, glm::u8vec4(0));
    int level = std::min(pyramid_.levelFor(survey.spacingM, survey.box), pyramid_.deepestLevelIn(survey.box));
    if (level < 0) return;

    const std::span<const glm::dvec2> placesDeg = survey.placesDeg;
    const auto count = static_cast<std::uint32_t>(placesDeg.size());
    std::vector<glm::dvec2> mapped;
    if (pyramid_.grid.projection == Projection::Mercator) {
      mapped = mapGrid(survey.columns, count / survey.columns, pyramid_.grid.levels[level].pixelSpan() / 16,
                       [&](std::uint32_t i) { return pyramid_.grid.planeFromPlace(placesDeg[i]); });
    }
    const std::span<const glm::dvec2> planes = mapped.empty() ? placesDeg : mapped;

    const bool isInside = edge_.isOneThroughout(survey.box);
    std::vector<Rest> rests(count);
    for (std::uint32_t i = 0; i < count; ++i) rests[i] = {i, 1};
    if (!isInside) std::erase_if(rests, [&](const Rest& rest) { return !edge_.holds(placesDeg[rest.index]); });

    for (; level >= pyramid_.topLevel && !rests.empty(); --level) {
      LevelSampler sampler(pyramid_, level);
      if (!sampler.fetch(planes, rests, survey)) continue;
      std::size_t kept = 0;
      for (Rest rest : rests) {
        sampler.add(planes[rest.index], rest, colors[rest.index]);
        if (rest.share > 0) rests[kept++] = rest;
      }
      rests.resize(kept);
    }

    for (std::uint32_t i = 0; i < count; ++i) {
      glm::u8vec4& color = colors[i];
      if (color.a == 0) continue;
      const int alpha = color.a;
      if (alpha < 255) color = glm::ivec4(glm::min((glm::ivec3(color) * 255 + alpha / 2) / alpha, 255), alpha);
      if (!isInside) color.a = static_cast<std::uint8_t>(std::lround(alpha * edge_.at(placesDeg[i])));
    }
  }

 private:
  Pyramid pyramid_;
  EdgeFade edge_;
  bool isOverlay_;
  std::optional<Legend> legend_;
};

}  // namespace

GroundLayer colorLayer(Pyramid pyramid, const Source& source, std::optional<Legend> legend) {
  return {.colors = std::make_shared<TiledColors>(std::move(pyramid), source.opacity.has_value(), std::move(legend)),
          .opacity = static_cast<float>(source.opacity.value_or(1))};
}

}  // namespace farside::tiled
