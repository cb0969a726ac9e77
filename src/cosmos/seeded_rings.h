#pragma once

#include <vector>

#include "cosmos/dice.h"
#include "cosmos/rings.h"

namespace farside {

/// A bright sheet of ice, dark threads of rubble, or a sheet with threads outside it. `sheetChance` leans the draw.
std::vector<RingBand> seededRings(Dice& dice, double hostRadiusM, double sheetChance);

}  // namespace farside
