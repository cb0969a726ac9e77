#pragma once

#include <cstdint>
#include <memory>

#include "formats/feature_table.h"
#include "formats/json.h"
#include "formats/number_array.h"

namespace farside {

/// A copy of a 3D Tiles 1.0 batch table, not yet parsed.
struct BatchTableSource {
  std::uint64_t rows = 0;
  Bytes json;
  Bytes binary;
  Bytes draco;  ///< A point cloud's compressed data, which may hold columns too.
};

/// Reads JSON and binary columns, and the classes and parents of a hierarchy. Throws Error.
RowReader openBatchTable(const std::shared_ptr<const BatchTableSource>& source);

/// A `componentType` as feature and batch tables spell it, such as `UNSIGNED_SHORT`.
ComponentType tableComponentType(Json field);

}  // namespace farside
