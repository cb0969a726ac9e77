#include "space/datum.h"

#include <cmath>

namespace farside {

Geodetic Datum::placeOf(const Location& location) const {
  const Geodetic angles = geodeticFromLocation(location);
  if (!isPlanetocentric) return angles;
  const glm::dvec3 direction = upAt(angles);
  return ellipsoid.toGeodetic(direction * (ellipsoid.radiusM(direction) + location.heightM));
}

Location Datum::locationOf(const Geodetic& place) const {
  if (!isPlanetocentric) return locationFromGeodetic(place);
  const glm::dvec3 pointM = ellipsoid.toCartesian(place);
  return locationFromGeodetic({std::atan2(pointM.z, std::hypot(pointM.x, pointM.y)), std::atan2(pointM.y, pointM.x),
                               ellipsoid.radialHeightM(pointM)});
}

}  // namespace farside
