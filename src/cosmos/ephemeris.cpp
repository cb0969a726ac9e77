#include "cosmos/ephemeris.h"

#include "cosmos/solar_system.h"
#include "space/earth_orientation.h"

namespace farside {
namespace {

struct Placed {
  UniversePose pose;
  /// What the body's moons go round: its own centre, or the barycentre that it shares with a partner.
  UniversePosition systemCentre;
};

Placed placeBody(const SolarSystem& system, BodyId body, const UniversePosition& parentCentre, Instant instant,
                 const TerrestrialTime& time) {
  const Motion& motion = system.motions[body];
  Placed placed{.systemCentre = parentCentre};
  if (const auto* theory = std::get_if<SeriesOrbit>(&motion.orbit)) {
    placed.systemCentre += theory->offsetM(time);
  } else if (const auto* orbit = std::get_if<KeplerOrbit>(&motion.orbit)) {
    const KeplerOrbit::Place place = orbit->at(time);
    // A partner's elements are of its separation from the parent.
    const Motion& parent = system.motions[*system.bodies[body].parent];
    placed.systemCentre += parent.partner == body ? (1 - parent.partnerShare) * place.offsetM : place.offsetM;
    if (const auto* locked = std::get_if<LockedSpin>(&motion.spin)) placed.pose.axes = locked->icrfFromBody(place);
  }

  placed.pose.origin = placed.systemCentre;
  if (motion.partner) {
    placed.pose.origin +=
        -motion.partnerShare * std::get<KeplerOrbit>(system.motions[*motion.partner].orbit).at(time).offsetM;
  }

  if (body == kEarth) {
    placed.pose.axes = icrfFromEarth(instant);
  } else if (const auto* spin = std::get_if<Spin>(&motion.spin)) {
    placed.pose.axes = spin->icrfFromBody(time);
  }
  return placed;
}

Placed placeWithAncestors(const SolarSystem& system, BodyId body, Instant instant, const TerrestrialTime& time) {
  const std::optional<BodyId> parent = system.bodies[body].parent;
  const UniversePosition centre =
      parent ? placeWithAncestors(system, *parent, instant, time).systemCentre : UniversePosition();
  return placeBody(system, body, centre, instant, time);
}

}  // namespace

UniversePose poseOf(BodyId body, Instant instant) {
  return placeWithAncestors(solarSystem(), body, instant, TerrestrialTime(instant)).pose;
}

void posesAt(Instant instant, std::vector<UniversePose>& poses) {
  const SolarSystem& system = solarSystem();
  const TerrestrialTime time(instant);
  poses.resize(system.bodies.size());
  std::vector<UniversePosition> centres(poses.size());
  for (BodyId body = 0; body < poses.size(); ++body) {
    const Placed placed = placeBody(system, body, centres[system.bodies[body].parent.value_or(kSun)], instant, time);
    poses[body] = placed.pose;
    centres[body] = placed.systemCentre;
  }
}

}  // namespace farside
