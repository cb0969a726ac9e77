#include "tiles/footprint_tags.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/text.h"

namespace farside {
namespace {

constexpr double kMetresPerFoot = 0.3048;

constexpr std::pair<std::string_view, double> kUnitsM[] = {{"", 1},
                                                           {"m", 1},
                                                           {"meter", 1},
                                                           {"meters", 1},
                                                           {"metre", 1},
                                                           {"metres", 1},
                                                           {"cm", 0.01},
                                                           {"ft", kMetresPerFoot},
                                                           {"foot", kMetresPerFoot},
                                                           {"feet", kMetresPerFoot}};

// Duller than the web's colours of these names: a mapper's "red" means brick.
constexpr std::pair<std::string_view, std::uint32_t> kColours[] = {
    {"white", 0xe8e6e0},    {"black", 0x303032},     {"grey", 0x909090},      {"gray", 0x909090},
    {"silver", 0xc0c0c0},   {"lightgrey", 0xc8c8c8}, {"lightgray", 0xc8c8c8}, {"darkgrey", 0x5c5c5c},
    {"darkgray", 0x5c5c5c}, {"red", 0xa84838},       {"darkred", 0x7c3028},   {"maroon", 0x703028},
    {"brown", 0x805840},    {"tan", 0xc8ac88},       {"beige", 0xdcd0b4},     {"yellow", 0xdcc478},
    {"orange", 0xcc8848},   {"pink", 0xdcb0a8},      {"green", 0x5c8868},     {"darkgreen", 0x385840},
    {"blue", 0x587898},     {"lightblue", 0xa8c4d4}, {"gold", 0xc8a440}};

bool matches(std::string_view given, std::string_view name) {
  return std::ranges::equal(given, name, [](char a, char b) {
    return a == b || (a == ':' && b == '_') || (a >= 'A' && a <= 'Z' && a - 'A' + 'a' == b);
  });
}

/// Takes a number, and the spaces after it, from the front of `text`.
std::optional<double> takeNumber(std::string_view& text) {
  double value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc() || !std::isfinite(value)) return std::nullopt;
  text = trimmed(text.substr(end - text.data()));
  return value;
}

std::optional<std::string> wordOf(const FeatureValue& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "yes" : "no";
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr || text->empty()) return std::nullopt;
  return lowerCase(trimmed(splitOnce(*text, ';').first));  // OpenStreetMap separates several values so.
}

/// A number, or text that starts with one: `scale` gets that and the rest of the text.
template <class Scale>
std::optional<double> quantityOf(const FeatureValue& value, Scale scale) {
  if (const auto* number = std::get_if<double>(&value)) {
    return std::isfinite(*number) ? std::optional(*number) : std::nullopt;
  }
  std::string text = wordOf(value).value_or("");
  // A comma is a decimal mark, except in such as "1,250 ft".
  if (const std::size_t comma = text.find(','); comma != std::string::npos) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789", comma + 1), text.size()) - comma - 1;
    text.replace(comma, 1, digits == 3 && text.contains('f') ? "" : ".");
  }
  std::string_view rest = text;
  const std::optional<double> number = takeNumber(rest);
  return number ? scale(*number, rest) : std::nullopt;
}

std::optional<double> metresOf(double number, std::string_view unit) {
  if (unit.starts_with('\'')) {
    unit = trimmed(unit.substr(1));
    return (number + takeNumber(unit).value_or(0) / 12) * kMetresPerFoot;
  }
  for (const auto& [name, metres] : kUnitsM) {
    if (unit == name) return number * metres;
  }
  return std::nullopt;
}

std::optional<glm::vec3> colourOf(const FeatureValue& value) {
  const std::string text = wordOf(value).value_or("");
  for (const auto& [name, rgb] : kColours) {
    if (text == name) return colourFromHex(rgb);
  }
  std::string digits = text.substr(text.starts_with('#') ? 1 : 0);
  if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  const std::optional<std::uint64_t> rgb = parseUnsigned(digits, 16);
  if (!rgb || digits.size() != 6) return std::nullopt;
  return colourFromHex(static_cast<std::uint32_t>(*rgb));
}

}  // namespace

template <class Parse>
auto Tags::first(Names names, Parse parse) const -> decltype(parse(FeatureValue())) {
  for (const std::string_view name : names) {
    for (const FeatureProperty& property : properties_) {
      if (!matches(property.name, name)) continue;
      if (auto value = parse(property.value)) return value;
    }
  }
  return std::nullopt;
}

std::string Tags::word(Names names) const { return first(names, wordOf).value_or(""); }

std::optional<double> Tags::number(Names names) const {
  return first(names, [](const FeatureValue& value) {
    return quantityOf(value, [](double number, std::string_view) { return std::optional(number); });
  });
}

std::optional<double> Tags::lengthM(Names names) const {
  return first(names, [](const FeatureValue& value) { return quantityOf(value, metresOf); });
}

std::optional<glm::vec3> Tags::colour(Names names) const { return first(names, colourOf); }

}  // namespace farside
