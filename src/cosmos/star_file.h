#pragma once

#include <array>
#include <cstdint>

#include "space/vectors.h"

// `stars.bin` holds a StarPalette, and then StarRecords, brightest first.
namespace farside {

/// Blackbody colours, each with a luminance of 1.
using StarPalette = std::array<glm::vec3, 256>;

struct StarRecord {
  glm::vec3 positionPc;
  std::int16_t eastMasPerYear;
  std::int16_t northMasPerYear;
  /// Hundredths of a V magnitude.
  std::int16_t centimagnitude;
  /// In the palette.
  std::uint8_t color;
  std::uint8_t unused;
};
static_assert(sizeof(StarRecord) == 20);

}  // namespace farside
