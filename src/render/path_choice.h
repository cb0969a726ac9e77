#pragma once

#include <filesystem>

#include "render/visibility.h"

namespace farside {

/// The path that suits an adapter. It is timed once and noted in `cacheFolder`, so that later runs give the same bytes.
RasterPath fasterPath(gpu::Device& device, const std::filesystem::path& cacheFolder);

}  // namespace farside
