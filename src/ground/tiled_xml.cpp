#include "ground/tiled_xml.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "io/text.h"

namespace farside::tiled {

pugi::xml_document parseXml(ByteView bytes) {
  pugi::xml_document document;
  if (const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size()); !result) {
    throw Error("", fmt::format("is not well-formed XML at byte {} ({}); download it again", result.offset,
                                result.description()));
  }
  return document;
}

std::vector<pugi::xml_node> childrenOf(pugi::xml_node node, std::string_view name) {
  std::vector<pugi::xml_node> children;
  for (const pugi::xml_node child : node.children()) {
    const std::string_view full = child.name();
    if (full.substr(full.find(':') + 1) == name) children.push_back(child);
  }
  return children;
}

pugi::xml_node childOf(pugi::xml_node node, std::string_view name) {
  const std::vector<pugi::xml_node> children = childrenOf(node, name);
  return children.empty() ? pugi::xml_node() : children.front();
}

std::string_view textOf(pugi::xml_node node, std::string_view childName) {
  return trimmed(childOf(node, childName).child_value());
}

double numberFrom(std::string_view text, std::string_view what) {
  const std::string_view digits = trimmed(text);
  double number = NAN;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (!std::isfinite(number)) throw Error(std::string(what), "must be a number");
  return number;
}

std::optional<MapSystem> systemNamed(std::string_view name) {
  const std::string lower = lowerCase(trimmed(name));
  // The code ends a URN, a URL and WKT alike.
  const std::size_t end = lower.find_last_not_of("\"]") + 1;
  const std::size_t start = lower.find_last_of(":/\",", end - 1) + 1;
  const std::string_view code = std::string_view(lower).substr(start, end - start);
  const auto isAmong = [&](std::initializer_list<std::string_view> codes) {
    return std::ranges::count(codes, code) != 0;
  };
  if (isAmong({"3857", "900913", "3785", "102100", "102113", "41001"})) return MapSystem{Projection::Mercator};
  // WGS 84 and the datums within two metres of it.
  if (isAmong({"4326", "crs84", "84", "4258", "4269", "4490"})) return MapSystem{Projection::Geographic};
  if (isAmong({"104903", "30100"})) return MapSystem{Projection::Geographic, kMoon};
  if (isAmong({"104905", "104971", "49900"})) return MapSystem{Projection::Geographic, findBody("mars")};
  return std::nullopt;
}

}  // namespace farside::tiled
