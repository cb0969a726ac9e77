#pragma once

#include <cstdint>

#include "space/vectors.h"

namespace farside {

/// A point anywhere in the galaxy, to a quarter of a micrometre: a whole number of sectors and an offset inside one.
class UniversePosition {
 public:
  static constexpr double kSectorM = 0x1p30;

  UniversePosition() = default;
  explicit UniversePosition(const glm::dvec3& fromCentreM) { *this += fromCentreM; }

  UniversePosition& operator+=(const glm::dvec3& stepM);
  friend UniversePosition operator+(UniversePosition from, const glm::dvec3& stepM) { return from += stepM; }
  /// Only differences become plain numbers.
  glm::dvec3 operator-(const UniversePosition& from) const;
  bool operator==(const UniversePosition&) const = default;

  /// The nearest point of a grid, whose spacing is a power of two no larger than a sector.
  UniversePosition snapped(double gridM) const;

 private:
  glm::vec<3, std::int64_t> sector_{0};
  glm::dvec3 offsetM_{0};
};

/// A frame placed in the universe. Its axes may be scaled.
struct UniversePose {
  UniversePosition origin;
  glm::dmat3 axes{1};

  /// The pose of a frame that is given relative to this one.
  UniversePose operator*(const glm::dmat4& thisFromChild) const {
    return {origin + axes * glm::dvec3(thisFromChild[3]), axes * glm::dmat3(thisFromChild)};
  }
};

}  // namespace farside
