#include "cosmos/ephemeris.h"

#include "cosmos/star_system.h"
#include "space/earth_orientation.h"

namespace farside {
namespace {

struct Placed {
  UniversePose pose;
  /// What the body's moons go round: its own centre, or the barycentre that it shares with a partner.
  UniversePosition systemCentre;
};

Placed placeBody(const StarSystem& system, BodyId body, const UniversePosition& parentCentre, Instant instant,
                 const TerrestrialTime& time) {
  const Motion& motion = system.motions[indexOf(body)];
  Placed placed{.systemCentre = parentCentre};
  if (const auto* theory = std::get_if<SeriesOrbit>(&motion.orbit)) {
    placed.systemCentre += theory->offsetM(time);
  } else if (const auto* orbit = std::get_if<KeplerOrbit>(&motion.orbit)) {
    const KeplerOrbit::Place place = orbit->at(time);
    // A partner's elements are of its separation from the parent.
    const Motion& parent = system.motions[indexOf(*bodyOf(body).parent)];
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

Placed placeWithAncestors(const StarSystem& system, BodyId body, Instant instant, const TerrestrialTime& time) {
  const std::optional<BodyId> parent = bodyOf(body).parent;
  const UniversePosition centre = parent ? placeWithAncestors(system, *parent, instant, time).systemCentre
                                         : UniversePosition(starPositionM(system.star, instant));
  return placeBody(system, body, centre, instant, time);
}

}  // namespace

UniversePose poseOf(BodyId body, Instant instant) {
  return placeWithAncestors(systemOf(body), body, instant, TerrestrialTime(instant)).pose;
}

void posesAt(Instant instant, std::vector<UniversePose>& poses, BodyId star) {
  const StarSystem& system = systemOf(star);
  const TerrestrialTime time(instant);
  poses.resize(system.bodies.size());
  std::vector<UniversePosition> centres(poses.size(), UniversePosition(starPositionM(system.star, instant)));
  for (std::uint32_t index = 0; index < poses.size(); ++index) {
    const UniversePosition& centre = centres[indexOf(system.bodies[index].parent.value_or(star))];
    const Placed placed = placeBody(system, star + index, centre, instant, time);
    poses[index] = placed.pose;
    centres[index] = placed.systemCentre;
  }
}

}  // namespace farside
