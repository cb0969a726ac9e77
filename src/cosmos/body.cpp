#include "cosmos/body.h"

#include <array>

#include "cosmos/names.h"
#include "cosmos/solar_system.h"

namespace farside {

std::span<const Body> allBodies() { return solarSystem().bodies; }

std::optional<BodyId> findBody(std::string_view name) {
  const auto& ids = solarSystem().idsByName;
  const auto found = ids.find(nameKey(name));
  if (found == ids.end()) return std::nullopt;
  return found->second;
}

std::string_view kindName(BodyKind kind) {
  constexpr std::array<std::string_view, 6> kNames{"star", "planet", "dwarf planet", "moon", "asteroid", "comet"};
  return kNames[static_cast<std::size_t>(kind)];
}

}  // namespace farside
