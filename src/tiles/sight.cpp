#include "tiles/sight.h"

#include <limits>

#include "core/units.h"

namespace farside {
namespace {

/// Only what lies below all ground hides tiles. The Dead Sea's shore is at -430 m; the Moon's floor, at -9.1 km, is
/// the lowest of the other mapped bodies.
double lowestGroundM(const Ellipsoid& body) { return body.radiiM == kWgs84.radiiM ? -1'000 : -12'000; }

}  // namespace

Sight::Sight(const TileView& view, const glm::dmat4& bodyFromSource, const Ellipsoid& body, double marginRad)
    : horizonSquaredM2_(std::numeric_limits<double>::infinity()) {
  const glm::dmat4 sourceFromCamera = inverseRigid(bodyFromSource) * view.bodyFromCamera;
  eyeM_ = sourceFromCamera[3];
  for (int side = 0; side < 4; ++side) {
    const double halfAngleRad = std::min(std::atan(view.lens.halfExtent()[side / 2]) + marginRad, kPi / 2);
    glm::dvec3 inCamera(0, 0, std::sin(halfAngleRad));
    inCamera[side / 2] = (side % 2 == 0 ? 1 : -1) * std::cos(halfAngleRad);
    inwards_[side] = glm::dmat3(sourceFromCamera) * inCamera;
    marginsM_[side] = std::max(glm::dot(glm::dmat3(view.bodyFromCamera) * inCamera, view.shadowM), 0.0);
  }

  const glm::dvec3 radiiM = body.radiiM + lowestGroundM(body);
  const double smallestM = std::min({radiiM.x, radiiM.y, radiiM.z});
  if (!view.onGlobe || smallestM <= 0) return;
  unitFromSource_ =
      affine({1 / radiiM.x, 0, 0, 0, 1 / radiiM.y, 0, 0, 0, 1 / radiiM.z}, glm::dvec3(0)) * bodyFromSource;
  unitsPerM_ = 1 / smallestM;
  const glm::dvec3 eye = transformPoint(unitFromSource_, eyeM_);
  if (glm::dot(eye, eye) > 1) horizonSquaredM2_ = (glm::dot(eye, eye) - 1) * smallestM * smallestM;
}

bool Sight::belowHorizon(const Bounds& bounds) const {
  // The unit sphere hides what is both beyond the plane of its horizon and inside the cone that touches it.
  const glm::dvec3 eye = transformPoint(unitFromSource_, eyeM_);
  const glm::dvec3 offset = transformPoint(unitFromSource_, bounds.centreM) - eye;
  const double radius = bounds.radiusM * unitsPerM_;
  const double eyeDistance = glm::length(eye);
  const glm::dvec3 down = -eye / eyeDistance;
  const double along = glm::dot(offset, down);
  const double sine = 1 / eyeDistance;
  const double insideCone = along * sine - glm::length(offset - down * along) * std::sqrt(1 - sine * sine);
  return along - radius > eyeDistance - sine && insideCone > radius;
}

double altitudeLoosening(const TileView& view, const Ellipsoid& body) {
  if (!view.onGlobe) return 1;
  return 1 + 2 * glm::smoothstep(2'000.0, 30'000.0, body.toGeodetic(view.bodyFromCamera[3]).heightM);
}

}  // namespace farside
