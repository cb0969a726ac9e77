#pragma once

#include <variant>

#include "formats/json.h"
#include "tiles/bounds.h"

namespace farside {

struct Sphere {
  glm::dvec3 centreM{0};
  double radiusM = 0;
};

/// A bounding volume as a tileset gives it.
using Volume = std::variant<OrientedBox, Region, Sphere>;

/// Throws Error.
Volume readVolume(const Json& json);

/// The transform does not apply to a region.
Bounds boundsOfVolume(const Volume& volume, const glm::dmat4& sourceFromTile, const Ellipsoid& ellipsoid);

}  // namespace farside
