#include "formats/feature_table.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/model.h"

namespace farside {

FeatureRange FeatureTable::add(std::uint64_t count, std::size_t sizeBytes, std::function<RowReader()> open) {
  if (count > kNoFeature - size_) throw Error("", fmt::format("{} features are too many; split the tile", count));
  const FeatureRange ids{size_, static_cast<std::uint32_t>(count)};
  if (open && count > 0) {
    Table& table = *tables_.emplace_back(std::make_unique<Table>());
    table.ids = ids;
    table.open = std::move(open);
    sizeBytes_ += sizeBytes;
  }
  size_ += ids.count;
  return ids;
}

Result<std::vector<FeatureProperty>> FeatureTable::properties(std::uint32_t featureId) const {
  if (featureId >= size_) return Error("", fmt::format("there is no feature {}; there are {}", featureId, size_));
  const auto found = std::ranges::partition_point(
      tables_, [&](const auto& table) { return table->ids.first + table->ids.count <= featureId; });
  if (found == tables_.end() || (*found)->ids.first > featureId) return std::vector<FeatureProperty>();
  Table& table = **found;
  std::call_once(table.opened, [&] { table.reader = attempt(std::exchange(table.open, {})); });
  return attempt([&] { return (**table.reader)(featureId - table.ids.first); });
}

std::vector<Problem> FeatureTable::check() const {
  std::vector<Problem> problems;
  for (const auto& table : tables_) {
    auto row = properties(table->ids.first);
    if (row) row = properties(table->ids.first + table->ids.count - 1);
    if (!row) problems.push_back({Problem::Severity::Warning, row.error().where(), row.error().message()});
  }
  return problems;
}

}  // namespace farside
