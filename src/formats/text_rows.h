#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"

// Lines, cells and numbers of the text files that users bring.
namespace farside {

/// Without a byte order mark, and with plain spaces for the no-break ones that a copy from a web page has.
std::string plainText(ByteView bytes);

/// Takes one line from the front of `text`, whichever way it ends.
std::string_view takeLine(std::string_view& text);

/// The lines of a text, whichever way they end. Blank lines and `#` comments are passed over.
class TextLines {
 public:
  explicit TextLines(std::string_view text) : rest_(text) {}

  /// Empty at the end.
  std::string_view next();
  /// Of the last line given, from 1.
  std::size_t number() const { return number_; }

 private:
  std::string_view rest_;
  std::size_t number_ = 0;
};

/// A finite decimal number that fills `text`, apart from spaces around it.
std::optional<double> parseDecimal(std::string_view text);

/// Unquoted and trimmed, without the empty ones at the end.
std::vector<std::string> csvCells(std::string_view line, char separator);

/// Takes one row from the front of `text`. A quoted cell may hold line ends. Nothing if its quotes do not pair up.
std::optional<std::vector<std::string>> takeCsvRow(std::string_view& text, char separator);

}  // namespace farside
