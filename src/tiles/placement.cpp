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

std::vector<OrientedBox> boxesOfDetail(const Branch& root, const Placement& placement) {
  constexpr std::size_t kManyLeaves = 16;
  constexpr double kCoarseRatio = 1.7;
  std::vector<const Bounds*> kept;
  for (const Tile& tile : root.tiles) {
    if (tile.childCount == 0 && tile.linkCount > 0) kept.push_back(&tile.bounds);
  }
  if (kept.size() < kManyLeaves) kept = {&root.tiles[0].bounds};
  std::ranges::sort(kept, {}, &Bounds::radiusM);
  const double limitM = kCoarseRatio * kept[kept.size() / 2]->radiusM;
  std::vector<OrientedBox> boxes;
  for (const Bounds* bounds : kept) {
    if (bounds->radiusM <= limitM) boxes.push_back(transformBox(placement.bodyFromSource, bounds->box()));
  }
  return boxes;
}

}  // namespace farside
