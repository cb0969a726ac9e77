#pragma once

#include "farside/options.h"
#include "ground/ground_source.h"
#include "io/transport.h"

namespace farside::tiled {

/// NASA's map of the day that `date` starts with, as in `2024-07-01`, or else its latest. Throws Error.
GroundLayer openSeaTemperature(const Source& source, Transport& transport, const Options& options,
                               std::string_view date);

}  // namespace farside::tiled
