#pragma once

#include <algorithm>

#include "core/units.h"
#include "space/instant.h"

namespace farside {

inline constexpr double kDaysPerCentury = 36'525;
inline constexpr double kSecondsPerCentury = kDaysPerCentury * kSecondsPerDay;

/// TT less UTC: by leap seconds from 1972 to 2050, and by the slowing of the Earth's spin before and after.
double terrestrialLessUtcS(Instant instant);

/// Terrestrial Time, which orbits keep, from J2000. It stands for TDB too, which is within 2 ms.
struct TerrestrialTime {
  explicit TerrestrialTime(Instant instant)
      : centuries((instant.utcS + terrestrialLessUtcS(instant)) / kSecondsPerCentury) {}

  double days() const { return centuries * kDaysPerCentury; }
  /// For powers of time in a fitted theory. They run away outside the fit, so they are held at its ends.
  double heldCenturies() const { return std::clamp(centuries, -30.0, 30.0); }

  double centuries;
};

}  // namespace farside
