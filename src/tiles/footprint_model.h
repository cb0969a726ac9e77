#pragma once

#include <span>

#include "formats/model.h"
#include "tiles/footprint_plots.h"

namespace farside {

/// Walls and roofs in the body's frame, each building on its own of `stands`. A vertex's feature id is its building's
/// place in `buildings`, which must all lie within some kilometres of `bodyFromTile`'s origin.
Model modelOf(std::span<const Building* const> buildings, std::span<const Stand> stands, const Ellipsoid& body,
              const glm::dmat4& bodyFromTile);

}  // namespace farside
