#pragma once

#include "farside/options.h"
#include "render/sensor.h"

namespace farside {

/// How the options have a picture made.
struct CameraPlan {
  /// Of the frame that is drawn, which may be smaller or larger than the picture.
  Lens lens;
  Optics optics;
  /// How many frames make a finished picture.
  std::uint32_t samples = 1;
  /// Whether they are averaged, rather than blended over time.
  bool accumulates = false;
};

/// `isLive` is for a view that moves in a window. A bare picture has no effects that the options do not name. Throws
/// UsageError if the frame would be too large.
CameraPlan planCamera(const Options& options, const Lens& film, bool isBare, bool isLive);

/// What turns cd/m² into shares of white, if the options fix it.
std::optional<double> manualExposure(const Options& options);

}  // namespace farside
