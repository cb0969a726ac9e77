#pragma once

#include <filesystem>

#include "space/vectors.h"

// Each recipe reads files from packages and writes to its last path. One that makes a map returns `MapImage::scale`.
namespace farside::bake {

using Path = std::filesystem::path;

/// What brings a map that was made to look striking back to how the body looks.
struct Grade {
  /// Exponents on each texel's brightness and colour, as ratios to the map's mean.
  float contrast = 1;
  float saturation = 1;
  double turnEastDegrees = 0;
  /// Removes the darkening towards the poles that a low Sun left in a mosaic.
  bool levelsLatitudes = false;
};

glm::vec3 bakeColor(const Path& source, const Grade& grade, const Path& out);
/// From a tangent-space normal map whose slopes are `exaggeration` times the true ones.
glm::vec3 bakeNormals(const Path& source, float exaggeration, const Path& out);

/// `land` is the share of each of the Blue Marble's texels that is dry.
glm::vec3 bakeEarthDay(const Path& blueMarble, const Path& land, const Path& out);
glm::vec3 bakeEarthRelief(const Path& etopo5, const Path& land, const Path& out);
glm::vec3 bakeEarthLights(const Path& night, const Path& out);

void bakeGeoid(const Path& egm96, const Path& out);
void bakeEarthHeights(const Path& etopo5, const Path& out);
/// From the folder of Basemap's GSHHG files and a table of lakes' levels, to the shores and the levels of the water.
void bakeShores(const Path& gshhg, const Path& lakeLevels, const Path& etopo5, const Path& land, const Path& outFolder);
/// From a table of the spherical harmonics of Mars's gravity.
void bakeAreoid(const Path& gravity, const Path& out);

/// It reads `stars.bin`, so bake that first.
glm::vec3 bakeMilkyWay(const Path& panorama, const Path& tychoMap, const Path& out);

/// From KStars' `stars.dat`, the Bright Star Catalogue as JSON and d3-celestial's data, to `stars.bin` and its names.
void bakeStars(const Path& hipparcos, const Path& brightStars, const Path& celestialData, const Path& outFolder);

}  // namespace farside::bake
