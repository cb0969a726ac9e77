#pragma once

#include <vector>

#include "core/bytes.h"
#include "farside/source.h"

namespace farside {

/// A CSV file with a header that names its latitude and longitude, or with just those two columns in that order.
/// Throws Error, naming the line.
std::vector<Location> readPlaceList(ByteView csv);

}  // namespace farside
