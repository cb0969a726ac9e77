#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/bytes.h"
#include "farside/source.h"

namespace farside {

/// A CSV file with a header that names its latitude and longitude, or with just those two columns in that order.
/// Throws Error, naming the line.
std::vector<Location> readPlaceList(ByteView csv);

struct PlaceRow {
  Location place;
  /// Empty if the file has no header.
  std::span<const std::string> names;
  std::span<const std::string> cells;
  char separator = ',';
};

/// The same, with all of each row's cells. An Error that `visit` throws is given its line.
void visitPlaces(ByteView csv, const std::function<void(const PlaceRow&)>& visit);

/// It may have a decimal comma, a degree sign or a typographer's minus.
std::optional<double> numberIn(std::string cell, char separator);

}  // namespace farside
