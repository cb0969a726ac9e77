#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cosmos/nature.h"
#include "space/datum.h"

namespace farside {

/// Its star's id plus its index in that system, where a parent comes before what orbits it. Outside the Solar System,
/// an id lasts only as long as the process.
using BodyId = std::uint32_t;
inline constexpr BodyId kSun = 0;
inline constexpr BodyId kEarth = 1;
inline constexpr BodyId kMoon = 2;
/// In one system.
inline constexpr std::uint32_t kMostBodies = 256;

constexpr std::uint32_t indexOf(BodyId body) { return body % kMostBodies; }
constexpr BodyId starOf(BodyId body) { return body - indexOf(body); }
constexpr bool isStar(BodyId body) { return indexOf(body) == 0; }
constexpr bool isGenerated(BodyId body) { return starOf(body) != kSun; }

enum class BodyKind : std::uint8_t { Star, Planet, DwarfPlanet, Moon, Asteroid, Comet };

/// The facts of one body: published in the Solar System, and generated elsewhere.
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
  /// Sidereal. Zero for a star.
  double orbitalPeriodS = 0;
  /// A star's light, as a multiple of the Sun's.
  glm::dvec3 luminosity{1};
  Nature nature;
};

/// Read from `assets/` on first use. Safe from any thread.
std::span<const Body> solarBodies();

const Body& bodyOf(BodyId body);

/// By address, name or designation, whatever the case and punctuation. `galaxy` is the seed for a name with none.
std::optional<BodyId> findBody(std::string_view name, std::uint32_t galaxy = 0);

/// At its equator, with no spin.
double gravityMPerS2(const Body& body);

inline Datum datumOf(BodyId body) { return {bodyOf(body).ellipsoid, body != kEarth}; }

/// Such as `dwarf planet`.
std::string_view kindName(BodyKind kind);

}  // namespace farside
