#include "cosmos/satellite_fleet.h"

#include <algorithm>
#include <cmath>

#include "core/units.h"
#include "io/text.h"

namespace farside {
namespace {

/// Nothing goes round again from below 80 km.
constexpr double kReentryRadius = 1 + 80e3 / sgp4::kEarthRadiusM;
/// Drag run backwards, or with the negative sign that a manoeuvre leaves, swells an orbit without end.
constexpr double kMostSwelling = 1.5;
constexpr double kLongestLifeMin = 1e10;
constexpr int kMostLowPasses = 200;

inline std::optional<SatelliteState> stateIn(const sgp4::States& states, std::size_t lane) {
  if (states.isValid[lane] == 0) return std::nullopt;
  const auto vector = [lane](const std::array<sgp4::Lanes, 3>& v) {
    return glm::dvec3(v[0][lane], v[1][lane], v[2][lane]);
  };
  return SatelliteState{vector(states.positionM), vector(states.velocityMPerS)};
}

std::optional<SatelliteState> stateAfter(double minutes, const sgp4::Batch& batch, std::size_t lane) {
  sgp4::Lanes times{};
  times[lane] = minutes;
  sgp4::States states;
  sgp4::propagate(batch, times, lane, lane + 1, states);
  return stateIn(states, lane);
}

double perigeeRadius(const SatelliteState& state) {
  const glm::dvec3 momentum = glm::cross(state.positionM, state.velocityMPerS);
  const double e =
      glm::length(glm::cross(state.velocityMPerS, momentum) / sgp4::kGmM3PerS2 - glm::normalize(state.positionM));
  return glm::dot(momentum, momentum) / sgp4::kGmM3PerS2 / (1 + e) / sgp4::kEarthRadiusM;
}

/// The size and shape of an orbit under SGP4's secular terms alone.
class Decay {
 public:
  Decay(const sgp4::Batch& batch, std::size_t lane)
      : semiMajorAxis_(batch.earth.semiMajorAxis[lane]),
        eccentricity_(batch.earth.eccentricity[lane]),
        lossRate_(batch.earth.eccentricityLossRate[lane]),
        swing_(2 * std::abs(batch.earth.eccentricitySwing[lane])) {
    for (std::size_t i = 0; i < shrinkage_.size(); ++i) shrinkage_[i] = batch.earth.shrinkage[i][lane];
    if (!batch.deep) return;
    tidalRate_ = batch.deep->eccentricityRate[lane];
    for (const auto& periodics : batch.deep->periodics) {
      const auto& amplitudes = periodics.amplitudes[sgp4::Eccentricity];
      swing_ += std::hypot(amplitudes[0][lane], amplitudes[1][lane]);
    }
  }

  /// Whether it is still an orbit at both ends of its eccentricity's periodic swing.
  bool isOrbit(double t) const {
    const double left = 1 - t * (shrinkage_[0] + t * (shrinkage_[1] + t * (shrinkage_[2] + t * shrinkage_[3])));
    const double e =
        eccentricity_ - lossRate_ * t + tidalRate_ * std::clamp(t, -sgp4::kDeepSpaceReachMin, sgp4::kDeepSpaceReachMin);
    return left > 0 && left * left < kMostSwelling && e - swing_ >= sgp4::kLeastEccentricity &&
           semiMajorAxis_ * left * left * (1 - std::max(e, 0.0) - swing_) > kReentryRadius;
  }

  /// Minutes from the epoch to the first failure in one direction. Later, the polynomials would bring it back.
  double end(double direction) const {
    double good = 0;
    double bad = direction * 1440;
    while (isOrbit(bad)) {
      good = bad;
      bad *= 4;
      if (std::abs(good) > kLongestLifeMin) return good;
    }
    for (int i = 0; i < 12; ++i) {
      const double middle = (good + bad) / 2;
      (isOrbit(middle) ? good : bad) = middle;
    }
    return good;
  }

 private:
  double semiMajorAxis_;
  double eccentricity_;
  double lossRate_;
  double swing_;
  double tidalRate_ = 0;
  std::array<double, 4> shrinkage_{};
};

/// Minutes from the epoch to the end of a satellite's life in one direction.
double lifeMin(const sgp4::Batch& batch, std::size_t lane, double direction) {
  const Decay decay(batch, lane);
  if (decay.isOrbit(0)) return decay.end(direction);

  // It starts within a swing of the air, so follow it from one perigee to the next.
  const double periodMin = 2 * kPi / batch.earth.meanMotion[lane];
  const double turns = batch.earth.anomaly[lane] / (2 * kPi);
  double perigeeMin = (std::floor(turns) + (direction > 0 ? 1 : 0) - turns) * periodMin;
  for (int pass = 0; pass < kMostLowPasses; ++pass, perigeeMin += direction * periodMin) {
    const auto state = stateAfter(perigeeMin - direction * periodMin / 2, batch, lane);
    if (!state || perigeeRadius(*state) < kReentryRadius) break;
  }
  return perigeeMin;
}

SatelliteFleet::Life lifeOf(const sgp4::Batch& batch, std::size_t lane, const SatelliteElements& elements) {
  SatelliteFleet::Life life{{elements.epoch.utcS + 60 * lifeMin(batch, lane, -1)},
                            {elements.epoch.utcS + 60 * lifeMin(batch, lane, 1)}};
  const auto launchYear = parseUnsigned(splitOnce(elements.designator, '-').first);
  if (launchYear && elements.designator.find('-') == 4) {
    const Instant launch = *instantOfDay(static_cast<int>(*launchYear), 1);
    if (launch.utcS <= elements.epoch.utcS) life.first.utcS = std::max(life.first.utcS, launch.utcS);
  }
  return life;
}

}  // namespace

SatelliteFleet::SatelliteFleet(std::vector<SatelliteElements> elements) : elements_(std::move(elements)) {
  constexpr std::size_t kRegimes = 4;
  std::array<std::optional<std::uint32_t>, kRegimes> filling;
  seats_.reserve(elements_.size());
  batches_.reserve(elements_.size() / sgp4::kLanes + kRegimes);
  for (const SatelliteElements& each : elements_) {
    const sgp4::Regime regime = sgp4::regimeOf(each);
    std::optional<std::uint32_t>& batch = filling[static_cast<std::size_t>(regime)];
    if (!batch || riders_[*batch].size() == sgp4::kLanes) {
      batch = static_cast<std::uint32_t>(batches_.size());
      batches_.emplace_back(regime);
      riders_.emplace_back().reserve(sgp4::kLanes);
    }
    const auto lane = static_cast<std::uint32_t>(riders_[*batch].size());
    sgp4::setLane(batches_[*batch], lane, each);
    riders_[*batch].push_back(static_cast<std::uint32_t>(seats_.size()));
    seats_.push_back({*batch, lane, each.epoch, lifeOf(batches_[*batch], lane, each)});
  }
}

std::optional<SatelliteState> SatelliteFleet::stateOf(std::size_t index, Instant instant) const {
  const Seat& seat = seats_[index];
  return seat.life.holds(instant) ? stateAfter(seat.minutesTo(instant), batches_[seat.batch], seat.lane) : std::nullopt;
}

std::vector<std::optional<SatelliteState>> SatelliteFleet::trackOf(std::size_t index,
                                                                   std::span<const Instant> instants) const {
  const Seat& seat = seats_[index];
  sgp4::Batch copies(batches_[seat.batch].regime);
  for (std::size_t lane = 0; lane < sgp4::kLanes; ++lane) sgp4::setLane(copies, lane, elements_[index]);
  std::vector<std::optional<SatelliteState>> track;
  while (track.size() < instants.size()) {
    const auto some = instants.subspan(track.size(), std::min(sgp4::kLanes, instants.size() - track.size()));
    sgp4::Lanes minutes{};
    sgp4::States states;
    for (std::size_t lane = 0; lane < some.size(); ++lane) minutes[lane] = seat.minutesTo(some[lane]);
    sgp4::propagate(copies, minutes, 0, some.size(), states);
    for (std::size_t lane = 0; lane < some.size(); ++lane) {
      track.push_back(seat.life.holds(some[lane]) ? stateIn(states, lane) : std::nullopt);
    }
  }
  return track;
}

void SatelliteFleet::propagateAll(Instant instant, std::span<std::optional<SatelliteState>> states) const {
  for (std::size_t batch = 0; batch < batches_.size(); ++batch) {
    const std::vector<std::uint32_t>& riders = riders_[batch];
    sgp4::Lanes minutes{};
    sgp4::States found;
    for (std::size_t lane = 0; lane < riders.size(); ++lane) minutes[lane] = seats_[riders[lane]].minutesTo(instant);
    sgp4::propagate(batches_[batch], minutes, 0, riders.size(), found);
    for (std::size_t lane = 0; lane < riders.size(); ++lane) {
      states[riders[lane]] = seats_[riders[lane]].life.holds(instant) ? stateIn(found, lane) : std::nullopt;
    }
  }
}

}  // namespace farside
