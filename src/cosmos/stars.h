#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "space/instant.h"
#include "space/vectors.h"

namespace farside {

/// Stands for a distance that is not known. No parallax shows at it.
inline constexpr float kUnknownDistancePc = 1e6F;

/// In the ICRF's axes, from the Sun, at J2000.
struct Star {
  glm::vec3 positionPc{0};
  glm::vec3 velocityPcPerYear{0};
  /// What it gives at the Sun: blackbody colour in linear sRGB, whose luminance is that of its V magnitude.
  glm::vec3 illuminanceLux{0};
};

/// Brightest first. Read from `assets/` on first use. Safe from any thread.
std::span<const Star> allStars();

struct NamedStar {
  std::string name;
  Star star;
  /// In `allStars`.
  std::uint32_t row = 0;
};

/// By proper name (`Sirius`) or Bayer letter (`alpha CMa`), whatever the case and punctuation.
std::optional<NamedStar> findStar(std::string_view name);

std::optional<std::string> nameOfStar(std::uint32_t row);

/// Julian years from J2000.
double yearsOfMotion(Instant instant);
glm::dvec3 starPositionM(const Star& star, Instant instant);

/// Galactic x points to the galaxy's centre, and z to its north pole.
glm::dmat3 galacticFromIcrf();

}  // namespace farside
