#pragma once

#include "farside/view.h"

namespace farside {

/// What the pilot does during one frame.
struct Controls {
  /// From -1 to 1. Forward is where the camera points, and up is the body's.
  double forward = 0;
  double right = 0;
  double up = 0;
  double turnRightDeg = 0;
  double tiltUpDeg = 0;
  double boost = 1;
};

/// Flies for `seconds`, at a speed that follows `nearestM`, the distance to the nearest thing in sight. The
/// view passes to another body once that one is the nearest.
View fly(View view, const Controls& controls, double seconds, double nearestM);

}  // namespace farside
