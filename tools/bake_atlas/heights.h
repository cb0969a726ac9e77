#pragma once

#include <filesystem>

#include "ground/globe_grid.h"

namespace farside::bake {

inline constexpr std::size_t kHeightLevels = 5;

/// Above the sea, with its bed.
HeightNodes readEtopo5(const std::filesystem::path& path);

}  // namespace farside::bake
