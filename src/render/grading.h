#pragma once

#include "render/sensor.h"
#include "render/sensor_layout.wgsl.h"

// What a photographer would choose for a scene.
namespace farside {

wgsl::Metering meteringOf(const FrameDescription& frame, const Exposure& exposure, const Optics& optics);
/// Its white balance and contrast.
wgsl::Grade gradeOf(const FrameDescription& frame, const Optics& optics);
/// Zero where the stars are left as they are.
float starExposureOf(const FrameDescription& frame, const Optics& optics);

}  // namespace farside
