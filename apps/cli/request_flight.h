#pragma once

#include "cli/arguments.h"
#include "farside/film.h"

namespace farside {

/// From `--path`, or from `--from` and `--to`. Any source that its bookmarks bring is added to the request.
Path pathOf(Request& request);

/// What a point of the path leaves out comes from the request.
Flight flightOf(const Path& path, const Request& request, Renderer& renderer);

}  // namespace farside
