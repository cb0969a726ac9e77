#include "cosmos/body.h"

#include <array>

#include "core/units.h"
#include "cosmos/galaxy.h"
#include "cosmos/names.h"
#include "cosmos/solar_system.h"

namespace farside {

std::span<const Body> solarBodies() { return solarSystem().bodies; }

const Body& bodyOf(BodyId body) { return systemOf(body).bodies[indexOf(body)]; }

double gravityMPerS2(const Body& body) {
  return kGravitation * body.massKg / (body.ellipsoid.radiiM.x * body.ellipsoid.radiiM.x);
}

std::optional<BodyId> findBody(std::string_view name, std::uint32_t galaxy) {
  const auto& ids = solarSystem().idsByName;
  const auto found = ids.find(nameKey(name));
  if (found != ids.end() && !name.contains(':')) return found->second;
  return name.empty() ? std::nullopt : findInGalaxy(name, galaxy);
}

std::string_view kindName(BodyKind kind) {
  constexpr std::array<std::string_view, 6> kNames{"star", "planet", "dwarf planet", "moon", "asteroid", "comet"};
  return kNames[static_cast<std::size_t>(kind)];
}

}  // namespace farside
