#pragma once

#include <vector>

#include "cosmos/body.h"
#include "space/instant.h"
#include "space/universe_position.h"

// The systems of other stars. Each is made when it is first asked for, from its address alone, and then kept. An
// address is `g[SEED]:CELL-STAR[.PLANET[.MOON]]`. All of this is safe from any thread.
namespace farside {

/// By its address. A real star's name may stand for `CELL-STAR`, and then needs no prefix. With no seed of its own, the
/// name is in `galaxy`.
std::optional<BodyId> findInGalaxy(std::string_view name, std::uint32_t galaxy);

/// The stars nearest to a point, nearest first, with the Sun among them. There are fewer far out of the galaxy.
std::vector<BodyId> nearestStars(std::uint32_t galaxy, const UniversePosition& point, Instant instant,
                                 std::size_t count);

}  // namespace farside
