#pragma once

#include "space/vectors.h"

namespace farside {

/// Depth is stored as kNearPlaneM / z in a float: 1 at the near plane, 0 at infinity, and with the same relative
/// precision all the way. A power of two, so that the scaling rounds nothing.
inline constexpr double kNearPlaneM = 1.0 / 256;

/// A pinhole camera with OpenCV's axes: x right, y down, z forward. Pixel (0, 0) is the top left one's centre.
struct Lens {
  glm::uvec2 sizePx{1};
  double focalPx = 1;

  static Lens fromVerticalFov(double fovRad, glm::uvec2 sizePx);

  glm::dvec2 principalPointPx() const { return (glm::dvec2(sizePx) - 1.0) / 2.0; }
  /// The tangents of half the horizontal and vertical fields of view.
  glm::dvec2 halfExtent() const { return glm::dvec2(sizePx) / (2 * focalPx); }
  glm::dvec2 project(const glm::dvec3& inCameraM) const {
    return glm::dvec2(inCameraM) * (focalPx / inCameraM.z) + principalPointPx();
  }
};

/// Heading is clockwise from north, pitch is up from level, and roll lowers the right side.
struct Attitude {
  double headingRad = 0;
  double pitchRad = 0;
  double rollRad = 0;
};

glm::dmat3 enuFromCamera(const Attitude& attitude);
/// The inverse. Looking straight up or down, where heading and roll are one turn, it gives no roll.
Attitude attitudeOf(const glm::dmat3& enuFromCamera);

/// The unit vector, in east, north and up, at an azimuth clockwise from north and an altitude above level.
glm::dvec3 enuDirection(double azimuthRad, double altitudeRad);

}  // namespace farside
