#pragma once

#include <array>
#include <cstdint>

#include "tiles/footprint_tags.h"

namespace farside {

inline constexpr double kStoreyM = 3.2;

/// A wall is a grid of bays and storeys, each with one window.
struct Facade {
  float bayM;
  glm::vec2 windowFraction;  ///< Of the bay's width and the storey's height.
  bool curtainWall;          ///< The glass has the wall's colour, and the frame is thin.
};

inline constexpr std::array<Facade, 4> kFacades{{
    {2.6F, {0.42F, 0.5F}, false},   // Houses and flats.
    {3.2F, {0.64F, 0.56F}, false},  // Lofts and older offices.
    {3.0F, {0.92F, 0.46F}, false},  // Ribbon windows.
    {2.0F, {0.9F, 0.76F}, true},
}};

/// Colours are sRGB.
struct BuildingStyle {
  glm::vec3 wall{1};
  glm::vec3 roof{1};
  std::uint32_t facade = 0;  ///< In kFacades.
};

/// Follows the colours and materials in `tags`, and otherwise picks by `seed` what suits a building of that height.
BuildingStyle chooseStyle(const Tags& tags, double heightM, bool pitchedRoof, std::uint64_t seed);

}  // namespace farside
