#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/satellite_records.h"
#include "io/text.h"

namespace farside {
namespace {

constexpr std::size_t kColumns = 69;
/// A shorter line that starts with a 1 or a 2 is a name.
constexpr std::size_t kLongestName = 30;

bool isElementLine(std::string_view line, char which) {
  return line.size() > kLongestName && line[0] == which && line[1] == ' ';
}

/// `-11606-4` is -0.11606e-4.
std::optional<double> parseImpliedPoint(std::string_view text) {
  if (trimmed(text).empty()) return 0;
  if (text[0] != ' ' && text[0] != '+' && text[0] != '-' && text[0] != '0') return std::nullopt;
  std::string spelled = fmt::format("{}.{}e{}", text[0] == '-' ? '-' : '+', text.substr(1, 5), text.substr(6));
  std::ranges::replace(spelled, ' ', '0');
  return parseDecimal(spelled);
}

std::optional<double> parseFraction(std::string_view text) {
  const auto digits = parseUnsigned(text.substr(std::min(text.find_first_not_of(' '), text.size())));
  return digits ? std::optional(static_cast<double>(*digits) / 1e7) : std::nullopt;
}

Instant checkedEpoch(std::string_view text) {
  const auto year = parseUnsigned(trimmed(text.substr(0, 2)));
  const auto day = parseDecimal(text.substr(2));
  const auto epoch = year && day ? instantOfDay(yearFromTwoDigits(static_cast<int>(*year)), *day) : std::nullopt;
  if (!epoch) throw Error("", quotedField(text) + " is not a year and a day");
  return *epoch;
}

struct Line {
  std::string_view text;
  std::size_t number = 0;

  [[noreturn]] void fail(std::string_view field, std::string message) const {
    throw Error(fmt::format("line {}{}{}", number, field.empty() ? "" : ", ", field), std::move(message));
  }

  /// Columns count from 1, as in the format's description.
  std::string_view columns(std::size_t first, std::size_t last) const {
    return text.substr(first - 1, last - first + 1);
  }

  template <class Parse>
  auto read(std::string_view field, std::size_t first, std::size_t last, Parse parse) const {
    try {
      return parse(columns(first, last));
    } catch (const Error& error) {
      fail(field, error.message());
    }
  }

  void read(SatelliteElements& elements, const ElementField& field, std::size_t first, std::size_t last,
            std::optional<double> (*parse)(std::string_view) = parseDecimal) const {
    elements.*field.member =
        read(field.tleName, first, last, [&](std::string_view cell) { return field.checked(parse(cell), cell); });
  }

  void check(TleChecksums checksums) const {
    if (text.size() < kColumns) {
      fail("", fmt::format("has {} columns, not {}; copy it whole, with all of its spaces", text.size(), kColumns));
    }
    int sum = 0;
    for (const char c : text.substr(0, kColumns - 1))
      sum += c >= '0' && c <= '9' ? c - '0' : static_cast<int>(c == '-');
    if (checksums == TleChecksums::Check && text[kColumns - 1] != '0' + sum % 10) {
      fail("checksum",
           fmt::format("is {}, but the line adds up to {}", quotedField(columns(kColumns, kColumns)), sum % 10));
    }
  }
};

SatelliteElements readTle(std::string_view name, const Line& first, const Line& second, TleChecksums checksums) {
  if (first.text.empty()) second.fail("", "is the second line of a TLE, with no first line before it");
  if (second.text.empty()) first.fail("", "is the first line of a TLE, with no second line after it");
  first.check(checksums);
  second.check(checksums);

  SatelliteElements elements{.name = std::string(trimmed(name.substr(name.starts_with("0 ") ? 2 : 0))),
                             .designator = fullDesignator(trimmed(first.columns(10, 17))),
                             .number = first.read("catalogue number", 3, 7, checkedCatalogueNumber),
                             .epoch = first.read("epoch", 19, 32, checkedEpoch)};
  if (second.read("catalogue number", 3, 7, checkedCatalogueNumber) != elements.number) {
    second.fail("catalogue number", fmt::format("differs from {} on the line before", elements.number));
  }
  first.read(elements, kDrag, 54, 61, parseImpliedPoint);
  first.read("ephemeris type", 63, 63, checkEphemerisType);
  second.read(elements, kInclination, 9, 16);
  second.read(elements, kNode, 18, 25);
  second.read(elements, kEccentricity, 27, 33, parseFraction);
  second.read(elements, kPerigee, 35, 42);
  second.read(elements, kMeanAnomaly, 44, 51);
  second.read(elements, kMeanMotion, 53, 63);
  return elements;
}

}  // namespace

bool looksLikeTle(std::string_view first, std::string_view second) {
  // The letter after the number, which is its classification, sets a TLE apart from a numbered table.
  const std::size_t letter = first.find_first_not_of("0123456789 ", 3);
  return isElementLine(first, '1') && isElementLine(second, '2') &&
         ((letter <= 7 && isLetterOrDigit(first[letter])) ||
          (first[23] == '.' && second[11] == '.' && second[20] == '.'));
}

SatelliteCatalogue readTles(std::string_view text, TleChecksums checksums) {
  SatelliteCatalogue catalogue;
  TextLines lines(text);
  Line line;
  const auto advance = [&] { return std::exchange(line, {trimmed(lines.next()), lines.number()}); };
  advance();
  std::string_view name;
  while (!line.text.empty()) {
    const Line first = isElementLine(line.text, '1') ? advance() : Line();
    const Line second = isElementLine(line.text, '2') ? advance() : Line();
    if (first.text.empty() && second.text.empty()) {
      name = advance().text;
    } else {
      addRecord(catalogue, [&] { return readTle(std::exchange(name, {}), first, second, checksums); });
    }
  }
  return catalogue;
}

}  // namespace farside
