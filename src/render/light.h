#pragma once

#include "render/frame_layout.wgsl.h"
#include "scene/frame_description.h"

namespace farside {

/// Works out in doubles what the shaders need to know of the globe and the Sun.
wgsl::Light lightOf(const FrameDescription& frame);

/// Whether the Sun is above the camera's horizon.
bool isDaylit(const wgsl::Light& light);

/// Fills in the cone that the globe hides, or one that hides nothing.
void setHorizon(const FrameDescription& frame, wgsl::Camera& camera);

}  // namespace farside
