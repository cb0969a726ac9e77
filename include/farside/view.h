#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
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

/// A direction in the sky. Azimuth is clockwise from north, and altitude is up from level.
struct Bearing {
  double azimuthDeg = 0;
  double altitudeDeg = 0;

  bool operator==(const Bearing&) const = default;
};

/// A fisheye is equidistant, with `verticalFovDeg` across the circle that fits the picture.
enum class Projection : std::uint8_t { Pinhole, Fisheye, Equirectangular };

/// A pinhole as OpenCV describes it, in pixels.
struct Calibration {
  double fx = 1;
  double fy = 1;
  double cx = 0;
  double cy = 0;
  /// k1, k2, p1, p2, k3, k4, k5 and k6.
  std::array<double, 8> distortion{};

  bool operator==(const Calibration&) const = default;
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
  std::optional<Bearing> sun;
  /// What `at` and `look` are measured on, by name or address. The camera turns with it.
  std::string body = "earth";
  /// Of the galaxy round the Solar System. The address of a body outside that has its own.
  std::uint32_t seed = 0;
  Projection projection = Projection::Pinhole;
  /// For a pinhole, instead of `verticalFovDeg`.
  std::optional<Calibration> calibration;

  /// Whether it is a pinhole that can be drawn at once. Only `render` and films take any other.
  bool isPlain() const;
  /// Throws UsageError, naming the part that is out of range.
  void check() const;
  bool operator==(const View&) const = default;
};

/// `time` is a local solar hour (`17.5` or `17:30`) on `date` (`2027-03-20` or `now`), an ISO 8601 instant, or `now`.
/// Off the Earth, it is the nearest such hour to noon UTC on that date. Throws UsageError.
double resolveTime(std::string_view time, std::string_view date, double longitudeDeg, std::string_view body = "earth");

/// The lasting address of a body, in the galaxy of that seed unless the name gives another. Throws UsageError.
std::string addressOf(std::string_view name, std::uint32_t seed = 0);

/// ISO 8601 in UTC, to the millisecond.
std::string formatTime(double utcS);

}  // namespace farside
