#include "tiles/footprint_plots.h"

#include <algorithm>
#include <cmath>

#include "core/units.h"

namespace farside {
namespace {

/// The drawn ground is a mesh, which dips below its heights between vertices.
constexpr double kFoundationM = 1.5;
/// A plot's ground is followed as far as this slope, and this step besides, would take it from the middle.
constexpr double kSteepestSlope = 1.5;
constexpr double kStepM = 5;
/// A long wall may cross a dip.
constexpr double kWallStepM = 10;

}  // namespace

Plots::Plots(std::span<const Building> buildings, const Ellipsoid& body, GroundHeights ground)
    : ground_(std::move(ground)), metresPerDeg_(radiansFromDegrees(body.radiiM.x)) {
  if (!ground_ || buildings.empty()) return;
  plots_.resize(std::ranges::max_element(buildings, {}, &Building::plot)->plot + 1);
  for (const Building& building : buildings) {
    Plot& plot = plots_[building.plot];
    plot.parts.push_back(&building);
    for (const glm::dvec2& pointDeg : building.outlineDeg[0]) plot.boundsDeg.add(pointDeg);
  }
  std::vector<glm::dvec2> middlesDeg;
  for (const Plot& plot : plots_) {
    if (!plot.parts.empty()) middlesDeg.push_back(plot.boundsDeg.centre());
  }
  const std::vector<double> heightsM = heightsAt(std::move(middlesDeg));
  auto next = heightsM.begin();
  for (Plot& plot : plots_) {
    if (plot.parts.empty()) continue;
    plot.middleM = *next++;
    plot.slackM = kStepM + kSteepestSlope * glm::length(plot.boundsDeg.size()) / 2 * metresPerDeg_;
  }
}

std::vector<double> Plots::heightsAt(std::vector<glm::dvec2> placesDeg) const {
  for (glm::dvec2& placeDeg : placesDeg) placeDeg.x -= 360 * std::round(placeDeg.x / 360);
  std::vector<double> heightsM(placesDeg.size());
  ground_(placesDeg, heightsM);
  std::ranges::replace_if(heightsM, [](double heightM) { return !std::isfinite(heightM); }, 0.0);
  return heightsM;
}

glm::dvec2 Plots::heightRangeM(const Building& building) const {
  if (!ground_) return {building.baseM, building.topM};
  const Plot& plot = plots_[building.plot];
  return {plot.middleM - plot.slackM - kFoundationM, plot.middleM + plot.slackM + building.topM};
}

void Plots::addPlaces(const Plot& plot, std::vector<glm::dvec2>& placesDeg) const {
  for (const Building* part : plot.parts) {
    for (const Ring& ring : part->outlineDeg) {
      forEachEdge(ring, [&](const glm::dvec2& from, const glm::dvec2& to) {
        const int steps = 1 + static_cast<int>(std::min(glm::distance(from, to) * metresPerDeg_ / kWallStepM, 32.0));
        for (int step = 0; step < steps; ++step)
          placesDeg.push_back(glm::mix(from, to, static_cast<double>(step) / steps));
      });
    }
  }
}

std::vector<Stand> Plots::standsOf(std::span<const Building* const> buildings) const {
  if (!ground_) return std::vector<Stand>(buildings.size());
  // A plot's parts may be in several tiles, and each tile asks about all of them, so that they agree.
  std::vector<std::uint32_t> distinct(buildings.size());
  std::ranges::transform(buildings, distinct.begin(), &Building::plot);
  std::ranges::sort(distinct);
  distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
  std::vector<glm::dvec2> placesDeg;
  std::vector<std::size_t> starts{0};
  for (const std::uint32_t plot : distinct) {
    addPlaces(plots_[plot], placesDeg);
    starts.push_back(placesDeg.size());
  }
  const std::vector<double> heightsM = heightsAt(std::move(placesDeg));

  std::vector<Stand> ofPlots;
  for (std::size_t i = 0; i < distinct.size(); ++i) {
    const Plot& plot = plots_[distinct[i]];
    const auto [lowM, highM] = std::ranges::minmax(std::span(heightsM).subspan(starts[i], starts[i + 1] - starts[i]));
    const auto held = [&](double m) { return std::clamp(m, plot.middleM - plot.slackM, plot.middleM + plot.slackM); };
    // Heights are measured from the lowest ground, unless the hill would then bury the roof.
    const double topM = (*std::ranges::max_element(plot.parts, {}, &Building::topM))->topM;
    const double floorM = held(std::max(lowM, highM - std::max(topM - kStoreyM, 0.0)));
    ofPlots.push_back({floorM, floorM - held(lowM) + kFoundationM});
  }
  std::vector<Stand> stands(buildings.size());
  std::ranges::transform(buildings, stands.begin(), [&](const Building* building) {
    return ofPlots[std::ranges::lower_bound(distinct, building->plot) - distinct.begin()];
  });
  return stands;
}

std::vector<glm::dvec4> Plots::boxesDeg() const {
  std::vector<glm::dvec4> boxes;
  for (const Plot& plot : plots_) {
    if (!plot.parts.empty()) boxes.emplace_back(plot.boundsDeg.low, plot.boundsDeg.high);
  }
  return boxes;
}

}  // namespace farside
