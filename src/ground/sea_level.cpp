#include "ground/sea_level.h"

#include <algorithm>
#include <cmath>

#include "core/platform.h"
#include "ground/globe_grid.h"

namespace farside {
namespace {

const GlobeGrid* seaLevelGrid(BodyId body) {
  if (body == kEarth) {
    static const GlobeGrid geoid(assetFile("ground/earth_geoid.bin"));
    return &geoid;
  }
  if (bodyOf(body).address != "mars") return nullptr;
  static const GlobeGrid areoid(assetFile("ground/mars_areoid.bin"));
  return &areoid;
}

}  // namespace

double seaLevelM(BodyId body, const glm::dvec2& placeDeg) {
  const glm::dvec2 wrappedDeg(std::abs(placeDeg.x) > 180 ? std::remainder(placeDeg.x, 360) : placeDeg.x, placeDeg.y);
  double levelM = 0;
  seaLevelsM(body, {&wrappedDeg, 1}, {&levelM, 1});
  return levelM;
}

void seaLevelsM(BodyId body, std::span<const glm::dvec2> placesDeg, std::span<double> levelsM) {
  const GlobeGrid* grid = seaLevelGrid(body);
  if (grid == nullptr) {
    std::ranges::fill(levelsM, 0);
    return;
  }
  GlobeGrid::Reader reader(*grid, 0);
  for (std::size_t i = 0; i < placesDeg.size(); ++i) levelsM[i] = reader.cubicM(placesDeg[i]);
}

}  // namespace farside
