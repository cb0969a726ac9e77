#include "io/html_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "core/bytes.h"
#include "io/text.h"

namespace farside {
namespace {

constexpr std::size_t kLongestCredit = 1 << 16;

std::string_view imageText(std::string_view tag) {
  const std::string lower = lowerCase(tag);
  if (!lower.starts_with("img")) return {};
  for (const std::string_view attribute : {" alt=", " title="}) {
    const std::size_t at = lower.find(attribute);
    if (at == std::string::npos || at + attribute.size() == tag.size()) continue;
    const std::string_view quoted = tag.substr(at + attribute.size());
    if (const std::string_view text = splitOnce(quoted.substr(1), quoted[0]).first; !text.empty()) return text;
  }
  return {};
}

std::string withoutTags(std::string_view html) {
  std::string text;
  while (!html.empty()) {
    const auto [words, fromTag] = splitOnce(html, '<');
    const auto [tag, rest] = splitOnce(fromTag, '>');
    text += words;
    const std::string name = lowerCase(tag.substr(0, tag.find_first_of(" /", 1)));
    if (name == "img" || name == "br" || name == "/p" || name == "/div") text += fmt::format(" {} ", imageText(tag));
    html = rest;
  }
  return text;
}

std::optional<std::string> entityText(std::string_view name) {
  static const std::map<std::string_view, char32_t> kNamed{
      {"amp", '&'},  {"lt", '<'},    {"gt", '>'},   {"quot", '"'},     {"apos", '\''},
      {"nbsp", ' '}, {"copy", 0xa9}, {"reg", 0xae}, {"trade", 0x2122}, {"ndash", 0x2013}};
  std::uint64_t code = kNamed.contains(name) ? kNamed.at(name) : 0;
  if (name.starts_with('#')) {
    const bool hex = lowerCase(name).starts_with("#x");
    code = parseUnsigned(name.substr(hex ? 2 : 1), hex ? 16 : 10).value_or(0);
  }
  if (code == 0 || (code >= 0x80 && code < 0xa0) || (code >= 0xd800 && code < 0xe000) || code > 0x10ffff) {
    return std::nullopt;
  }
  // `path` is the standard library's one converter to UTF-8 that is not deprecated.
  return std::string(asText(asBytes(std::filesystem::path(std::u32string(1, static_cast<char32_t>(code))).u8string())));
}

std::string withoutEntities(std::string_view escaped) {
  std::string text;
  for (std::size_t i = 0; i < escaped.size(); ++i) {
    const std::size_t length = escaped[i] == '&' ? escaped.substr(i, 12).find(';') : std::string_view::npos;
    const auto entity = length == std::string_view::npos ? std::nullopt : entityText(escaped.substr(i + 1, length - 1));
    text += entity.value_or(std::string(1, escaped[i]));
    if (entity) i += length;
  }
  return text;
}

}  // namespace

std::string plainTextFromHtml(std::string_view html) {
  std::string text = withoutEntities(withoutTags(html.substr(0, kLongestCredit)));
  std::ranges::replace_if(text, isControl, ' ');
  return fmt::format("{}", fmt::join(splitList(text, ' '), " "));
}

}  // namespace farside
