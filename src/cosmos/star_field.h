#pragma once

#include <optional>
#include <vector>

#include "cosmos/stars.h"

// The stars of the galaxy, by cubic cells along its own axes. A cell holds the catalogue's stars, and then seeded ones.
// All of it is a pure function of the seed and the cell, and safe from any thread.
namespace farside {

inline constexpr double kCellPc = 3;
/// From the Sun, along each axis.
inline constexpr int kFarthestCell = (1 << 14) - 1;

struct StarKey {
  std::uint32_t galaxy = 0;
  glm::ivec3 cell{0};
  std::uint32_t number = 0;
};

struct FieldStar {
  StarKey key;
  Star star;
  double temperatureK = 0;
  double radiusM = 0;
  /// Its row of `allStars`, if it is real.
  std::optional<std::uint32_t> row;
};

/// In the order of their numbers.
std::vector<FieldStar> starsOfCell(std::uint32_t galaxy, const glm::ivec3& cell);

/// Those of the cells round a point, out to that many cells each way. The point is in the ICRF, from the Sun.
std::vector<FieldStar> starsAround(std::uint32_t galaxy, const glm::dvec3& pointPc, int cells);

/// Nothing for a star whose distance is not known.
std::optional<StarKey> keyOfRow(std::uint32_t galaxy, std::uint32_t row);

/// A star's light as a multiple of the Sun's, which is white.
glm::dvec3 luminosityOf(double temperatureK, double radiusM);

/// Its whole power, and the mass that gives it on the main sequence. Both are in Suns.
double powerOf(const FieldStar& star);
double massOf(const FieldStar& star);

/// The sky round `home`, with the Sun in it and without `home` itself. Places and illuminances are from `home`.
std::vector<Star> skyAround(std::uint32_t galaxy, const Star& home);

}  // namespace farside
