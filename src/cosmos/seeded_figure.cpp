#include "cosmos/seeded_figure.h"

#include "cosmos/fragment.h"
#include "cosmos/radius_grid.h"

namespace farside {
namespace {

/// Fragments are smooth, so a coarse grid holds one.
Figure stretchedFragment(Dice& dice, const glm::dvec3& axesM) {
  const Fragment fragment(dice, 0.76, 14);
  Figure coarse{kFigureColumns / 2, kFigureRows / 2 + 1, {}, false};
  for (const glm::dvec3& direction : sampleDirections(coarse)) {
    const double inverseM = glm::length(direction / axesM);
    coarse.radiiM.push_back(static_cast<float>(fragment.radius(direction / axesM / inverseM) / inverseM));
  }
  return resampled(coarse, kFigureColumns, kFigureRows);
}

/// In crater radii, where the thrown-out blanket ends.
constexpr double kCraterReach = 1.7;

/// Height over depth at `x` radii from the centre: a parabolic bowl, a raised rim and a blanket that thins outwards.
/// `wear` rounds the rim.
double craterProfile(double x, double wear) {
  constexpr double kRim = 0.2;
  const double bowl = x * x - 1 + kRim;
  const double outward = (kCraterReach - x) / (kCraterReach - 1);
  const double blanket = kRim * outward * outward;
  const double overlap = std::max(0.0, 1 - std::abs(bowl - blanket) / wear);
  return std::min(bowl, blanket) - overlap * overlap * wear / 4 * std::min(1.0, outward);
}

/// The number of craters wider than D goes as 1/D², as on a saturated surface, and the older ones are shallower.
void addCraters(Figure& figure, Dice& dice, const glm::dvec3& axesM) {
  constexpr int kCraters = 900;
  constexpr double kFreshDepthOverRadius = 0.42;
  const std::vector<glm::dvec3> directions = sampleDirections(figure);
  const Figure ground = figure;
  const double shortestM = std::min({axesM.x, axesM.y, axesM.z});
  const double largestM = std::min(0.8 * std::cbrt(axesM.x * axesM.y * axesM.z), shortestM);

  for (int rank = 0; rank < kCraters; ++rank) {
    const double radiusM = largestM / std::sqrt(rank + dice.between(1.5, 3.5));
    const glm::dvec3 axis = glm::normalize(dice.direction() * axesM);
    const double age = dice.between(0, 1);
    const double centreM = ground.radiusM(axis);
    // The grid measures along the radius, and a crater is dug along the normal.
    const double slant = std::max(0.5, glm::dot(axis, glm::normalize(axis / (axesM * axesM))));
    const double depthM = radiusM * kFreshDepthOverRadius * std::lerp(1.0, 0.25, age) / slant;
    // One that is as small as a cell has to be soft, or its rim would show the grid.
    const double cellM = centreM * 2 * kPi / kFigureColumns;
    const double wear = 0.15 + 0.6 * age + 1.5 * cellM / radiusM;

    const double reachM = kCraterReach * radiusM;
    visitSamplesNear(figure, axis, reachM < centreM ? std::asin(reachM / centreM) : kPi, [&](std::size_t i) {
      const double x = glm::distance(directions[i] * double{ground.radiiM[i]}, axis * centreM) / radiusM;
      if (x >= kCraterReach) return;
      // As a ratio, so that no pile of craters can reach the centre.
      figure.radiiM[i] *= static_cast<float>(1 + depthM / centreM * craterProfile(x, wear));
    });
  }
}

/// Stretches the figure smoothly towards the ellipsoid's bounding box, and fills out or hollows the parts between the
/// axes towards its volume.
void fitEllipsoid(Figure& figure, const glm::dvec3& axesM) {
  std::vector<glm::dvec3> axisShares = sampleDirections(figure);
  for (glm::dvec3& share : axisShares) {
    const glm::dvec3 onSphere = glm::normalize(share / axesM);
    share = onSphere * onSphere;
  }
  for (int pass = 0; pass < 6; ++pass) {
    const glm::dvec3 stretch = axesM / halfExtentsM(figure);
    const double fullness =
        volumeM3(figure) * stretch.x * stretch.y * stretch.z / (4 * kPi / 3 * axesM.x * axesM.y * axesM.z);
    // Filling moves the extents a little, so the last passes only stretch.
    const double filling = pass < 3 ? 0.6 * (1 - fullness) : 0;
    for (std::size_t i = 0; i < axisShares.size(); ++i) {
      const glm::dvec3& share = axisShares[i];
      figure.radiiM[i] *= static_cast<float>(glm::dot(share, stretch) * (1 + filling * (1 - glm::dot(share, share))));
    }
  }
}

}  // namespace

Figure seededFigure(std::uint64_t seed, const glm::dvec3& halfExtentsM) {
  Dice dice(seed);
  Figure figure = stretchedFragment(dice, halfExtentsM);
  addCraters(figure, dice, halfExtentsM);
  fitEllipsoid(figure, halfExtentsM);
  return figure;
}

}  // namespace farside
