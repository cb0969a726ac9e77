#pragma once

#include <optional>
#include <vector>

#include "formats/feature_table.h"
#include "formats/json.h"
#include "formats/number_array.h"

// How batch tables and property tables make their values.
namespace farside {

/// Nothing for null.
std::optional<FeatureValue> valueFromJson(Json json);
/// Keeps every digit of a 64-bit integer that is not normalised.
FeatureValue valueFromComponent(const NumberArray& array, std::size_t index, std::size_t component);
/// A JSON array of `items`, unless there is just one and `alwaysArray` is false.
FeatureValue joinValues(std::vector<FeatureValue> items, bool alwaysArray);

}  // namespace farside
