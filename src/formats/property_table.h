#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "core/bytes.h"
#include "formats/feature_table.h"

namespace farside {

/// A copy of one property table of EXT_structural_metadata, not yet parsed.
struct PropertyTableSource {
  std::string name;
  std::shared_ptr<const Bytes> schema;
  Bytes table;
  std::map<std::uint64_t, Bytes> bufferViews;
};

/// Throws Error if the table does not fit its schema.
RowReader openPropertyTable(const std::shared_ptr<const PropertyTableSource>& source);

}  // namespace farside
