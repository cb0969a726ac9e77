#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "cosmos/body.h"
#include "cosmos/orbit.h"
#include "cosmos/spin.h"

namespace farside {

class AssetTable;

struct Motion {
  /// About the centre of the parent's system. The Sun has none.
  std::variant<std::monostate, SeriesOrbit, KeplerOrbit> orbit;
  std::variant<Spin, LockedSpin> spin;
  /// A moon so heavy that the body swings with it about their barycentre, which is then what follows `orbit`.
  std::optional<BodyId> partner;
  /// The partner's share of the pair's mass.
  double partnerShare = 0;
};

/// What the tables of `assets/solar_system` say of the bodies, by id.
struct SolarSystem {
  std::vector<Body> bodies;
  std::vector<Motion> motions;
  /// By the `nameKey` of each address, name and alias.
  std::unordered_map<std::string, BodyId> idsByName;

  /// The body whose address is in the table's next cell.
  BodyId takeBody(AssetTable& table) const;
};

/// Read on first use. Safe from any thread.
const SolarSystem& solarSystem();

}  // namespace farside
