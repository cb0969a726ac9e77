#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>

#include "core/units.h"
#include "formats/json.h"
#include "formats/satellite_records.h"
#include "io/text.h"

// The Orbit Mean-Elements Message of CCSDS 502.0, whose three spellings share their keywords.
namespace farside {
namespace {

/// `2026-04-27T08:40:14.575584` or `2026-117T08:40:14`, in UTC unless it names a zone.
Instant checkedEpoch(std::string_view text) {
  const auto parse = [](const std::string& spelled) {
    const std::optional<Instant> instant = parseInstant(spelled + 'Z');
    return instant ? instant : parseInstant(spelled);
  };
  if (const auto epoch = parse(std::string(text))) return *epoch;
  if (const auto day = text.size() > 8 ? parseUnsigned(text.substr(5, 3)) : std::nullopt; day && *day - 1 < 366) {
    if (const auto newYear = parse(fmt::format("{}01-01{}", text.substr(0, 5), text.substr(8)))) {
      return {newYear->utcS + static_cast<double>(*day - 1) * kSecondsPerDay};
    }
  }
  throw Error("", quotedField(text) + " is not a time such as 2026-04-27T08:40:14.575584");
}

bool isSameKeyword(std::string_view a, std::string_view b) {
  return a.size() == b.size() && std::ranges::equal(a, b, [](char x, char y) { return (x | ' ') == (y | ' '); });
}

struct Message {
  /// Such as `line 7`.
  std::string place;
  std::vector<std::pair<std::string_view, std::string>> values;
  bool hasDecimalCommas = false;

  /// Empty if it is absent.
  std::string_view operator[](std::string_view keyword) const {
    for (const auto& [key, value] : values) {
      if (isSameKeyword(key, keyword)) return trimmed(value);
    }
    return {};
  }

  template <class Parse>
  auto read(std::string_view keyword, Parse parse, bool isNeeded = true) const {
    try {
      const std::string_view text = (*this)[keyword];
      if (isNeeded && text.empty()) throw Error("", "is missing");
      return parse(text);
    } catch (const Error& error) {
      throw Error(fmt::format("{}, {}", place, keyword), error.message());
    }
  }

  void expect(std::string_view keyword, std::initializer_list<std::string_view> allowed) const {
    const auto check = [&](std::string_view text) {
      if (text.empty() || std::ranges::any_of(allowed, [&](auto word) { return isSameKeyword(word, text); })) return;
      throw Error("", fmt::format("is {}, but only {} can be used", quotedField(text), *allowed.begin()));
    };
    read(keyword, check, false);
  }

  SatelliteElements elements() const {
    expect("CENTER_NAME", {"EARTH"});
    expect("REF_FRAME", {"TEME"});
    expect("TIME_SYSTEM", {"UTC"});
    expect("MEAN_ELEMENT_THEORY", {"SGP4", "SGP/SGP4", "SDP4", "TLE"});
    read("EPHEMERIS_TYPE", checkEphemerisType, false);
    SatelliteElements elements{.name = std::string((*this)["OBJECT_NAME"]),
                               .designator = fullDesignator((*this)["OBJECT_ID"]),
                               .number = read("NORAD_CAT_ID", checkedCatalogueNumber),
                               .epoch = read("EPOCH", checkedEpoch)};
    for (const ElementField& field : {kMeanMotion, kEccentricity, kInclination, kNode, kPerigee, kMeanAnomaly, kDrag}) {
      elements.*field.member = read(field.ommName, [&](std::string_view text) {
        std::string spelled(text);
        if (hasDecimalCommas) std::ranges::replace(spelled, ',', '.');
        return field.checked(parseDecimal(spelled), text);
      });
    }
    return elements;
  }
};

/// RFC 4180, except that a row is one line.
/// The separator and the columns' names, from the first line that has an EPOCH among several.
std::pair<char, std::vector<std::string>> findHeader(TextLines& lines) {
  for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
    for (const char separator : {',', ';', '\t', '|'}) {
      std::vector<std::string> names = csvCells(line, separator);
      const auto isEpoch = [](const std::string& name) { return isSameKeyword(name, "EPOCH"); };
      if (names.size() > 1 && std::ranges::any_of(names, isEpoch)) return {separator, std::move(names)};
    }
  }
  throw Error("", "has no header row with an EPOCH column; give OMM as CSV, JSON or XML");
}

std::string_view localName(pugi::xml_node node) {
  const std::string_view name = node.name();
  return name.substr(name.find(':') + 1);
}

/// Visits the elements below `top` in order, without recursion, since a file may nest them without end.
template <class Visit>
void forEachElement(pugi::xml_node top, Visit visit) {
  top.find_node([&](pugi::xml_node node) {
    if (node.type() == pugi::node_element) visit(node);
    return false;
  });
}

}  // namespace

SatelliteCatalogue readOmmCsv(std::string_view text) {
  TextLines lines(text);
  const auto header = findHeader(lines);
  const std::vector<std::string>& names = header.second;
  SatelliteCatalogue catalogue;
  for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
    std::vector<std::string> cells = csvCells(line, header.first);
    if (cells.empty() || cells == names) continue;
    addRecord(catalogue, [&] {
      Message message{.place = fmt::format("line {}", lines.number()), .hasDecimalCommas = header.first != ','};
      if (cells.size() > names.size()) {
        throw Error(message.place, fmt::format("has {} cells under {} columns; quote any cell that holds {:?}",
                                               cells.size(), names.size(), header.first));
      }
      for (std::size_t i = 0; i < cells.size(); ++i) message.values.emplace_back(names[i], std::move(cells[i]));
      return message.elements();
    });
  }
  return catalogue;
}

SatelliteCatalogue readOmmJson(std::string_view text) {
  const JsonDocument document(asBytes(text));
  const Json root = document.root();
  SatelliteCatalogue catalogue;
  std::size_t count = 0;
  for (const Json& record : root.isArray() ? root.items() : std::vector{root}) {
    addRecord(catalogue, [&] {
      // Such a file is usually one line.
      Message message{fmt::format("record {}", ++count)};
      if (!record.isObject()) throw Error(message.place, "is not an object");
      for (const auto& [key, value] : record.members()) {
        if (value.isString()) message.values.emplace_back(key, value.string());
        if (value.isNumber()) message.values.emplace_back(key, fmt::to_string(value.number()));
      }
      return message.elements();
    });
  }
  return catalogue;
}

SatelliteCatalogue readOmmXml(std::string_view text) {
  std::size_t line = 1;
  std::size_t counted = 0;
  const auto placeAt = [&](std::size_t offset) {
    for (; counted < std::min(offset, text.size()); ++counted) line += text[counted] == '\n' ? 1 : 0;
    return fmt::format("line {}", line);
  };
  pugi::xml_document document;
  if (const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size()); !parsed) {
    throw Error(placeAt(parsed.offset),
                fmt::format("is not valid XML ({}); download it again", lowerCase(parsed.description())));
  }

  SatelliteCatalogue catalogue;
  std::optional<Message> message;
  const auto finish = [&] {
    if (message) addRecord(catalogue, [&] { return message->elements(); });
  };
  forEachElement(document, [&](pugi::xml_node node) {
    if (localName(node) == "segment") {
      finish();
      message = {placeAt(node.offset_debug())};
    } else if (message) {
      message->values.emplace_back(localName(node), node.child_value());
    }
  });
  finish();
  return catalogue;
}

}  // namespace farside
