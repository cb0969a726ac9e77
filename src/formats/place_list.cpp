#include "formats/place_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "farside/error.h"
#include "formats/text_rows.h"
#include "io/text.h"

namespace farside {
namespace {

using Cells = std::vector<std::string>;

constexpr std::string_view kSeparators = ";\t|,";

struct Columns {
  char separator = ',';
  std::size_t latitude = 0;
  std::size_t longitude = 1;
  std::size_t count = 2;
  /// Empty if the file has no header.
  Cells names;
};

/// The first of `words` that names just one column, as `Lat`, `latitude_deg` and `# Latitude (°)` do. A name that is
/// only that word wins, so `lat_error` may stand beside `lat`.
std::optional<std::size_t> columnNamed(const Cells& names, std::initializer_list<std::string_view> words) {
  for (const bool isWhole : {true, false}) {
    const auto matches = [&](const std::string& name) {
      const std::string lower = lowerCase(trimmed(name.starts_with('#') ? name.substr(1) : name));
      const std::size_t end = isWhole ? lower.size() : lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
      return std::ranges::count(words, lower.substr(0, end)) > 0;
    };
    if (std::ranges::count_if(names, matches) == 1) return std::ranges::find_if(names, matches) - names.begin();
  }
  return std::nullopt;
}

std::optional<Columns> headerIn(std::string_view line) {
  for (const char separator : kSeparators) {
    const Cells names = csvCells(line, separator);
    auto latitude = columnNamed(names, {"lat", "latitude"});
    auto longitude = columnNamed(names, {"lon", "lng", "long", "longitude"});
    if (!latitude && !longitude) {
      latitude = columnNamed(names, {"y"});
      longitude = columnNamed(names, {"x"});
    }
    if (latitude && longitude) return Columns{separator, *latitude, *longitude, names.size(), names};
  }
  return std::nullopt;
}

/// Not a name such as `#4`, nor a spreadsheet's `#N/A`.
bool isComment(std::string_view text) { return splitOnce(trimmed(text), ' ').first == "#"; }

/// Leaves `text` at the first row of places.
Columns takeColumns(std::string_view& text) {
  // Under a line that is not understood, two bare numbers could be in either order.
  std::string_view title;
  for (std::string_view rest = text; !rest.empty(); text = rest) {
    const std::string_view line = takeLine(rest);
    if (const std::optional<Columns> columns = headerIn(line)) {
      text = rest;
      return *columns;
    }
    for (const char separator : kSeparators) {
      const Cells cells = csvCells(line, separator);
      const bool isPair = cells.size() == 2 && numberIn(cells[0], separator) && numberIn(cells[1], separator);
      if (isPair && title.empty()) return {separator};
    }
    if (title.empty() && !isComment(line)) title = trimmed(line);
  }
  throw Error("", fmt::format("starts with {:?}, but needs a header that names one `lat` and one `lon` column, or just "
                              "those two numbers on each line",
                              title.substr(0, 40)));
}

Location placeIn(Cells& cells, const Columns& columns) {
  if (cells.size() > columns.count) {
    throw Error("", fmt::format("has {} cells under {} columns; quote any cell that holds {:?}", cells.size(),
                                columns.count, columns.separator));
  }
  cells.resize(columns.count);
  const auto degrees = [&](std::size_t column, const char* what, double limit) {
    const std::optional<double> value = numberIn(cells[column], columns.separator);
    if (value && std::abs(*value) <= limit) return *value;
    throw Error("", fmt::format("its {} is {:?}, but must be decimal degrees from -{} to {}", what,
                                cells[column].substr(0, 40), limit, limit));
  };
  return {degrees(columns.latitude, "latitude", 90), degrees(columns.longitude, "longitude", 360)};
}

/// Names the line that `rest` starts with.
[[noreturn]] void refuse(std::string_view text, std::string_view rest, const std::string& why) {
  std::size_t line = 1;
  for (; text.size() > rest.size(); takeLine(text)) ++line;
  throw Error(fmt::format("line {}", line), why);
}

}  // namespace

std::optional<double> numberIn(std::string cell, char separator) {
  if (separator != ',') std::ranges::replace(cell, ',', '.');
  if (cell.ends_with("°")) cell.resize(cell.size() - std::string_view("°").size());
  if (cell.starts_with("−")) cell.replace(0, std::string_view("−").size(), "-");
  return parseDecimal(cell);
}

void visitPlaces(ByteView csv, const std::function<void(const PlaceRow&)>& visit) {
  const std::string text = plainText(csv);
  if (text.contains('\0')) throw Error("", "is not UTF-8 text; save it as CSV UTF-8");
  std::string_view rest = text;
  const Columns columns = takeColumns(rest);
  while (!rest.empty()) {
    const std::string_view row = rest;
    std::optional<Cells> cells = takeCsvRow(rest, columns.separator);
    if (!cells) refuse(text, row, "has a quote that is not closed");
    if (cells->empty() || *cells == columns.names) continue;
    try {
      const Location place = placeIn(*cells, columns);
      visit({place, columns.names, *cells, columns.separator});
    } catch (const Error& error) {
      if (!isComment(cells->front())) refuse(text, row, error.message());
    }
  }
}

std::vector<Location> readPlaceList(ByteView csv) {
  std::vector<Location> places;
  visitPlaces(csv, [&](const PlaceRow& row) { places.push_back(row.place); });
  return places;
}

}  // namespace farside
