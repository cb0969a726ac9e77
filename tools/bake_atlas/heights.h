#pragma once

#include <filesystem>

#include "ground/globe_grid.h"

namespace farside::bake {

/// Above the sea, with its bed.
HeightNodes readEtopo5(const std::filesystem::path& path);

}  // namespace farside::bake
