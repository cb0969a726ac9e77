#include "formats/place_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "farside/error.h"
#include "formats/text_rows.h"
#include "io/text.h"

namespace farside {
namespace {

struct Columns {
  char separator = ',';
  std::size_t latitude = 0;
  std::size_t longitude = 1;
  std::size_t count = 2;
  bool hasHeader = false;
};

/// Such as `Lat`, `latitude_deg` or `Longitude (°)`. Nothing unless there is just one.
std::optional<std::size_t> columnNamed(const std::vector<std::string>& names,
                                       std::initializer_list<std::string_view> words) {
  const auto matches = [&](const std::string& name) {
    const std::string lower = lowerCase(name);
    return std::ranges::count(words, lower.substr(0, lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz"))) > 0;
  };
  if (std::ranges::count_if(names, matches) != 1) return std::nullopt;
  return std::ranges::find_if(names, matches) - names.begin();
}

std::optional<double> degreesIn(std::string cell, char separator) {
  if (separator != ',') std::ranges::replace(cell, ',', '.');
  return parseDecimal(cell);
}

Columns columnsOf(std::string_view firstLine) {
  for (const char separator : {';', '\t', '|', ','}) {
    const std::vector<std::string> cells = csvCells(firstLine, separator);
    const auto latitude = columnNamed(cells, {"lat", "latitude"});
    const auto longitude = columnNamed(cells, {"lon", "lng", "long", "longitude"});
    if (latitude && longitude) return {separator, *latitude, *longitude, cells.size(), true};
    if (cells.size() == 2 && degreesIn(cells[0], separator) && degreesIn(cells[1], separator)) return {separator};
  }
  throw Error("",
              "needs a first line that names one `lat` and one `lon` column, or just those two numbers on each line");
}

}  // namespace

std::vector<Location> readPlaceList(ByteView csv) {
  const std::string text = plainText(csv);
  if (text.find('\0') != std::string::npos) throw Error("", "is not UTF-8 text; save it as CSV UTF-8");
  TextLines lines(text);
  std::string_view line = lines.next();
  const Columns columns = columnsOf(line);
  std::vector<Location> places;
  for (line = columns.hasHeader ? lines.next() : line; !line.empty(); line = lines.next()) {
    std::vector<std::string> cells = csvCells(line, columns.separator);
    if (cells.empty()) continue;
    const std::string where = fmt::format("line {}", lines.number());
    if (cells.size() > columns.count) {
      throw Error(where, fmt::format("has {} cells under {} columns; quote any cell that holds {:?}", cells.size(),
                                     columns.count, columns.separator));
    }
    cells.resize(columns.count);
    const auto degrees = [&](std::size_t column, const char* what, double limit) {
      const std::optional<double> value = degreesIn(cells[column], columns.separator);
      if (value && std::abs(*value) <= limit) return *value;
      throw Error(where, fmt::format("its {} is {:?}, but must be decimal degrees from -{} to {}", what,
                                     cells[column].substr(0, 40), limit, limit));
    };
    places.push_back({degrees(columns.latitude, "latitude", 90), degrees(columns.longitude, "longitude", 360)});
  }
  return places;
}

}  // namespace farside
