#include "tiles/footprint_shell.h"

#include <algorithm>
#include <cmath>

#include "core/units.h"
#include "tiles/footprint_triangles.h"

namespace farside {
namespace {

/// A value that varies linearly over the plan.
struct Plane {
  glm::dvec2 gradient{0};
  double atOrigin = 0;

  double at(const glm::dvec2& point) const { return glm::dot(gradient, point) + atOrigin; }
  Plane operator-(const Plane& other) const { return {gradient - other.gradient, atOrigin - other.atOrigin}; }
};

/// The rectangle round an outline that lies along its longest edge.
struct Rectangle {
  glm::dvec2 centreM;
  glm::dvec2 along;  ///< The ridge's direction.
  glm::dvec2 across;
  double halfLengthM;
  double halfWidthM;
};

Rectangle rectangleRound(const Ring& ring, const Building& building) {
  glm::dvec2 along(0);
  forEachEdge(ring, [&](const glm::dvec2& from, const glm::dvec2& to) {
    if (glm::distance(from, to) > glm::length(along)) along = to - from;
  });
  along = glm::normalize(along);
  const glm::dvec2 across(-along.y, along.x);
  Bounds2 bounds;
  for (const glm::dvec2& point : ring) bounds.add({glm::dot(point, along), glm::dot(point, across)});
  const glm::dvec2 centreM = along * bounds.centre().x + across * bounds.centre().y;
  const glm::dvec2 halfM = glm::max(bounds.size() / 2.0, 1e-3);
  const glm::dvec2 downhill = building.roofDownhill.value_or(glm::dvec2(0));
  const bool ridgeAlong = building.roofDownhill
                              ? std::abs(glm::dot(downhill, across)) >= std::abs(glm::dot(downhill, along))
                              : (halfM.x >= halfM.y) != building.ridgeAcross;
  Rectangle plan = ridgeAlong ? Rectangle{centreM, along, across, halfM.x, halfM.y}
                              : Rectangle{centreM, across, along, halfM.y, halfM.x};
  if (glm::dot(downhill, plan.across) < 0) plan.across = -plan.across;
  return plan;
}

/// A roof's section, from the eaves to the top: distance from the middle, and height, both from 0 to 1.
std::vector<glm::dvec2> profileOf(RoofShape shape) {
  if (shape != RoofShape::Round && shape != RoofShape::Dome) return {{1, 0}, {0, 1}};
  constexpr int kSteps = 5;
  std::vector<glm::dvec2> profile;
  profile.reserve(kSteps + 1);
  for (int i = 0; i < kSteps; ++i) profile.emplace_back(std::cos(kPi / 2 * i / kSteps), std::sin(kPi / 2 * i / kSteps));
  profile.emplace_back(0, 1);
  return profile;
}

/// The roof is the lowest of these at each point.
std::vector<Plane> roofPlanes(RoofShape shape, const Rectangle& plan, double eavesM, double riseM) {
  if (shape == RoofShape::Flat) return {{.atOrigin = eavesM}};
  std::vector<Plane> planes;
  const auto addSide = [&](const glm::dvec2& outward, double eavesOutM, double runM) {
    const std::vector<glm::dvec2> profile = profileOf(shape);
    for (std::size_t i = 0; i + 1 < profile.size(); ++i) {
      const glm::dvec2 step = (profile[i + 1] - profile[i]) * glm::dvec2(runM, riseM);
      const glm::dvec2 gradient = outward * (step.y / step.x);
      const glm::dvec2 onItM = plan.centreM + outward * (eavesOutM - (1 - profile[i].x) * runM);
      planes.push_back({gradient, eavesM + profile[i].y * riseM - glm::dot(gradient, onItM)});
    }
  };
  if (shape == RoofShape::Skillion) {
    addSide(plan.across, plan.halfWidthM, 2 * plan.halfWidthM);
    return planes;
  }
  for (const double side : {-1.0, 1.0}) {
    addSide(plan.across * side, plan.halfWidthM, plan.halfWidthM);
    if (shape != RoofShape::Gabled && shape != RoofShape::Round) {
      addSide(plan.along * side, plan.halfLengthM, std::min(plan.halfWidthM, plan.halfLengthM));
    }
  }
  return planes;
}

/// The part of a convex ring, or of a segment, over which `plane` is the lowest of `planes`.
Ring whereLowest(Ring ring, const Plane& plane, const std::vector<Plane>& planes) {
  for (const Plane& other : planes) {
    if (&other == &plane) continue;
    const Plane gap = other - plane;
    Ring kept;
    forEachEdge(ring, [&](const glm::dvec2& from, const glm::dvec2& to) {
      const double a = gap.at(from);
      const double b = gap.at(to);
      if (a >= 0) kept.push_back(from);
      if (a * b < 0) kept.push_back(glm::mix(from, to, a / (a - b)));
    });
    ring = std::move(kept);
  }
  return ring;
}

void addTriangle(std::vector<Shell::Triangle>& triangles, const Shell::Triangle& cornersM) {
  constexpr double kLeastAreaM2 = 1e-6;
  if (glm::length(glm::cross(cornersM[1] - cornersM[0], cornersM[2] - cornersM[0])) > 2 * kLeastAreaM2) {
    triangles.push_back(cornersM);
  }
}

void addQuad(std::vector<Shell::Triangle>& triangles, const std::array<glm::dvec3, 4>& cornersM) {
  addTriangle(triangles, {cornersM[0], cornersM[1], cornersM[2]});
  addTriangle(triangles, {cornersM[0], cornersM[2], cornersM[3]});
}

void addPlanarRoof(const Polygon& outlineM, const std::vector<Triangle2>& cover, const std::vector<Plane>& planes,
                   Shell& shell) {
  for (const Plane& plane : planes) {
    const auto lift = [&](const glm::dvec2& pointM) { return glm::dvec3(pointM, plane.at(pointM)); };
    for (const Triangle2& triangle : cover) {
      const Ring face = whereLowest({triangle.begin(), triangle.end()}, plane, planes);
      for (std::size_t i = 2; i < face.size(); ++i)
        addTriangle(shell.roof, {lift(face[0]), lift(face[i - 1]), lift(face[i])});
    }
    for (const Ring& ring : outlineM) {
      forEachEdge(ring, [&](const glm::dvec2& from, const glm::dvec2& to) {
        const Ring part = whereLowest({from, to}, plane, planes);
        if (part.empty()) return;
        const auto [left, right] =
            std::ranges::minmax(part, {}, [&](const glm::dvec2& p) { return glm::dot(p, to - from); });
        addQuad(shell.plainWalls, {glm::dvec3(left, shell.eavesM), {right, shell.eavesM}, lift(right), lift(left)});
      });
    }
  }
}

bool seesWholeOutline(const Polygon& outlineM, const glm::dvec2& pointM) {
  bool sees = outlineM.size() == 1;
  forEachEdge(outlineM[0],
              [&](const glm::dvec2& from, const glm::dvec2& to) { sees &= cross(to - from, pointM - from) >= 0; });
  return sees;
}

/// Shrinks the outline towards its middle as it rises.
void addPointedRoof(const Ring& outlineM, const glm::dvec2& middleM, RoofShape shape, double riseM, Shell& shell) {
  const std::vector<glm::dvec2> profile = profileOf(shape);
  const auto at = [&](const glm::dvec2& pointM, std::size_t level) {
    return glm::dvec3(glm::mix(middleM, pointM, profile[level].x), shell.eavesM + riseM * profile[level].y);
  };
  for (std::size_t level = 0; level + 1 < profile.size(); ++level) {
    forEachEdge(outlineM, [&](const glm::dvec2& from, const glm::dvec2& to) {
      addQuad(shell.roof, {at(from, level), at(to, level), at(to, level + 1), at(from, level + 1)});
    });
  }
}

double riseOf(const Building& building, const Rectangle& plan) {
  if (building.roofShape == RoofShape::Flat) return 0;
  const double heightM = building.topM - building.baseM;
  if (building.roofHeightM) return std::min(*building.roofHeightM, heightM);
  const bool curved = building.roofShape == RoofShape::Round || building.roofShape == RoofShape::Dome;
  return std::min(plan.halfWidthM * (curved ? 1 : 0.6), heightM / 2);
}

}  // namespace

Shell shellOf(const Building& building, const Polygon& outlineM) {
  const Rectangle plan = rectangleRound(outlineM[0], building);
  const double riseM = riseOf(building, plan);
  const std::vector<Triangle2> cover = triangulate(outlineM);
  Shell shell{.eavesM = building.topM - riseM};

  const bool pointed = building.roofShape == RoofShape::Pyramidal || building.roofShape == RoofShape::Dome;
  if (pointed && seesWholeOutline(outlineM, plan.centreM)) {
    addPointedRoof(outlineM[0], plan.centreM, building.roofShape, riseM, shell);
  } else {
    addPlanarRoof(outlineM, cover, roofPlanes(building.roofShape, plan, shell.eavesM, riseM), shell);
  }
  if (const double baseM = building.baseM; baseM > 0) {
    for (const Triangle2& t : cover)
      addTriangle(shell.plainWalls, {glm::dvec3(t[2], baseM), {t[1], baseM}, {t[0], baseM}});
  }
  return shell;
}

}  // namespace farside
