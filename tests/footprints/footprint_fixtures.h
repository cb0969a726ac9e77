#pragma once

#include <map>
#include <string>
#include <vector>

#include "tiles/footprint_city.h"
#include "tiles/footprint_features.h"

namespace farside::test {

/// Fixtures are laid out in metres east and north of here.
inline constexpr Geodetic kOrigin{0.7112, -1.2913, 0};

Ring rectangle(glm::dvec2 lowM, glm::dvec2 sizeM);
glm::dvec2 lonLatOf(glm::dvec2 pointM, const Geodetic& origin = kOrigin);
/// `properties` is the inside of a JSON object.
std::string feature(const Polygon& outlineM, std::string_view properties, const Geodetic& origin = kOrigin);
std::string collection(const std::vector<std::string>& features);

/// What all the tiles of a city add up to, in metres about the origin.
struct Survey {
  double volumeM3 = 0;
  double roofAreaM2 = 0;  ///< As seen from above.
  double wallAreaM2 = 0;
  /// The sum of the faces' area vectors. For closed buildings on the ground it points straight up.
  glm::dvec3 areaSumM2{0};
  glm::dvec3 lowM{1e9};
  glm::dvec3 highM{-1e9};
  std::size_t verticesOutsideBoxes = 0;
  /// The properties that each drawn feature id leads to, and the highest of its vertices.
  std::vector<std::pair<std::map<std::string, FeatureValue>, double>> features;
  std::string copyright;
  std::vector<Problem> warnings;
};

Survey survey(std::string_view file, const std::string& name = "test", const Geodetic& origin = kOrigin);
/// The error that opening gives, or "".
std::string failureOf(std::string_view file, const std::string& name = "test");

}  // namespace farside::test
