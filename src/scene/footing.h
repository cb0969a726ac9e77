#pragma once

#include "ground/terrain.h"
#include "tiles/streamer.h"

// Where 3D Tiles and the ground meet. See docs/tiles.md. Only extents whose `underside` has been set count.
namespace farside {

/// Null if the sources ask nothing of the ground.
std::shared_ptr<const Footing> footingOf(std::span<const SourceExtent> extents, const Datum& datum);

/// Whether one of them covers the whole body with a ground of its own, so that no other should be drawn.
bool replacesGround(std::span<const SourceExtent> extents);

}  // namespace farside
