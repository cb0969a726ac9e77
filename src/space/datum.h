#pragma once

#include "space/ellipsoid.h"

namespace farside {

/// What latitudes and heights mean on a body.
struct Datum {
  Ellipsoid ellipsoid = kWgs84;
  /// Latitude and height follow the line from the centre, as off the Earth, rather than the surface's normal.
  bool isPlanetocentric = false;

  Geodetic placeOf(const Location& location) const;
  Location locationOf(const Geodetic& place) const;
};

}  // namespace farside
