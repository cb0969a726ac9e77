#include "farside/view.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/units.h"
#include "cosmos/ephemeris.h"
#include "farside/error.h"
#include "scene/camera.h"

namespace farside {
namespace {

void checkRange(const char* what, double value, double low, double high) {
  if (value >= low && value <= high) return;
  throw UsageError("", fmt::format("{} is {}, but must be from {} to {}", what, value, low, high));
}

std::optional<double> parseHour(std::string_view text) {
  const char* end = text.data() + text.size();
  double hour = 0;
  unsigned minute = 0;
  auto read = std::from_chars(text.data(), text.data() + text.size(), hour);
  if (read.ec == std::errc() && end - read.ptr == 3 && *read.ptr == ':')
    read = std::from_chars(read.ptr + 1, end, minute);
  hour += minute / 60.0;
  if (read.ec == std::errc() && read.ptr == end && minute < 60 && hour >= 0 && hour <= 24) return hour;
  return std::nullopt;
}

}  // namespace

bool View::isPlain() const {
  // Four bytes a pixel must fit one binding, with rows padded to 64 pixels. That allows 7680x4320.
  const bool fits = std::max(width, height) <= 8192 && std::ceil(width / 64.0) * 64 * height <= 1 << 25;
  return fits && projection == Projection::Pinhole && !calibration;
}

void View::check() const {
  checkRange("the latitude, which comes first,", at.latitudeDeg, -90, 90);
  checkRange("the longitude", at.longitudeDeg, -360, 360);
  checkRange("the height", at.heightM, -datumOf(bodyNamed(body)).ellipsoid.radiiM.x, 1e18);
  checkRange("the heading", look.headingDeg, -360, 360);
  checkRange("the pitch", look.pitchDeg, -90, 90);
  checkRange("the roll", look.rollDeg, -360, 360);
  checkRange("the field of view", verticalFovDeg, 0.001, projection == Projection::Fisheye ? 360 : 179);
  checkRange("the picture's width", width, 1, 1 << 15);
  checkRange("the picture's height", height, 1, 1 << 15);
  checkRange("the number of pixels", static_cast<double>(width) * height, 1, 1 << 28);
  if (calibration) {
    if (projection != Projection::Pinhole) throw UsageError("", "only a pinhole camera can have intrinsics");
    checkRange("fx", calibration->fx, 1, 1e7);
    checkRange("fy", calibration->fy, 1, 1e7);
    checkRange("cx", calibration->cx, -1.0 * width, 2.0 * width);
    checkRange("cy", calibration->cy, -1.0 * height, 2.0 * height);
    for (const double term : calibration->distortion) checkRange("a term of the distortion", term, -1e3, 1e3);
  }
  checkRange("the instant", utcS, -1e12, 1e12);
  if (!sun) return;
  checkRange("the Sun's azimuth", sun->azimuthDeg, -360, 360);
  checkRange("the Sun's altitude", sun->altitudeDeg, -90, 90);
}

double resolveTime(std::string_view time, std::string_view date, double longitudeDeg, std::string_view body) {
  const BodyId id = bodyNamed(body);
  const double aheadS = id != kEarth ? 0 : std::remainder(longitudeDeg, 360) / 360 * kSecondsPerDay;
  const std::optional<Instant> noon =
      date == "now" ? Instant{std::round((Instant::now().utcS + aheadS) / kSecondsPerDay) * kSecondsPerDay}
                    : parseDate(date);
  if (!noon) throw UsageError("", fmt::format("'{}' is not a date such as 2027-03-20, or now", date));
  if (time == "now") return Instant::now().utcS;
  if (const auto instant = parseInstant(time)) return instant->utcS;
  const std::optional<double> hour = parseHour(time);
  if (!hour) {
    throw UsageError("", fmt::format("'{}' is not a solar hour from 0 to 24, an instant with its zone such as "
                                     "2027-01-04T18:00:00Z, or now",
                                     time));
  }
  const Instant near{noon->utcS + (id == kEarth ? (*hour - 12) * 3600 - aheadS : 0)};
  return instantAtSolarHour(id, *hour, radiansFromDegrees(longitudeDeg), near).utcS;
}

std::string addressOf(std::string_view name, std::uint32_t seed) { return bodyOf(bodyNamed(name, seed)).address; }

std::string formatTime(double utcS) { return formatInstant({utcS}); }

}  // namespace farside
