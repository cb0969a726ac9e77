#include "formats/json_fault.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace farside {
namespace {

/// simdjson does not say where it failed, so a slower parser reads the text again, and keeps none of it.
std::optional<std::size_t> offsetOfFault(std::string_view text) {
  try {
    std::ignore = nlohmann::json::parse(text, [](auto&&...) { return false; });
  } catch (const nlohmann::json::parse_error& fault) {
    return std::min(fault.byte - 1, text.size());
  } catch (const nlohmann::json::out_of_range&) {
    return std::nullopt;
  }
  return std::nullopt;
}

/// It never quotes the text, which may hold a key.
std::string_view causeOf(std::string_view before, std::string_view rest) {
  if (rest.empty()) return "it is cut short; export or download it again";
  if (rest[0] == '/') return "remove the comment";
  if (rest.starts_with("NaN") || rest.starts_with("Infinity")) return "JSON has no NaN or Infinity; write null";
  const bool closes = rest[0] == '}' || rest[0] == ']';
  if (closes && before.substr(0, before.find_last_not_of(" \t\r\n") + 1).ends_with(',')) {
    return "remove the comma after the last item";
  }
  return "check the commas, quotes and brackets there";
}

}  // namespace

std::optional<std::string> describeJsonFault(std::string_view text) {
  const std::optional<std::size_t> offset = offsetOfFault(text);
  if (!offset) return std::nullopt;
  const std::string_view before = text.substr(0, *offset);
  return fmt::format("line {}, column {}: {}", std::ranges::count(before, '\n') + 1,
                     before.size() - (before.rfind('\n') + 1) + 1, causeOf(before, text.substr(*offset)));
}

}  // namespace farside
