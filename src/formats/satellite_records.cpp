#include "formats/satellite_records.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/text.h"

namespace farside {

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
