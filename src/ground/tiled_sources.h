#pragma once

#include "ground/ground_source.h"
#include "ground/tiled_pyramid.h"

// Pyramids as the ground's sources. Where a tile is absent or has failed, coarser levels show through.
namespace farside::tiled {

/// `usualDatum` holds unless the source names another.
GroundLayer heightLayer(Pyramid pyramid, const Source& source, HeightDatum usualDatum);

/// It is an overlay if the source has an opacity.
GroundLayer colorLayer(Pyramid pyramid, const Source& source, std::optional<Legend> legend = std::nullopt);

}  // namespace farside::tiled
