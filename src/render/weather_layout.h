#pragma once

#include "render/heavens_layout.h"
#include "render/weather_layout.wgsl.h"

namespace farside {

/// What the shaders need to know of the active body's weather and key light. The passes fill in what they have drawn.
wgsl::Weather weatherLayout(const FrameDescription& frame, const HeavensSettings& settings);

/// The rows that take a point from the view's axes, through the body's frame, to `rows` and on by `offset`.
wgsl::mat3x4f rowsFromView(const SeenBody& body, const glm::dmat3& rows, const glm::dvec3& offset);

}  // namespace farside
