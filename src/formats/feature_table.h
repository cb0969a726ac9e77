#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/result.h"

namespace farside {

/// An array, an object, or an integer that a double cannot hold.
struct JsonText {
  std::string text;

  bool operator==(const JsonText&) const = default;
};

using FeatureValue = std::variant<bool, double, std::string, JsonText>;

struct FeatureProperty {
  std::string name;
  FeatureValue value;

  bool operator==(const FeatureProperty&) const = default;
};

/// The properties of one row of a table. It may throw Error, and is called from several threads at once.
using RowReader = std::function<std::vector<FeatureProperty>(std::uint32_t row)>;

/// The ids that a FeatureTable gave to the rows of one table.
struct FeatureRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// The properties of a model's features. Its tables stay unparsed until they are first asked for.
class FeatureTable {
 public:
  /// Gives the next `count` ids to a table that holds `sizeBytes`. `open` parses it, at most once, and may throw
  /// Error. Features with no properties need no `open`.
  FeatureRange add(std::uint64_t count, std::size_t sizeBytes = 0, std::function<RowReader()> open = {});

  /// Ids run from zero to one below this.
  std::uint32_t size() const { return size_; }
  std::size_t sizeBytes() const { return sizeBytes_; }

  /// Leaves out the properties for which the feature has no value. Safe from any thread.
  Result<std::vector<FeatureProperty>> properties(std::uint32_t featureId) const;
  /// Reads the first and last row of each table, and gives a warning for each that is broken.
  std::vector<Problem> check() const;

 private:
  struct Table {
    FeatureRange ids;
    std::function<RowReader()> open;
    std::once_flag opened;
    std::optional<Result<RowReader>> reader;
  };

  std::vector<std::unique_ptr<Table>> tables_;
  std::uint32_t size_ = 0;
  std::size_t sizeBytes_ = 0;
};

}  // namespace farside
