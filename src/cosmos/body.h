#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "space/datum.h"

namespace farside {

/// A row of `allBodies`. A parent comes before what orbits it.
using BodyId = std::uint32_t;
inline constexpr BodyId kSun = 0;
inline constexpr BodyId kEarth = 1;
inline constexpr BodyId kMoon = 2;

enum class BodyKind : std::uint8_t { Star, Planet, DwarfPlanet, Moon, Asteroid, Comet };

/// The published facts of one body of the Solar System.
struct Body {
  /// Lower-case ASCII with no spaces, such as `io`. It names the body in commands and in `assets/`.
  std::string address;
  std::string name;
  BodyKind kind = BodyKind::Star;
  std::optional<BodyId> parent;
  Ellipsoid ellipsoid;
  /// Gravity has not rounded it, so the ellipsoid gives only its half-extents.
  bool isIrregular = false;
  double massKg = 0;
  /// In the V band.
  double geometricAlbedo = 0;
  /// Of its reflectance, in linear sRGB, with a luminance of 1.
  glm::vec3 color{1};
  /// The k of the lunar-Lambert law: 0 for Lambert, and 1 for Lommel-Seeliger.
  double lunarWeight = 1;
  /// Sidereal, and negative if it turns backwards about its north pole.
  double rotationPeriodS = 0;
  /// Sidereal. Zero for the Sun.
  double orbitalPeriodS = 0;
};

/// Read from `assets/` on first use. Safe from any thread.
std::span<const Body> allBodies();

/// By address, name or designation, whatever the case and punctuation.
std::optional<BodyId> findBody(std::string_view name);

inline Datum datumOf(BodyId body) { return {allBodies()[body].ellipsoid, body != kEarth}; }

/// Such as `dwarf planet`.
std::string_view kindName(BodyKind kind);

}  // namespace farside
