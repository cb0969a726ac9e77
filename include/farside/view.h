#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "farside/source.h"

namespace farside {

/// Heading is clockwise from north, pitch is up from level, and roll lowers the right side.
struct Look {
  double headingDeg = 0;
  double pitchDeg = 0;
  double rollDeg = 0;

  bool operator==(const Look&) const = default;
};

/// As seen from the camera.
struct SunDirection {
  double azimuthDeg = 0;
  double altitudeDeg = 0;

  bool operator==(const SunDirection&) const = default;
};

/// A camera at an instant.
struct View {
  Location at;
  Look look;
  double verticalFovDeg = 60;
  std::uint32_t width = 1920;
  std::uint32_t height = 1080;
  /// From 2000-01-01T12:00:00Z, with no leap seconds. `resolveTime` gives it.
  double utcS = 0;
  /// Stands in for the Sun's true direction.
  std::optional<SunDirection> sun;

  /// Throws UsageError, naming the part that is out of range.
  void check() const;
  bool operator==(const View&) const = default;
};

/// `time` is a local solar hour (`17.5` or `17:30`) on `date` (`2027-03-20` or `now`), an ISO 8601 instant, or `now`.
/// Throws UsageError.
double resolveTime(std::string_view time, std::string_view date, double longitudeDeg);

}  // namespace farside
