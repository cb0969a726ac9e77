#pragma once

#include <algorithm>
#include <cmath>

#include "formats/model.h"
#include "space/ellipsoid.h"
#include "space/oriented_box.h"

namespace farside {

/// A right-angled box, grown all round by `paddingM`. A sphere is a box of no size, with padding.
struct Bounds {
  glm::dvec3 centreM{0};
  glm::dmat3 axes{1};  ///< Orthonormal, even where the box has no thickness.
  glm::dvec3 halfSizeM{0};
  double paddingM = 0;
  double radiusM = 0;  ///< Of the sphere around all of it.

  /// A sheared box gets a right-angled one around it.
  static Bounds around(const OrientedBox& box);
  static Bounds sphere(const glm::dvec3& centreM, double radiusM);
  OrientedBox box() const;

  /// Zero inside.
  double distanceM(const glm::dvec3& pointM) const {
    const glm::dvec3 outsideM = glm::max(glm::abs((pointM - centreM) * axes) - halfSizeM, 0.0);
    return std::max(glm::length(outsideM) - paddingM, 0.0);
  }
  /// How far it extends from its centre along a unit vector.
  double reachM(const glm::dvec3& direction) const {
    return glm::dot(glm::abs(direction * axes), halfSizeM) + paddingM;
  }
};

/// Where east is below west, it crosses the antimeridian.
struct Region {
  double westRad = 0;
  double southRad = 0;
  double eastRad = 0;
  double northRad = 0;
  double lowM = 0;
  double highM = 0;

  double widthRad() const;
};

Bounds boundsOfRegion(const Region& region, const Ellipsoid& ellipsoid);

OrientedBox transformBox(const glm::dmat4& toFromFrom, const OrientedBox& box);

/// The length of the longest of a transform's axes.
double largestScale(const glm::dmat4& transform);

/// Points whose hull holds a mesh: its vertices, or the corners of their box if it has too many instances to take them
/// all through each.
std::vector<glm::vec3> hullPoints(const Mesh& mesh);

/// Calls `visit` with the hull points of every instance, in the frame that `toFromModel` leads to.
template <class Visit>
void forEachHullPoint(const Model& model, const glm::dmat4& toFromModel, Visit&& visit) {
  for (const Mesh& mesh : model.meshes) {
    const std::vector<glm::vec3> pointsM = hullPoints(mesh);
    for (const MeshInstance& instance : mesh.instances) {
      const glm::dmat4 toFromMesh = toFromModel * instance.modelFromMesh;
      for (const glm::vec3& pointM : pointsM) visit(transformPoint(toFromMesh, pointM));
    }
  }
}

/// The box around a model that lies along the orthonormal `axes`.
Bounds boundsOfModel(const Model& model, const glm::dmat3& axes = glm::dmat3(1));

}  // namespace farside
