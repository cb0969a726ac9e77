#include "tiles/volume.h"

#include "core/units.h"

namespace farside {
namespace {

Region readRegion(const Json& json) {
  const auto [west, south, east, north, low, high] = json.numbers<6>();
  constexpr double kRounding = 1.001;
  if (std::max(std::abs(south), std::abs(north)) > kPi / 2 * kRounding ||
      std::max(std::abs(west), std::abs(east)) > 2 * kPi * kRounding) {
    json.fail("is out of range; give west, south, east and north in radians, not degrees");
  }
  return {west, std::min(south, north), east, std::max(south, north), std::min(low, high), std::max(low, high)};
}

}  // namespace

Volume readVolume(const Json& json) {
  if (const Json box = json["box"]) {
    const auto n = box.numbers<12>();
    return OrientedBox{{n[0], n[1], n[2]}, {n[3], n[4], n[5], n[6], n[7], n[8], n[9], n[10], n[11]}};
  }
  if (const Json region = json["region"]) return readRegion(region);
  if (const Json sphere = json["sphere"]) {
    const auto [x, y, z, radius] = sphere.numbers<4>();
    if (radius < 0) sphere.fail("has a negative radius; give the centre's x, y and z, then the radius");
    return Sphere{{x, y, z}, radius};
  }
  if (json["extensions"]["3DTILES_bounding_volume_S2"]) {
    json.fail("is an S2 cell, which is not supported; give a box, a region or a sphere beside it");
  }
  json.fail("needs a box, a region or a sphere");
}

Bounds boundsOfVolume(const Volume& volume, const glm::dmat4& sourceFromTile, const Ellipsoid& ellipsoid) {
  if (const auto* box = std::get_if<OrientedBox>(&volume)) return Bounds::around(transformBox(sourceFromTile, *box));
  if (const auto* region = std::get_if<Region>(&volume)) return boundsOfRegion(*region, ellipsoid);
  const auto& sphere = std::get<Sphere>(volume);
  return Bounds::sphere(transformPoint(sourceFromTile, sphere.centreM), sphere.radiusM * largestScale(sourceFromTile));
}

}  // namespace farside
