#pragma once

#include "farside/source.h"
#include "tiles/branch.h"

namespace farside {

/// Whether a point is far enough from a body's centre to be in its coordinates, rather than a model's own.
bool isNearSurface(const glm::dvec3& pointM, const Ellipsoid& ellipsoid);

/// Whether the bounds are those of a tileset of the whole body.
bool wrapsBody(const Bounds& bounds, const Ellipsoid& ellipsoid);

struct Placement {
  /// A rotation and a translation.
  glm::dmat4 bodyFromSource{1};
  /// The source's own coordinates are a body's.
  bool georeferenced = false;
  bool onGlobe = false;
};

/// Applies `origin` and `shiftM`. A source that already has a place is carried to `origin` upright, by its root
/// transform's origin or else by the middle of its base.
Placement placeSource(const Source& source, const Branch& root, const Ellipsoid& body);

/// In the body's frame. A large tileset's root often reaches far past the data, so this gives its leaves, less the few
/// coarse ones that cover sparse outskirts. Of a small tileset it gives the root.
std::vector<OrientedBox> boxesOfDetail(const Branch& root, const Placement& placement);

}  // namespace farside
