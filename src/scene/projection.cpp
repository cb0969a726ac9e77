#include "scene/projection.h"

#include <algorithm>
#include <cmath>
#include <glm/mat2x2.hpp>

#include "core/units.h"
#include "scene/camera.h"

namespace farside {

Projector::Projector(const View& view)
    : projection_(view.projection),
      centrePx_(lensOf(view).principalPointPx()),
      radiusPx_(std::min(view.width, view.height) / 2.0) {
  if (projection_ == Projection::Fisheye) {
    focalPx_ = glm::dvec2(2 * radiusPx_ / radiansFromDegrees(view.verticalFovDeg));
  } else if (projection_ == Projection::Equirectangular) {
    focalPx_ = {view.width / (2 * kPi), view.height / kPi};
  } else if (const std::optional<Calibration>& it = view.calibration) {
    focalPx_ = {it->fx, it->fy};
    centrePx_ = {it->cx, it->cy};
    distortion_ = it->distortion;
  } else {
    focalPx_ = glm::dvec2(lensOf(view).focalPx);
  }
}

glm::dvec2 Projector::distorted(const glm::dvec2& slope) const {
  const auto [k1, k2, p1, p2, k3, k4, k5, k6] = distortion_;
  const double r2 = glm::dot(slope, slope);
  const double radial = (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) / (1 + r2 * (k4 + r2 * (k5 + r2 * k6)));
  return slope * (radial + 2 * (p2 * slope.x + p1 * slope.y)) + glm::dvec2(p2, p1) * r2;
}

std::optional<glm::dvec3> Projector::rayThrough(const glm::dvec2& pixel) const {
  const glm::dvec2 wanted = (pixel - centrePx_) / focalPx_;
  if (projection_ == Projection::Equirectangular) {
    return glm::dvec3(std::sin(wanted.x) * std::cos(wanted.y), std::sin(wanted.y),
                      std::cos(wanted.x) * std::cos(wanted.y));
  }
  if (projection_ == Projection::Fisheye) {
    const double angleRad = glm::length(wanted) + 1e-300;
    if (glm::distance(pixel, centrePx_) > radiusPx_) return std::nullopt;
    return glm::dvec3(wanted * (std::sin(angleRad) / angleRad), std::cos(angleRad));
  }
  // Newton's method, with slopes from small steps.
  constexpr double kStep = 1e-6;
  glm::dvec2 slope = wanted;
  for (int iteration = 0; iteration < 20; ++iteration) {
    const glm::dvec2 here = distorted(slope);
    if (glm::length((here - wanted) * focalPx_) < 1e-4) return glm::dvec3(slope, 1);
    const glm::dmat2 change(distorted(slope + glm::dvec2(kStep, 0)) - here,
                            distorted(slope + glm::dvec2(0, kStep)) - here);
    const bool isUnfolded = glm::determinant(change) > 0 && change[0].x > 0;
    if (!isUnfolded) break;
    slope += kStep * (glm::inverse(change) * (wanted - here));
  }
  return std::nullopt;
}

glm::dvec2 Projector::pixelOf(const glm::dvec3& direction) const {
  const glm::dvec2 across(direction);
  if (projection_ == Projection::Equirectangular) {
    return centrePx_ +
           focalPx_ * glm::dvec2(std::atan2(direction.x, direction.z), std::asin(glm::normalize(direction).y));
  }
  if (projection_ == Projection::Fisheye) {
    return centrePx_ +
           focalPx_ * across * (std::atan2(glm::length(across), direction.z) / (glm::length(across) + 1e-300));
  }
  return direction.z > 0 ? centrePx_ + focalPx_ * distorted(across / direction.z) : glm::dvec2(NAN);
}

double Projector::pixelsPerRad(const glm::dvec3& direction) const {
  const bool isStretched = projection_ == Projection::Pinhole && distortion_[0] >= 0;
  const double cosine = std::max(glm::normalize(direction).z, 0.5);
  return std::max(focalPx_.x, focalPx_.y) / (isStretched ? cosine * cosine : 1);
}

}  // namespace farside
