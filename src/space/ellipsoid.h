#pragma once

#include "farside/source.h"
#include "space/vectors.h"

namespace farside {

/// Latitude is that of the surface normal, and height is measured along it.
struct Geodetic {
  double latitudeRad = 0;
  double longitudeRad = 0;
  double heightM = 0;
};

Geodetic geodeticFromLocation(const Location& location);
Location locationFromGeodetic(const Geodetic& place);

/// The outward normal at a place, in the body's frame.
glm::dvec3 upAt(const Geodetic& place);

/// Columns are east, north and up, in the body's frame.
glm::dmat3 enuAxesAt(const Geodetic& place);

/// A body's reference surface, centred in the body's frame with z through its north pole. The radii may all differ.
struct Ellipsoid {
  glm::dvec3 radiiM{1};

  /// The point of the surface that has that normal.
  glm::dvec3 pointFacing(const glm::dvec3& up) const;
  glm::dvec3 toCartesian(const Geodetic& place) const;
  /// By the nearest point of the surface. At the centre, which has several, it takes the north pole.
  Geodetic toGeodetic(const glm::dvec3& pointM) const;
  glm::dmat4 bodyFromEnu(const Geodetic& place) const { return affine(enuAxesAt(place), toCartesian(place)); }

  /// From the centre to the surface, along a unit vector.
  double radiusM(const glm::dvec3& direction) const { return 1 / glm::length(direction / radiiM); }
  /// Along the line from the centre.
  double radialHeightM(const glm::dvec3& pointM) const;
};

inline constexpr Ellipsoid kWgs84{{6'378'137.0, 6'378'137.0, 6'356'752.314245179}};

}  // namespace farside
