#pragma once

#include "cosmos/atlas.h"
#include "ground/geology.h"

namespace farside {

/// A body's geology as its far sphere wears it. The colours are true reflectances.
struct BakedMaps {
  MapImage color;
  MapImage relief;
  MapImage clouds;
};

/// `width` is a multiple of 128. It waits for the device.
BakedMaps bakeMaps(const Geology& geology, std::uint32_t width);

}  // namespace farside
