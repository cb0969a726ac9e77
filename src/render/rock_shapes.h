#pragma once

#include "formats/packed_model.h"

namespace farside {

/// A few broken stones of about a unit radius. Each has its clusters in a row, from the coarsest mesh to the finest, as
/// ground_layout.wgsl counts them. The one part holds them all.
PackedModel rockShapes();

}  // namespace farside
