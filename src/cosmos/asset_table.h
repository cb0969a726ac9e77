#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"

namespace farside {

/// Walks one of the project's own tables: comma-separated, with nothing quoted, and `#` before a line of comment. A
/// row's cells are taken from left to right, and those missing from its end are empty. It may be gzipped. Throws Error.
class AssetTable {
 public:
  /// `header` is what the first row must be, so that no column is taken for another.
  AssetTable(std::filesystem::path path, std::string_view header);
  AssetTable(const AssetTable&) = delete;
  AssetTable& operator=(const AssetTable&) = delete;

  /// False after the last.
  bool nextRow();
  std::string_view text();
  double number();
  double numberOr(double ifEmpty);
  /// Takes the next cell only if it is `word`.
  bool takes(std::string_view word);

  /// Throws an Error that names the file and line.
  [[noreturn]] void refuse(const std::string& why) const;

 private:
  std::filesystem::path path_;
  Bytes bytes_;
  std::string_view unread_;
  std::string_view cells_;
  std::size_t line_ = 0;
};

}  // namespace farside
