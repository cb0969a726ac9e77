#include "formats/satellite_catalogue.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "core/units.h"
#include "formats/satellite_records.h"
#include "io/text.h"

namespace farside {
namespace {

constexpr std::size_t kTellingBytes = 1 << 16;

}  // namespace

std::optional<CatalogueFormat> identifyCatalogue(ByteView bytes) {
  const std::string text = plainText(bytes.first(std::min(bytes.size(), kTellingBytes)));
  // Binary formats show a NUL in their first bytes, whatever text they go on to hold.
  if (text.find('\0') < 128) return std::nullopt;

  TextLines lines(text);
  std::string_view previous = trimmed(lines.next());
  const char opening = previous.empty() ? ' ' : previous[0];
  while (!previous.empty()) {
    const std::string_view line = trimmed(lines.next());
    if (looksLikeTle(previous, line)) return CatalogueFormat::Tle;
    previous = line;
  }

  const std::string lower = lowerCase(text);
  const auto holds = [&](std::string_view word) { return lower.contains(word); };
  if (!holds("mean_motion") && !holds("ra_of_asc_node")) return std::nullopt;
  if (opening == '<') return holds("meanelements") ? std::optional(CatalogueFormat::OmmXml) : std::nullopt;
  if (opening != '[' && opening != '{' && !holds("\"epoch\":")) return CatalogueFormat::OmmCsv;
  // GeoJSON, glTF and tilesets may carry elements as properties.
  if (holds("\"properties\"") || holds("\"asset\"")) return std::nullopt;
  return CatalogueFormat::OmmJson;
}

SatelliteCatalogue readCatalogue(ByteView bytes, TleChecksums checksums) {
  const std::optional<CatalogueFormat> format = identifyCatalogue(bytes);
  if (!format) throw Error("", "is not a satellite catalogue; give TLEs, or OMM as CSV, JSON or XML");
  const std::string text = plainText(bytes);
  if (format == CatalogueFormat::Tle) return readTles(text, checksums);
  if (format == CatalogueFormat::OmmCsv) return readOmmCsv(text);
  return format == CatalogueFormat::OmmJson ? readOmmJson(text) : readOmmXml(text);
}

std::optional<std::uint32_t> parseCatalogueNumber(std::string_view text) {
  // No I or O, which look like digits.
  constexpr std::string_view kAlpha5Letters = "abcdefghjklmnpqrstuvwxyz";
  text = trimmed(text);
  if (const auto number = parseUnsigned(text)) {
    return *number <= 999'999'999 ? std::optional(static_cast<std::uint32_t>(*number)) : std::nullopt;
  }
  if (text.size() != 5) return std::nullopt;
  const std::size_t letter = kAlpha5Letters.find(lowerCase(text)[0]);
  const auto digits = parseUnsigned(text.substr(1));
  if (letter == std::string_view::npos || !digits) return std::nullopt;
  return static_cast<std::uint32_t>((letter + 10) * 10'000 + *digits);
}

std::optional<Instant> instantOfDay(int year, double day) {
  using namespace std::chrono;
  const auto daysTo = [](int start) {
    return (sys_days(std::chrono::year(start) / 1 / 1) - sys_days(2000y / 1 / 1)).count();
  };
  // Elements that are predicted past New Year may go on counting the old year's days.
  if (day < 0 || day >= 368) return std::nullopt;
  return Instant{(static_cast<double>(daysTo(year)) - 1.5) * kSecondsPerDay + day * kSecondsPerDay};
}

std::string fullDesignator(std::string_view text) {
  const auto yearAndLaunch = text.size() > 5 ? parseUnsigned(text.substr(0, 5)) : std::nullopt;
  if (!yearAndLaunch) return std::string(text);
  return fmt::format("{}-{}", yearFromTwoDigits(static_cast<int>(*yearAndLaunch / 1000)), text.substr(2));
}

}  // namespace farside
