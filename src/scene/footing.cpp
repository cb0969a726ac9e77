#include "scene/footing.h"

#include <algorithm>

#include "core/units.h"
#include "scene/footing_field.h"

namespace farside {
namespace {

using Kind = Underside::Kind;

/// A building's foot is its lowest point, and a gap under it shows more than a buried doorstep.
constexpr float kOverFeetM = 0.3F;
constexpr float kUnderSiteM = 0.25F;
/// Round buildings the land is dry this far out, and returns to the coast in as far again.
constexpr float kDryM = 200;
/// Coarse ground keeps to the feet or the rim for this share of the reach.
constexpr float kFlatShare = 0.12F;
/// Measured ground leaves a site's rim at this slope, and more steeply further out, until it is itself again.
constexpr float kBankSlope = 0.15F;
/// What is further above the ground than twice its own width, or than this, may be flying.
constexpr double kMostLiftM = 700;
/// Water that would be moved further than this becomes land, so that no sea slopes visibly.
constexpr float kWaterRiseM = 1.5F;
constexpr float kWaterFallM = 4;

/// 1 up to `limit`, and smoothly down to 0 at twice that.
float within(float value, float limit) { return 1 - glm::smoothstep(limit, 2 * limit, value); }

GeoBox boxOf(const Underside& underside) {
  const PlanGrid& grid = underside.heightsM;
  const glm::dvec2 farM = glm::max(-grid.cornerM, grid.cornerM + glm::dvec2(grid.size) * grid.cellM);
  const double sine = std::min(glm::length(farM) / underside.plan.radiusM(), 1.0);
  const double radiusDeg = degreesFromRadians(std::asin(sine));
  const glm::dvec2 centreDeg = underside.plan.centreDeg();
  GeoBox box{.southDeg = std::max(centreDeg.y - radiusDeg, -90.0), .northDeg = std::min(centreDeg.y + radiusDeg, 90.0)};
  if (std::abs(centreDeg.y) + radiusDeg >= 90) return box;
  const double halfDeg = degreesFromRadians(std::asin(sine / std::cos(radiansFromDegrees(centreDeg.y))));
  box.westDeg = std::remainder(centreDeg.x - halfDeg, 360);
  box.eastDeg = box.westDeg + 2 * halfDeg;
  return box;
}

/// What one source asks of the ground.
class Seat {
 public:
  explicit Seat(const Underside& underside)
      : kind(underside.kind),
        box(boxOf(underside)),
        cellM(underside.heightsM.cellM),
        plan_(underside.plan),
        field_(underside),
        reachM_(static_cast<float>(underside.reachM)),
        liftM_(static_cast<float>(std::min(2 * underside.widthM, kMostLiftM))) {}

  /// With `onlyDown`, it only takes away what would show through a site.
  void adjust(const Survey& survey, std::span<const float> measured, std::span<GroundSample> samples,
              bool onlyDown) const {
    // The mesh is flat between its vertices, so a coarser one must keep further under a site and further from its rim.
    const double diagonalM = 1.5 * survey.spacingM;
    const float clearanceM = kUnderSiteM + field_.sagM(diagonalM);
    const float rimM = kind == Kind::Site ? std::min(static_cast<float>(diagonalM), 0.3F * reachM_) : 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const FootingField::Value value = field_.at(plan_.fromPlace(survey.placesDeg[i]));
      const float distanceM = std::max(value.distanceM - rimM, 0.0F);
      if (distanceM >= reachM_) continue;
      GroundSample& sample = samples[i];
      const float coarse = 1 - measured[i];
      if (kind == Kind::Grounded) {
        dry(sample, coarse * within(distanceM, reachM_ / 2));
        continue;
      }
      const float gapM = value.heightM + (kind == Kind::Site ? -clearanceM : kOverFeetM) - sample.surfaceM;
      const float belief = within(gapM, liftM_);
      const float share = distanceM / reachM_;
      float moveM = gapM * coarse * (1 - glm::smoothstep(kFlatShare, 1.0F, share));
      float dryness = 0;
      if (kind == Kind::Site) {
        const float freeM = kBankSlope * distanceM + std::abs(gapM) * share * share;
        moveM += measured[i] * (gapM - std::clamp(gapM, -freeM, freeM));
        if (onlyDown) moveM = std::min(moveM, 0.0F) * within(distanceM, reachM_ / 16);
      } else {
        dryness = coarse * belief * within(distanceM, kDryM);
      }
      moveM *= belief;
      sample.surfaceM += moveM;
      const float fallM = -moveM - (kind == Kind::Site ? clearanceM : 0);
      dry(sample, std::max(dryness, 1 - within(moveM, kWaterRiseM) * within(fallM, kWaterFallM)));
    }
  }

  Kind kind;
  GeoBox box;
  double cellM;

 private:
  static void dry(GroundSample& sample, float dryness) {
    sample.waterDepthM -= dryness * std::max(sample.waterDepthM + 1, 0.0F);
  }

  Plan plan_;
  FootingField field_;
  float reachM_;
  float liftM_;
};

class TileFooting final : public Footing {
 public:
  explicit TileFooting(std::vector<Seat> seats) : seats_(std::move(seats)) {
    std::ranges::stable_sort(seats_, {}, &Seat::kind);
  }

  double spacingM(const GeoBox& box) const override {
    double finestM = INFINITY;
    for (const Seat& seat : seats_) {
      if (seat.box.touches(box)) finestM = std::min(finestM, seat.cellM);
    }
    return finestM;
  }

  void adjust(const Survey& survey, std::span<const float> measured, std::span<GroundSample> samples) const override {
    for (const Seat& seat : seats_) {
      if (seat.box.touches(survey.box)) seat.adjust(survey, measured, samples, false);
    }
    // Sites come last, but one of them may have lifted the ground through its neighbour.
    for (const Seat& seat : std::span(seats_).first(seats_.size() - 1)) {
      if (seat.kind == Kind::Site && seat.box.touches(survey.box)) seat.adjust(survey, measured, samples, true);
    }
  }

 private:
  std::vector<Seat> seats_;
};

}  // namespace

std::shared_ptr<const Footing> footingOf(std::span<const SourceExtent> extents, const Datum& /*datum*/) {
  std::vector<Seat> seats;
  for (const SourceExtent& extent : extents) {
    if (extent.underside && !extent.underside->heightsM.values.empty()) seats.emplace_back(*extent.underside);
  }
  if (seats.empty()) return nullptr;
  return std::make_shared<TileFooting>(std::move(seats));
}

bool replacesGround(std::span<const SourceExtent> extents) {
  return std::ranges::any_of(
      extents, [](const SourceExtent& extent) { return extent.underside && extent.underside->kind == Kind::Globe; });
}

}  // namespace farside
