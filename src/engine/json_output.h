#pragma once

#include "farside/json.h"
#include "formats/feature_table.h"

namespace farside {

/// An object, on one line.
std::string propertiesJson(const std::vector<FeatureProperty>& properties);

}  // namespace farside
