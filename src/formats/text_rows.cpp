#include "formats/text_rows.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/text.h"

namespace farside {

std::string plainText(ByteView bytes) {
  std::string_view rest = asText(bytes);
  if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
  std::string text;
  for (std::size_t at = 0; (at = rest.find("\xC2\xA0")) != std::string_view::npos; rest.remove_prefix(at + 2)) {
    text.append(rest.substr(0, at)) += ' ';
  }
  text += rest;
  return text;
}

std::string_view TextLines::next() {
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

std::vector<std::string> csvCells(std::string_view line, char separator) {
  std::vector<std::string> cells(1);
  bool isQuoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"' && isQuoted && line.substr(i + 1).starts_with('"')) {
      cells.back() += line[++i];
    } else if (line[i] == '"' && (isQuoted || trimmed(cells.back()).empty())) {
      isQuoted = !isQuoted;
    } else if (line[i] == separator && !isQuoted) {
      cells.emplace_back();
    } else {
      cells.back() += line[i];
    }
  }
  while (!cells.empty() && trimmed(cells.back()).empty()) cells.pop_back();
  for (std::string& cell : cells) cell = std::string(trimmed(cell));
  return cells;
}

}  // namespace farside
