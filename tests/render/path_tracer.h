#pragma once

#include <vector>

#include "cosmos/air.h"
#include "support/fixtures.h"

namespace farside::test {

/// Follows light through a round planet's air by Monte Carlo, in doubles, with the true phase functions at every
/// bounce. It shares no code with the renderer.
class PathTracer {
 public:
  PathTracer(const Air& air, double radiusM);

  /// For each lux in space. Vectors have z up at the eye.
  glm::dvec3 radiance(double heightM, const glm::dvec3& ray, const glm::dvec3& toSun, int paths) const;

 private:
  struct Medium {
    glm::dvec3 molecules;
    glm::dvec3 aerosol;
    glm::dvec3 extinction;
  };
  struct Step {
    glm::dvec3 pointM;
    double lengthM;
  };

  Medium mediumAt(const glm::dvec3& pointM) const;
  /// Returns whether they end on the ground.
  bool stepsAlong(const glm::dvec3& startM, const glm::dvec3& ray, int count, std::vector<Step>& steps) const;
  glm::dvec3 sunlightAt(const glm::dvec3& pointM, const glm::dvec3& toSun) const;
  glm::dvec3 follow(glm::dvec3 pointM, glm::dvec3 ray, const glm::dvec3& toSun, Random& random) const;

  Air air_;
  double radiusM_;
  /// Optical depths to space, by height and by angle over the horizon.
  std::vector<glm::dvec3> depths_;
};

}  // namespace farside::test
