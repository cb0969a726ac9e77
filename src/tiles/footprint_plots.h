#pragma once

#include "tiles/footprint_buildings.h"
#include "tiles/ground_heights.h"

namespace farside {

struct Stand {
  /// What the building's own heights are measured from, above the ellipsoid.
  double floorM = 0;
  /// How far its walls go on below that.
  double foundationM = 0;
};

/// The ground under buildings. Opening asks for one height a building, and the rest waits until it is built.
class Plots {
 public:
  /// `buildings` must outlive it. With no `ground` they stand on the ellipsoid.
  Plots(std::span<const Building> buildings, const Ellipsoid& body, GroundHeights ground);

  /// Above the ellipsoid: all of the building will lie between these.
  glm::dvec2 heightRangeM(const Building& building) const;
  /// Waits for the ground. Safe from any thread.
  std::vector<Stand> standsOf(std::span<const Building* const> buildings) const;
  /// As GeneratedTileset::plotsDeg.
  std::vector<glm::dvec4> boxesDeg() const;

 private:
  struct Plot {
    std::vector<const Building*> parts;
    Bounds2 boundsDeg;
    double middleM = 0;
    /// The ground is taken to stay this close to its height in the middle.
    double slackM = 0;
  };

  std::vector<double> heightsAt(std::vector<glm::dvec2> placesDeg) const;
  void addPlaces(const Plot& plot, std::vector<glm::dvec2>& placesDeg) const;

  GroundHeights ground_;
  double metresPerDeg_;
  std::vector<Plot> plots_;
};

}  // namespace farside
