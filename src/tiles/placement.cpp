#include "tiles/placement.h"

namespace farside {
namespace {

double smallest(const glm::dvec3& values) { return std::min({values.x, values.y, values.z}); }

Geodetic anchorOf(const Branch& root) {
  const Ellipsoid& ellipsoid = root.document->ellipsoid;
  const Bounds& bounds = root.tiles[0].bounds;
  const glm::dvec3 originM(root.sourceFromRoot[3]);
  if (isNearSurface(originM, ellipsoid)) return ellipsoid.toGeodetic(originM);
  Geodetic base = ellipsoid.toGeodetic(bounds.centreM);
  base.heightM -= bounds.reachM(upAt(base));
  return base;
}

}  // namespace

bool isNearSurface(const glm::dvec3& pointM, const Ellipsoid& ellipsoid) {
  // Projected coordinates, such as UTM's, are as large as a body's but seldom this close to its surface.
  const double scaled = glm::length(pointM / ellipsoid.radiiM);
  return scaled > 0.9 && scaled < 1.1;
}

bool wrapsBody(const Bounds& bounds, const Ellipsoid& ellipsoid) {
  return bounds.radiusM > smallest(ellipsoid.radiiM) / 4 && glm::length(bounds.centreM / ellipsoid.radiiM) < 1;
}

Placement placeSource(const Source& source, const Branch& root, const Ellipsoid& body) {
  const Ellipsoid& own = root.document->ellipsoid;
  const Bounds& bounds = root.tiles[0].bounds;
  const bool georeferenced = isNearSurface(bounds.centreM, own) || wrapsBody(bounds, own);
  if (source.origin) {
    Geodetic place = geodeticFromLocation(*source.origin);
    place.heightM += source.shiftM;
    const glm::dmat4 enuFromSource = georeferenced ? inverseRigid(own.bodyFromEnu(anchorOf(root))) : glm::dmat4(1);
    return {body.bodyFromEnu(place) * enuFromSource, georeferenced, true};
  }
  const glm::dvec3 up = georeferenced ? upAt(own.toGeodetic(bounds.centreM)) : glm::dvec3(0, 0, 1);
  return {translation(up * source.shiftM), georeferenced, georeferenced};
}

}  // namespace farside
