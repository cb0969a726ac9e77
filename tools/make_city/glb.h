#pragma once

#include "core/bytes.h"
#include "surface.h"

namespace farside::city {

/// An unlit, Draco-compressed glb, with y up as 3D Tiles expects.
Bytes encodeGlb(const Surface& surface, ByteView jpeg);

}  // namespace farside::city
