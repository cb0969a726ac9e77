#include <algorithm>

#include "ground/sea_level.h"
#include "ground/splines.h"
#include "ground/tiled_sources.h"

namespace farside::tiled {
namespace {

/// Beside a tile that is not there, a level gives way to the one above over this share of a tile. It has wholly done
/// so where its filter would reach across.
constexpr double kFadeShare = 1.0 / 10;
constexpr double kReachShare = 1.0 / 64;
/// A level is blended in until its pixels are this share of the spacing, which changes with the latitude.
constexpr double kWholePixelShare = 0.8;

/// The tiles of all longitudes meet at a pole, and need not agree. So within this of it they give way to one height.
constexpr double kPoleCapDeg = 0.5;
/// Half a patch's: the level that says whether to refine one is then loaded already.
constexpr int kSamplesAcrossBox = 32;

/// The weights of four samples in a row, for a place `t` of the way from the second to the third.
using Kernel = glm::vec4 (*)(float t);

glm::vec4 tentWeights(float t) { return {0, 1 - t, t, 0}; }

/// They are made to sum to one in doubles, or level ground would be rough in proportion to its height.
template <Kernel kKernel>
glm::dvec4 weightsAt(double t) {
  glm::dvec4 weights(kKernel(static_cast<float>(t)));
  weights[1] = 1 - weights[0] - weights[2] - weights[3];
  return weights;
}

/// One place on one level of a quadtree, with the tiles that it is near.
class Neighborhood {
 public:
  Neighborhood(LevelView& view, glm::dvec2 plane) : view_(view), spot_(view.matrix().locate(plane)) {
    for (int axis = 0; axis < 2; ++axis) {
      toward_[axis] = spot_.share[axis] < kFadeShare ? -1 : spot_.share[axis] > 1 - kFadeShare ? 1 : 0;
    }
    const int row = spot_.tile.y + toward_.y;
    if (row < 0 || row >= view.matrix().tiles.y) toward_.y = 0;
  }

  const Spot& spot() const { return spot_; }

  void want() {
    forEachNeighbor([&](glm::ivec2 step) { view_.want(beside(step)); });
    view_.want(spot_.tile);
  }

  /// 0 at a tile that is not there, and 1 well away from any.
  double fade() {
    const glm::dvec2 toEdge = glm::min(spot_.share, 1.0 - spot_.share);
    double least = 1;
    forEachNeighbor([&](glm::ivec2 step) {
      if (view_.at(beside(step)) != nullptr) return;
      const double distance = std::max(step.x != 0 ? toEdge.x : 0, step.y != 0 ? toEdge.y : 0);
      least = std::min(least, glm::smoothstep(kReachShare, kFadeShare, distance));
    });
    return least;
  }

  /// Filters one of the planes of `own`, and of its neighbours, as if all had `side` samples a side.
  template <Kernel kKernel>
  double filter(const Tile& own, Plane Tile::* member, int side) {
    const Plane& plane = own.*member;
    const glm::dvec2 pixel = spot_.share * static_cast<double>(side) + 0.5;
    const glm::ivec2 first = glm::ivec2(pixel) - 2;
    const bool isInside = first.x >= 0 && first.y >= 0 && first.x + 3 < side && first.y + 3 < side;
    if (isInside && plane.side == 1) return plane.values[0];

    const glm::dvec4 across = weightsAt<kKernel>(pixel.x - (first.x + 2));
    const glm::dvec4 down = weightsAt<kKernel>(pixel.y - (first.y + 2));
    double sum = 0;
    for (int y = 0; y < 4; ++y) {
      glm::dvec4 row;
      if (isInside && plane.side == side) {
        const float* values = &plane.values[(first.y + y) * side + first.x];
        row = {values[0], values[1], values[2], values[3]};
      } else {
        for (int x = 0; x < 4; ++x) row[x] = tap(plane, member, first + glm::ivec2(x, y), side);
      }
      sum += down[y] * glm::dot(across, row);
    }
    return sum;
  }

  /// Whether the tile or any that it is near has a hole.
  bool isNearHole(const Tile& own) {
    bool isNear = own.cover.side > 1;
    forEachNeighbor([&](glm::ivec2 step) {
      const Tile* tile = view_.at(beside(step));
      isNear = isNear || (tile != nullptr && tile->cover.side > 1);
    });
    return isNear;
  }

 private:
  template <class Visit>
  void forEachNeighbor(Visit visit) const {
    if (toward_.x != 0) visit({toward_.x, 0});
    if (toward_.y != 0) visit({0, toward_.y});
    if (toward_.x != 0 && toward_.y != 0) visit(toward_);
  }

  /// A quadtree's width is a power of two.
  glm::ivec2 beside(glm::ivec2 step) const {
    return {(spot_.tile.x + step.x) & (view_.matrix().tiles.x - 1), spot_.tile.y + step.y};
  }

  float tap(const Plane& own, Plane Tile::* member, glm::ivec2 pixel, int side) {
    glm::ivec2 step =
        glm::ivec2(glm::greaterThanEqual(pixel, glm::ivec2(side))) - glm::ivec2(glm::lessThan(pixel, glm::ivec2(0)));
    step *= glm::abs(toward_);
    const Tile* tile = step == glm::ivec2(0) ? nullptr : view_.at(beside(step));
    const bool isBeside = tile != nullptr && (tile->*member).side != 0;
    const Plane& plane = isBeside ? tile->*member : own;
    glm::ivec2 at = glm::clamp(isBeside ? pixel - step * side : pixel, 0, side - 1);
    if (plane.side != side) at = at * plane.side / side;
    return plane.values[at.y * plane.side + at.x];
  }

  LevelView& view_;
  Spot spot_;
  glm::ivec2 toward_;
};

/// One place's answer, as the levels add to it from the finest up.
struct Blend {
  std::size_t index = 0;
  glm::dvec2 plane{0};
  int firstLevel = 0;
  double firstShare = 1;
  double edgeWeight = 1;

  double remaining = 1;
  double heightSumM = 0;
  double wetSum = 0;
  double wetWeight = 0;
};

class TiledHeights final : public HeightSource {
 public:
  TiledHeights(Pyramid pyramid, HeightDatum datum, double shiftM)
      : pyramid_(std::move(pyramid)),
        edge_(pyramid_.extent, 1.0 / 16, pyramid_.extent.eastDeg - pyramid_.extent.westDeg < 360),
        widestSpan_(pyramid_.widestSpan()),
        datum_(datum),
        shiftM_(shiftM) {}

  GeoBox extent() const override { return pyramid_.extent; }
  double spacingM(Survey& survey) const override { return pyramid_.spacingM(survey, kSamplesAcrossBox); }
  std::vector<Credit> credits() const override { return pyramid_.credits(); }

  void sample(Survey& survey, std::span<SourceHeight> heights) const override {
    std::ranges::fill(heights, SourceHeight{});
    std::vector<Blend> blends = startBlends(survey);
    int level = -1;
    for (const Blend& blend : blends) level = std::max(level, blend.firstLevel);
    level = std::min(level, pyramid_.deepestLevelIn(survey.box));

    for (; level >= pyramid_.topLevel; --level) {
      LevelView view(pyramid_, level);
      const auto isOpen = [&](const Blend& blend) { return blend.remaining > 0 && blend.firstLevel >= level; };
      for (const Blend& blend : blends) {
        if (isOpen(blend)) Neighborhood(view, blend.plane).want();
      }
      if (!view.fetch(survey)) continue;
      bool isDone = true;
      for (Blend& blend : blends) {
        if (isOpen(blend)) add(view, survey.spacingM == 0, blend);
        isDone = isDone && blend.remaining == 0;
      }
      if (isDone) break;
    }

    if (survey.spacingM > 0) {
      for (const double poleDeg : {-90, 90}) capPole(poleDeg, survey, blends);
    }

    for (const Blend& blend : blends) {
      const double weight = 1 - blend.remaining;
      if (weight == 0) continue;
      const double datumM = datum_ == HeightDatum::Sea ? seaLevelM(pyramid_.body, survey.placesDeg[blend.index]) : 0;
      heights[blend.index] = {blend.heightSumM / weight + datumM + shiftM_,
                              static_cast<float>(weight * blend.edgeWeight),
                              blend.wetWeight > 0 ? static_cast<float>(blend.wetSum / blend.wetWeight) : NAN};
    }
  }

 private:
  std::vector<Blend> startBlends(const Survey& survey) const {
    std::vector<Blend> blends;
    blends.reserve(survey.placesDeg.size());
    const double equatorSpan = pyramid_.spanOf(survey.spacingM, 0);
    for (std::size_t i = 0; i < survey.placesDeg.size(); ++i) {
      const glm::dvec2 placeDeg = survey.placesDeg[i];
      const double span = equatorSpan / pyramid_.grid.scaleAt(placeDeg.y);
      double weight = survey.spacingM == 0 ? static_cast<double>(edge_.holds(placeDeg)) : edge_.at(placeDeg);
      if (span > widestSpan_ / 2) weight *= 1 - glm::smoothstep(widestSpan_ / 2, widestSpan_, span);
      if (weight == 0) continue;
      const int level = pyramid_.levelFor(span);
      const double pixelSpan = pyramid_.grid.levels[level].pixelSpan();
      const bool isWhole = level == pyramid_.topLevel || pixelSpan >= kWholePixelShare * span;
      const double share = isWhole ? 1 : glm::smoothstep(kFinestPixelShare, kWholePixelShare, pixelSpan / span);
      blends.push_back({i, pyramid_.grid.planeFromPlace(placeDeg), level, share, weight});
    }
    return blends;
  }

  void capPole(double poleDeg, Survey& survey, std::span<Blend> blends) const {
    std::optional<Blend> pole;
    for (Blend& blend : blends) {
      const double awayDeg = std::abs(survey.placesDeg[blend.index].y - poleDeg);
      if (awayDeg >= kPoleCapDeg) continue;
      if (!pole) {
        pole = {.plane = pyramid_.grid.planeFromPlace({0, poleDeg})};
        LevelView view(pyramid_, pyramid_.topLevel);
        Neighborhood(view, pole->plane).want();
        if (view.fetch(survey)) add(view, true, *pole);
      }
      const double own = glm::smoothstep(0.0, kPoleCapDeg, awayDeg);
      for (double Blend::* sum : {&Blend::remaining, &Blend::heightSumM, &Blend::wetSum, &Blend::wetWeight}) {
        blend.*sum = glm::mix(*pole.*sum, blend.*sum, own);
      }
    }
  }

  void add(LevelView& view, bool isPlain, Blend& blend) const {
    Neighborhood near(view, blend.plane);
    const Spot& spot = near.spot();
    const Tile* tile = view.at(spot.tile);
    if (tile == nullptr) return;

    const int side = tile->heightsM.side;
    double share = 1;
    double heightM = 0;
    if (!isPlain) {
      share = near.fade() * (view.level() == blend.firstLevel ? blend.firstShare : 1);
      if (near.isNearHole(*tile))
        share *= std::min(1.0, near.filter<bSplineWeights>(*tile, &Tile::cover, side) * (1 + 1e-9));
      heightM = near.filter<catmullRomWeights>(*tile, &Tile::heightsM, side);
    } else if (tile->mesh) {
      heightM = tile->mesh->heightM(meshPlace(pyramid_.grid, {view.level(), spot.tile}, spot.share));
      if (std::isnan(heightM)) return;
    } else {
      const glm::ivec2 pixel(spot.share * static_cast<double>(tile->cover.side));
      if (tile->cover.values[pixel.y * tile->cover.side + pixel.x] == 0) return;
      heightM = near.filter<tentWeights>(*tile, &Tile::heightsM, side);
    }

    const double weight = blend.remaining * share;
    blend.remaining -= weight;
    blend.heightSumM += weight * heightM;
    if (tile->wetness.side == 0) return;
    constexpr int kMaskSide = 256;
    blend.wetSum += weight * near.filter<bSplineWeights>(*tile, &Tile::wetness, kMaskSide);
    blend.wetWeight += weight;
  }

  Pyramid pyramid_;
  EdgeFade edge_;
  double widestSpan_;
  HeightDatum datum_;
  double shiftM_;
};

}  // namespace

GroundLayer heightLayer(Pyramid pyramid, const Source& source, HeightDatum usualDatum) {
  const HeightDatum datum = source.datum.value_or(usualDatum);
  GroundLayer layer{.heights = std::make_shared<TiledHeights>(std::move(pyramid), datum, source.shiftM)};
  if (!source.datum && datum == HeightDatum::Sea) {
    layer.assumptions.emplace_back("its heights are taken as above sea level; --datum ellipsoid says otherwise");
  }
  return layer;
}

}  // namespace farside::tiled
