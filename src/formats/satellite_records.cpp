#include "formats/satellite_records.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/text.h"

namespace farside {

std::string_view CatalogueLines::next() {
  while (!rest_.empty()) {
    const std::size_t end = std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; }) - rest_.begin();
    const std::string_view line = rest_.substr(0, end);
    rest_.remove_prefix(std::min(rest_.size(), end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1)));
    ++number_;
    if (const std::string_view content = trimmed(line); !content.empty() && content[0] != '#') return line;
  }
  return {};
}

std::optional<double> parseDecimal(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const char* end = std::to_address(text.end());
  const auto [stop, fault] = std::from_chars(std::to_address(text.begin()), end, value);
  if (fault != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string quotedField(std::string_view text) { return fmt::format("{:?}", text.substr(0, 40)); }

double ElementField::checked(std::optional<double> value, std::string_view text) const {
  if (!value) throw Error("", quotedField(text) + " is not a number");
  if (*value < lowest || *value > highest) {
    throw Error("", fmt::format("{} is not between {} and {}", *value, lowest, highest));
  }
  return *value;
}

std::uint32_t checkedCatalogueNumber(std::string_view text) {
  // A table that has been through a data frame may spell it 25544.0.
  if (const auto number = parseCatalogueNumber(text.substr(0, text.size() - (text.ends_with(".0") ? 2 : 0))))
    return *number;
  throw Error("", quotedField(text) + " is not a catalogue number");
}

void checkEphemerisType(std::string_view text) {
  if (parseDecimal(text) == 4) throw Error("", "4 marks elements for SGP4-XP, which SGP4 would misplace");
}

void addRecord(SatelliteCatalogue& catalogue, const std::function<SatelliteElements()>& read) {
  if (catalogue.records.size() + catalogue.skipped.size() == kMostCatalogueRecords) {
    throw Error(
        "", fmt::format("holds over the limit of {} records; keep the newest of each object", kMostCatalogueRecords));
  }
  try {
    std::ranges::replace_if(catalogue.records.emplace_back(read()).name, isControl, ' ');
  } catch (const Error& error) {
    catalogue.skipped.push_back({Problem::Severity::Warning, error.where(), error.message()});
  }
}

}  // namespace farside
