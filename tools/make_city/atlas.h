#pragma once

#include "formats/image.h"
#include "surface.h"

namespace farside::city {

/// Invents facades, roofs, streets, parks and water, with sunlight and shadows baked in.
Image paintAtlas(const Site& site, const Surface& surface);

}  // namespace farside::city
