#include "cosmos/asset_table.h"

#include <charconv>
#include <tuple>
#include <utility>

#include "io/gzip.h"
#include "io/text.h"

namespace farside {

AssetTable::AssetTable(std::filesystem::path path, std::string_view header)
    : path_(std::move(path)), bytes_(*gunzip(*readFile(path_))), unread_(asText(bytes_)) {
  if (!nextRow() || cells_ != header) refuse("the columns must be " + std::string(header));
}

bool AssetTable::nextRow() {
  while (!unread_.empty()) {
    std::tie(cells_, unread_) = splitOnce(unread_, '\n');
    ++line_;
    cells_ = trimmed(cells_);
    if (!cells_.empty() && cells_.front() != '#') return true;
  }
  return false;
}

std::string_view AssetTable::text() {
  const auto [cell, rest] = splitOnce(cells_, ',');
  cells_ = rest;
  return cell;
}

double AssetTable::number() {
  const std::string_view cell = text();
  double value = 0;
  const auto [end, failure] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  if (failure != std::errc() || end != cell.data() + cell.size()) refuse("'" + std::string(cell) + "' is not a number");
  return value;
}

double AssetTable::numberOr(double ifEmpty) { return takes("") ? ifEmpty : number(); }

bool AssetTable::takes(std::string_view word) {
  const auto [cell, rest] = splitOnce(cells_, ',');
  if (cell == word) cells_ = rest;
  return cell == word;
}

void AssetTable::refuse(const std::string& why) const {
  throw Error(path_.string() + ", line " + std::to_string(line_), why);
}

}  // namespace farside
