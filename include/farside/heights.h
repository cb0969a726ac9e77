#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "farside/renderer.h"

namespace farside {

/// All in metres above the ellipsoid.
struct GroundHeight {
  double latitudeDeg = 0;
  double longitudeDeg = 0;
  /// The land or the sea's bed, from the finest data, with nothing invented. Nothing where there is none.
  std::optional<double> measuredM;
  /// The land or water as it is drawn from close by, with what is invented but without rocks or tiles.
  double drawnM = 0;
  double seaLevelM = 0;
};

struct Heights {
  std::string body;
  std::vector<GroundHeight> points;
  /// Such as that a file's heights were taken as above sea level.
  std::vector<std::string> assumptions;
  std::vector<Problem> warnings;
  std::vector<Problem> missing;
};

/// On the setup's body. The places' own heights are ignored. It opens a device only for ground that is invented.
Heights heightsAt(const std::vector<Location>& places, const Setup& setup);

/// From a CSV file with columns for latitude and longitude. Throws Error.
std::vector<Location> readPlaces(const std::filesystem::path& csv);

}  // namespace farside
