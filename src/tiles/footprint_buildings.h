#pragma once

#include <span>
#include <vector>

#include "space/ellipsoid.h"
#include "tiles/footprint_features.h"
#include "tiles/footprint_style.h"

namespace farside {

enum class RoofShape : std::uint8_t { Flat, Skillion, Gabled, Round, Hipped, Pyramidal, Dome };

/// One prism with a roof: a whole building, or a part of one. Heights are above the ground.
struct Building {
  std::uint32_t feature = 0;
  /// Shared by the parts of one building, and by nothing else.
  std::uint32_t plot = 0;
  Polygon outlineDeg;  ///< Tidy.
  double baseM = 0;
  double topM = 0;
  bool heightKnown = false;
  RoofShape roofShape = RoofShape::Flat;
  std::optional<double> roofHeightM;       ///< How much of the height is roof.
  std::optional<glm::dvec2> roofDownhill;  ///< Roughly, in east and north.
  bool ridgeAcross = false;                ///< The ridge follows the shorter side.
  BuildingStyle style;
};

/// Works out heights and styles, and lets parts stand in for their building. An outline that is not in longitude and
/// latitude, or is too large for a building, goes to `faults`.
std::vector<Building> buildingsFrom(std::span<const FootprintFeature> features, const Ellipsoid& body,
                                    OutlineFaults& faults);

Geodetic geodeticFromLonLat(const glm::dvec2& lonLatDeg, double heightM = 0);

/// An outline, seen from above in some level frame.
Polygon outlineInFrame(const Polygon& outlineDeg, const Ellipsoid& body, const glm::dmat4& frameFromBody);

}  // namespace farside
