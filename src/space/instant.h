#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace farside {

/// A moment in UTC, as seconds from 2000-01-01T12:00:00Z with every day 86,400 seconds long.
struct Instant {
  double utcS = 0;

  static Instant now();
};

/// Reads `2027-01-04T18:00:00Z`. A space may stand for the T, seconds are optional, and the zone may be an offset
/// such as `+09:00`. It may not be left out: such a time could be anywhere's.
std::optional<Instant> parseInstant(std::string_view text);

/// Reads `2027-01-04` as noon UTC on that day.
std::optional<Instant> parseDate(std::string_view text);

/// ISO 8601 in UTC, to the millisecond.
std::string formatInstant(Instant instant);

}  // namespace farside
