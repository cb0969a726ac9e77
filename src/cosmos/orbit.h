#pragma once

#include "cosmos/series.h"
#include "space/vectors.h"

// The two ways in which a body's path about its parent is known. Offsets are along the ICRF's axes.
namespace farside {

/// The mean ecliptic and equinox of J2000.
const glm::dmat3& icrfFromEcliptic();

/// A full theory, in spherical coordinates on the ecliptic.
struct SeriesOrbit {
  Series longitudeDeg;
  Series latitudeDeg;
  Series distanceKm;
  /// The ecliptic is that of the date, as lunar theory has it, and not that of J2000.
  bool followsEcliptic = false;

  glm::dvec3 offsetM(const TerrestrialTime& time) const;
  double periodS() const;
};

/// An angle that changes steadily.
struct SteadyAngle {
  double atJ2000Rad = 0;
  double radPerDay = 0;

  double at(const TerrestrialTime& time) const { return atJ2000Rad + radPerDay * time.days(); }
};

/// An ellipse whose node and periapsis may precess about the pole of a fixed plane.
struct KeplerOrbit {
  struct Place {
    glm::dvec3 offsetM{0};
    /// Has x towards the periapsis and z along the angular momentum.
    glm::dmat3 icrfFromOrbit{1};
    double meanAnomalyRad = 0;
  };

  glm::dmat3 icrfFromPlane{1};
  double semiMajorAxisM = 0;
  double eccentricity = 0;
  double cosInclination = 1;
  double sinInclination = 0;
  SteadyAngle node;
  /// From the node.
  SteadyAngle periapsis;
  SteadyAngle meanAnomaly;
  /// What resonances and tides add to the mean anomaly.
  Series perturbationDeg;

  Place at(const TerrestrialTime& time) const;
  /// Sidereal.
  double periodS() const;

 private:
  glm::dmat3 axesAt(double nodeRad, double periapsisRad) const;
};

/// The cosine and sine of the eccentric anomaly, for any eccentricity below 1.
glm::dvec2 solveKepler(double meanAnomalyRad, double eccentricity);

}  // namespace farside
