#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/units.h"
#include "scene/camera.h"
#include "scene/hop.h"

namespace farside {
namespace {

/// Keys that are further apart than this many of their heights, or whose heights differ by that factor, are hopped.
constexpr double kFarHeights = 40;
constexpr double kFarFactor = 30;

/// Height, heading, pitch, roll, the logarithm of the field of view, and the instant.
using Dials = std::array<double, 6>;

/// From one view to another, the short way round.
Dials changeOf(const View& from, const View& to) {
  return {to.at.heightM - from.at.heightM,
          std::remainder(to.look.headingDeg - from.look.headingDeg, 360),
          to.look.pitchDeg - from.look.pitchDeg,
          std::remainder(to.look.rollDeg - from.look.rollDeg, 360),
          std::log(to.verticalFovDeg / from.verticalFovDeg),
          to.utcS - from.utcS};
}

/// For each second.
struct Rates {
  glm::dvec3 up{0};
  Dials dials{};
};

Rates ratesOver(const Keyframe& from, const Keyframe& to) {
  const double seconds = to.seconds - from.seconds;
  Rates rates{(upAt(geodeticFromLocation(to.view.at)) - upAt(geodeticFromLocation(from.view.at))) / seconds,
              changeOf(from.view, to.view)};
  for (double& dial : rates.dials) dial /= seconds;
  return rates;
}

/// At the key between two legs, held back so that nothing overshoots (Fritsch and Butland 1984).
Rates ratesBetween(const Rates& before, const Rates& after) {
  const glm::dvec3 mean = (before.up + after.up) / 2.0;
  const double most = 2 * std::min(glm::length(before.up), glm::length(after.up));
  Rates rates{glm::length(mean) > most ? glm::normalize(mean) * most : mean};
  std::ranges::transform(before.dials, after.dials, rates.dials.begin(),
                         [](double a, double b) { return a * b > 0 ? 2 * a * b / (a + b) : 0; });
  return rates;
}

}  // namespace

Flight::Flight(std::vector<Keyframe> keys, PathKind kind) : keys_(std::move(keys)), kind_(kind) {
  if (keys_.empty()) throw UsageError("", "a flight needs at least one camera");
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    keys_[i].view.check();
    if (std::isfinite(keys_[i].seconds) && (i == 0 || keys_[i].seconds > keys_[i - 1].seconds)) continue;
    throw UsageError(fmt::format("keyframe {}", i + 1), "its time must be later than that of the one before");
  }
}

bool Flight::isHop(std::size_t leg) const {
  const Keyframe& from = keys_[leg];
  const Keyframe& to = keys_[leg + 1];
  if (bodyNamed(from.view.body) != bodyNamed(to.view.body)) return true;
  const auto [lowM, highM] = std::minmax({clearanceM(from), clearanceM(to)});
  const double distanceM = groundDistanceM(from.view, to.view);
  const bool isFar = distanceM > std::min(kFarHeights * highM, datumOf(bodyNamed(from.view.body)).ellipsoid.radiiM.x);
  const bool changesDay = std::abs(to.view.utcS - from.view.utcS) > 2 * kSecondsPerDay && distanceM > 0;
  return kind_ == PathKind::Keyframes && (isFar || highM > kFarFactor * lowM || changesDay);
}

View Flight::at(double seconds) const {
  const double now = keys_.front().seconds + seconds;
  const auto next = std::ranges::upper_bound(keys_, now, {}, &Keyframe::seconds);
  if (next == keys_.begin()) return next->view;
  const Keyframe& from = next[-1];
  if (next == keys_.end() || from.seconds == now) return from.view;
  const std::size_t leg = next - keys_.begin() - 1;
  const double spanS = next->seconds - from.seconds;
  const double share = (now - from.seconds) / spanS;
  if (isHop(leg)) return hop(from, *next, share);

  // A cubic through both keys, with the rates that it shares with the legs on either side.
  const Rates own = ratesOver(from, *next);
  const auto sharedWith = [&](std::size_t other) {
    if (other >= keys_.size() - 1) return kind_ == PathKind::Keyframes ? Rates() : own;
    return isHop(other) ? Rates() : ratesBetween(own, ratesOver(keys_[other], keys_[other + 1]));
  };
  const Rates first = sharedWith(leg - 1);
  const Rates last = sharedWith(leg + 1);
  const glm::dvec3 weightsS =
      spanS * share * glm::dvec3(share * (3 - 2 * share), (1 - share) * (1 - share), share * (share - 1));
  const auto dial = [&](std::size_t i) {
    return glm::dot(weightsS, glm::dvec3(own.dials[i], first.dials[i], last.dials[i]));
  };
  const glm::dvec3 up = upAt(geodeticFromLocation(from.view.at)) + glm::dmat3(own.up, first.up, last.up) * weightsS;
  View view = from.view;
  view.at = locationFromGeodetic(
      {std::atan2(up.z, std::hypot(up.x, up.y)), std::atan2(up.y, up.x), view.at.heightM + dial(0)});
  view.look = {std::remainder(view.look.headingDeg + dial(1), 360),
               std::clamp(view.look.pitchDeg + dial(2), -90.0, 90.0), std::remainder(view.look.rollDeg + dial(3), 360)};
  view.verticalFovDeg *= std::exp(dial(4));
  view.utcS += dial(5);
  return view;
}

}  // namespace farside
