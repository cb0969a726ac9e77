#pragma once

#include <array>
#include <cstdint>

#include "tiles/bounds.h"
#include "tiles/streamer.h"

namespace farside {

/// What a camera can see of one source, in that source's frame.
class Sight {
 public:
  /// One bit for each side of the frustum that a tile may yet cross.
  using Sides = std::uint8_t;
  static constexpr Sides kAllSides = 0b1111;

  /// `marginRad` widens the frustum on every side.
  Sight(const TileView& view, const glm::dmat4& bodyFromSource, const Ellipsoid& body, double marginRad = 0);

  const glm::dvec3& eyeM() const { return eyeM_; }

  /// False if the bounds are outside the frustum or below the horizon. Clears the sides that they are wholly within.
  bool sees(const Bounds& bounds, Sides& sides) const {
    const glm::dvec3 offsetM = bounds.centreM - eyeM_;
    for (std::size_t side = 0; sides >> side != 0; ++side) {
      if (((sides >> side) & 1) == 0) continue;
      const double insideM = glm::dot(offsetM, inwards_[side]) + marginsM_[side];
      if (insideM >= bounds.radiusM) {
        sides &= ~(1 << side);
      } else if (insideM < 0 && insideM < -bounds.reachM(inwards_[side])) {
        return false;
      }
    }
    return glm::dot(offsetM, offsetM) < horizonSquaredM2_ || !belowHorizon(bounds);
  }

 private:
  bool belowHorizon(const Bounds& bounds) const;

  glm::dvec3 eyeM_;
  std::array<glm::dvec3, 4> inwards_;
  /// How far outside each side a tile may still cast a shadow in.
  std::array<double, 4> marginsM_{};
  /// Nothing nearer than this is below the horizon.
  double horizonSquaredM2_;
  /// To where the occluding ellipsoid is the unit sphere.
  glm::dmat4 unitFromSource_{1};
  double unitsPerM_ = 0;
};

/// The factor on the pixel error: 1 up to 2 km above the ellipsoid, easing to 3 at 30 km.
double altitudeLoosening(const TileView& view, const Ellipsoid& body);

}  // namespace farside
