#pragma once

#include "render/ground_layout.wgsl.h"
#include "render/heavens_layout.h"

namespace farside {

/// All but the addresses in the heap. The heavens must have a ground.
wgsl::Ground groundUniforms(const Heavens& heavens, const HeavensSettings& settings);

}  // namespace farside
