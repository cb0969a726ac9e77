#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "cosmos/air.h"
#include "cosmos/orbit.h"
#include "cosmos/rings.h"
#include "cosmos/spin.h"
#include "cosmos/stars.h"

namespace farside {

struct Motion {
  /// About the centre of the parent's system. A star has none.
  std::variant<std::monostate, SeriesOrbit, KeplerOrbit> orbit;
  std::variant<Spin, LockedSpin> spin;
  /// A moon so heavy that the body swings with it about their barycentre, which is then what follows `orbit`.
  std::optional<BodyId> partner;
  /// The partner's share of the pair's mass.
  double partnerShare = 0;
};

/// A star and all that orbits it. Each list is by `indexOf` a body.
struct StarSystem {
  std::vector<Body> bodies;
  std::vector<Motion> motions;
  /// The Solar System's are in tables of their own, which are read only if they are needed.
  std::vector<std::optional<Air>> airs;
  std::vector<std::vector<RingBand>> rings;
  Star star;
  /// The seed of the galaxy that it is in. The Solar System is in them all.
  std::uint32_t galaxy = 0;
};

/// The one that holds the body. Safe from any thread.
const StarSystem& systemOf(BodyId body);

}  // namespace farside
