#pragma once

#include <vector>

#include "cosmos/body.h"
#include "ground/geology_layout.wgsl.h"

namespace farside {

/// The craters and mountains of the catalogue, at their places and sizes. A body that is wholly invented also gets
/// basins, rayed craters and shields from its seed. The largest come first. Throws Error.
std::vector<wgsl::Landmark> landmarksOf(BodyId body, const wgsl::Recipe& recipe);

}  // namespace farside
