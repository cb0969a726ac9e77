#pragma once

#include "cli/arguments.h"

namespace farside {

/// Fills in whatever `--place` gives and the other arguments do not. Throws UsageError.
void applyPlace(Request& request);

/// Without a renderer it neither frames nor aims, but still throws for whatever else the user gave that is wrong.
View viewOf(const Request& request, Renderer* renderer);

}  // namespace farside
