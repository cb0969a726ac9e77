#pragma once

#include <string>
#include <unordered_map>

#include "cosmos/star_system.h"

namespace farside {

class AssetTable;

/// What the tables of `assets/solar_system` say of the bodies.
struct SolarSystem : StarSystem {
  /// By the `nameKey` of each address, name and alias.
  std::unordered_map<std::string, BodyId> idsByName;

  /// The body whose address is in the table's next cell.
  BodyId takeBody(AssetTable& table) const;
};

/// Read on first use. Safe from any thread.
const SolarSystem& solarSystem();

}  // namespace farside
