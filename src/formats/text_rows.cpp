#include "formats/text_rows.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/text.h"

namespace farside {
namespace {

struct ScannedRow {
  std::vector<std::string> cells = {""};
  /// With its line end.
  std::size_t size = 0;
  bool hasStrayQuote = false;
};

bool endsLine(char c) { return c == '\n' || c == '\r'; }

std::size_t pastLineEnd(std::string_view text, std::size_t end) {
  return std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
}

ScannedRow scanRow(std::string_view text, char separator) {
  ScannedRow row;
  std::vector<std::string>& cells = row.cells;
  bool isQuoted = false;
  std::size_t i = 0;
  for (; i < text.size() && (isQuoted || !endsLine(text[i])); ++i) {
    if (text[i] == '"' && isQuoted && text.substr(i + 1).starts_with('"')) {
      cells.back() += text[++i];
    } else if (text[i] == '"' && (isQuoted || trimmed(cells.back()).empty())) {
      isQuoted = !isQuoted;
    } else if (text[i] == separator && !isQuoted) {
      cells.emplace_back();
    } else {
      // A quote that was left open has swallowed rows, as far as the start of another quoted cell.
      row.hasStrayQuote |= !isQuoted && i > 0 && text[i - 1] == '"' && std::ranges::any_of(cells.back(), endsLine);
      cells.back() += text[i];
    }
  }
  while (!cells.empty() && trimmed(cells.back()).empty()) cells.pop_back();
  for (std::string& cell : cells) cell = std::string(trimmed(cell));
  row.size = pastLineEnd(text, i);
  row.hasStrayQuote |= isQuoted;
  return row;
}

}  // namespace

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
    const std::string_view line = takeLine(rest_);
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

std::vector<std::string> csvCells(std::string_view line, char separator) { return scanRow(line, separator).cells; }

std::optional<std::vector<std::string>> takeCsvRow(std::string_view& text, char separator) {
  ScannedRow row = scanRow(text, separator);
  text.remove_prefix(row.size);
  return row.hasStrayQuote ? std::nullopt : std::optional(std::move(row.cells));
}

std::string_view takeLine(std::string_view& text) {
  const std::string_view line(text.begin(), std::ranges::find_if(text, endsLine));
  text.remove_prefix(pastLineEnd(text, line.size()));
  return line;
}

}  // namespace farside
