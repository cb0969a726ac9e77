#include "tiles/bounds.h"

#include <algorithm>
#include <array>
#include <limits>

#include "core/units.h"

namespace farside {
namespace {

/// Grows a box along fixed axes, point by point.
class BoxFitter {
 public:
  explicit BoxFitter(const glm::dmat3& axes) : axes_(axes) {}

  void add(const glm::dvec3& pointM) {
    const glm::dvec3 alongM = pointM * axes_;
    lowM_ = glm::min(lowM_, alongM);
    highM_ = glm::max(highM_, alongM);
  }

  Bounds bounds() const {
    if (lowM_.x > highM_.x) return {};
    const glm::dvec3 halfSizeM = (highM_ - lowM_) / 2.0;
    return {axes_ * (lowM_ + halfSizeM), axes_, halfSizeM, 0, glm::length(halfSizeM)};
  }

 private:
  glm::dmat3 axes_;
  glm::dvec3 lowM_{std::numeric_limits<double>::infinity()};
  glm::dvec3 highM_{-std::numeric_limits<double>::infinity()};
};

/// Gram-Schmidt, longest first. The frame's own axes stand in for those that have no length.
glm::dmat3 orthonormalAxes(const glm::dmat3& halfAxes) {
  std::array<glm::dvec3, 6> candidates{halfAxes[0], halfAxes[1], halfAxes[2], {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  std::ranges::sort(candidates.begin(), candidates.begin() + 3, std::greater{},
                    [](const glm::dvec3& axis) { return glm::dot(axis, axis); });
  glm::dmat3 axes(1);
  int found = 0;
  for (const glm::dvec3& candidate : candidates) {
    const glm::dvec3 rest = found == 0 ? candidate : candidate - axes[0] * glm::dot(axes[0], candidate);
    if (glm::length(rest) <= 1e-6 * glm::length(candidate)) continue;
    axes[found] = glm::normalize(rest);
    if (++found == 2) break;
  }
  axes[2] = glm::cross(axes[0], axes[1]);
  return axes;
}

}  // namespace

Bounds Bounds::around(const OrientedBox& box) {
  Bounds bounds{box.centreM, orthonormalAxes(box.halfAxesM)};
  for (int axis = 0; axis < 3; ++axis) bounds.halfSizeM += glm::abs(box.halfAxesM[axis] * bounds.axes);
  bounds.radiusM = glm::length(bounds.halfSizeM);
  return bounds;
}

Bounds Bounds::sphere(const glm::dvec3& centreM, double radiusM) {
  return {.centreM = centreM, .paddingM = radiusM, .radiusM = radiusM};
}

OrientedBox Bounds::box() const {
  const glm::dvec3 halfM = halfSizeM + paddingM;
  return {centreM, {axes[0] * halfM.x, axes[1] * halfM.y, axes[2] * halfM.z}};
}

double Region::widthRad() const { return eastRad - westRad + (eastRad < westRad ? 2 * kPi : 0); }

Bounds boundsOfRegion(const Region& region, const Ellipsoid& ellipsoid) {
  const double halfWidthRad = region.widthRad() / 2;
  const double middleRad = region.westRad + halfWidthRad;
  const double middleLatitudeRad = (region.southRad + region.northRad) / 2;
  // Past a hemisphere no plane is tangent to the region, so the box stands along the polar axis.
  const bool wide = halfWidthRad > kPi / 2;
  BoxFitter fitter(enuAxesAt({wide ? 0 : middleLatitudeRad, middleRad}));
  // Along those axes the extremes are on the edges, the middle lines, the equator or a quarter turn from the middle.
  const double nearestEquatorRad = std::max(region.southRad, std::min(0.0, region.northRad));
  for (const double offsetRad : {0.0, -halfWidthRad, halfWidthRad, -kPi / 2, kPi / 2}) {
    if (std::abs(offsetRad) > halfWidthRad) continue;
    for (const double latitudeRad : {region.southRad, middleLatitudeRad, nearestEquatorRad, region.northRad}) {
      const Geodetic low{latitudeRad, middleRad + offsetRad, region.lowM};
      const glm::dvec3 lowM = ellipsoid.toCartesian(low);
      fitter.add(lowM);
      fitter.add(lowM + upAt(low) * (region.highM - region.lowM));
    }
  }
  return fitter.bounds();
}

OrientedBox transformBox(const glm::dmat4& toFromFrom, const OrientedBox& box) {
  return {transformPoint(toFromFrom, box.centreM), glm::dmat3(toFromFrom) * box.halfAxesM};
}

double largestScale(const glm::dmat4& transform) {
  const glm::dmat3 axes(transform);
  return std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
}

std::vector<glm::vec3> hullPoints(const Mesh& mesh) {
  constexpr std::size_t kExactLimit = 4'000'000;
  std::vector<glm::vec3> pointsM;
  for (const Primitive& each : mesh.primitives)
    pointsM.insert(pointsM.end(), each.positionsM.begin(), each.positionsM.end());
  if (mesh.instances.size() == 1 || pointsM.size() * mesh.instances.size() <= kExactLimit) return pointsM;
  BoxFitter fitter(glm::dmat3(1));
  for (const glm::vec3& pointM : pointsM) fitter.add(pointM);
  const Bounds box = fitter.bounds();
  pointsM.resize(8);
  for (int corner = 0; corner < 8; ++corner) {
    const glm::dvec3 signs = glm::dvec3(corner & 1, (corner >> 1) & 1, corner >> 2) * 2.0 - 1.0;
    pointsM[corner] = box.centreM + box.halfSizeM * signs;
  }
  return pointsM;
}

Bounds boundsOfModel(const Model& model, const glm::dmat3& axes) {
  BoxFitter fitter(axes);
  forEachHullPoint(model, glm::dmat4(1), [&](const glm::dvec3& pointM) { fitter.add(pointM); });
  return fitter.bounds();
}

}  // namespace farside
