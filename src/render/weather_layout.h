#pragma once

#include "render/heavens_layout.h"
#include "render/weather_layout.wgsl.h"

namespace farside {

/// What the shaders need to know of the active body's weather and key light. The passes fill in what they have drawn.
wgsl::Weather weatherLayout(const FrameDescription& frame, const HeavensSettings& settings);

}  // namespace farside
