#pragma once

#include <vector>

#include "cosmos/air.h"
#include "cosmos/dice.h"
#include "cosmos/rings.h"

namespace farside {

/// What a body's place in its system decides.
struct Origin {
  double massKg = 0;
  /// With no air.
  double warmthK = 0;
  /// As a multiple of Europa's.
  double tide = 0;
  /// Zero for a moon, which turns too slowly to be flattened.
  double rotationPeriodS = 0;
};

/// A generated body, with no name or orbit yet.
struct World {
  Body body;
  std::optional<Air> air;
  std::vector<RingBand> rings;
};

World makeSolid(Dice& dice, const Origin& origin);
World makeGiant(Dice& dice, const Origin& origin);

}  // namespace farside
