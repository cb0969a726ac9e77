#pragma once

#include <string>

#include "cosmos/star_field.h"
#include "cosmos/star_system.h"

namespace farside {

/// The planets, moons and small bodies of a star, from its address. `first` is the id that the star will have.
StarSystem makeSystem(const FieldStar& star, const std::string& address, BodyId first);

}  // namespace farside
