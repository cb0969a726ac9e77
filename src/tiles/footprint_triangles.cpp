#include "tiles/footprint_triangles.h"

#include <algorithm>
#include <numeric>

namespace farside {
namespace {

/// Positive if the way from `a` through `b` to `c` bends left.
double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) { return cross(b - a, c - a); }

std::pair<double, double> acrossThenUp(const glm::dvec2& point) { return {point.x, point.y}; }

/// Whether the ray from `corner` to `target` starts inside a ring that passes `before`, `corner` and `after`.
bool startsInside(const glm::dvec2& before, const glm::dvec2& corner, const glm::dvec2& after,
                  const glm::dvec2& target) {
  const bool leftOfIncoming = turn(before, corner, target) > 0;
  const bool leftOfOutgoing = turn(corner, after, target) > 0;
  return turn(before, corner, after) > 0 ? leftOfIncoming && leftOfOutgoing : leftOfIncoming || leftOfOutgoing;
}

bool crossesRing(const Ring& ring, const glm::dvec2& a, const glm::dvec2& b) {
  bool crosses = false;
  forEachEdge(ring, [&](const glm::dvec2& from, const glm::dvec2& to) {
    crosses = crosses || (turn(a, b, from) * turn(a, b, to) < 0 && turn(from, to, a) * turn(from, to, b) < 0);
  });
  return crosses;
}

/// Joins `hole`, which starts at its rightmost point, to the nearest point of `ring` that is in view further right.
/// Holes are joined from right to left, so none that remains can be in the way (Eberly, "Triangulation by Ear
/// Clipping").
void joinHole(Ring& ring, const Ring& hole) {
  const glm::dvec2 start = hole[0];
  std::vector<std::size_t> candidates(ring.size());
  std::ranges::iota(candidates, 0);
  std::erase_if(candidates, [&](std::size_t i) { return acrossThenUp(ring[i]) < acrossThenUp(start); });
  std::ranges::stable_sort(candidates, {}, [&](std::size_t i) { return glm::dot(ring[i] - start, ring[i] - start); });
  for (const std::size_t i : candidates) {
    const glm::dvec2 end = ring[i];
    const glm::dvec2 toward = end == start ? (hole[1] + hole.back()) / 2.0 : start;
    if (!startsInside(ring[(i + ring.size() - 1) % ring.size()], end, ring[(i + 1) % ring.size()], toward)) continue;
    if (crossesRing(ring, start, end)) continue;
    Ring detour = hole;
    detour.insert(detour.end(), {start, end});
    ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(i) + 1, detour.begin(), detour.end());
    ring.erase(std::ranges::unique(ring).begin(), ring.end());
    return;
  }
}

Ring withoutHoles(const Polygon& polygon) {
  Ring ring = polygon[0];
  Polygon holes(polygon.begin() + 1, polygon.end());
  std::erase_if(holes, [&](const Ring& hole) { return !contains(ring, interiorPoint({hole})); });
  for (Ring& hole : holes) {
    std::ranges::rotate(hole, std::ranges::max_element(hole, {}, acrossThenUp));
  }
  std::ranges::stable_sort(holes, std::greater(), [](const Ring& hole) { return acrossThenUp(hole[0]); });
  for (const Ring& hole : holes) joinHole(ring, hole);
  return ring;
}

/// A point that coincides with one of the ear's, at a join, only counts if an edge of it enters.
bool isEar(const Ring& ring, const Triangle2& ear) {
  const glm::dvec2 low = glm::min(ear[0], glm::min(ear[1], ear[2]));
  const glm::dvec2 high = glm::max(ear[0], glm::max(ear[1], ear[2]));
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const glm::dvec2& point = ring[i];
    if (point.x < low.x || point.x > high.x || point.y < low.y || point.y > high.y) continue;
    if (point == ear[0] || point == ear[2]) continue;
    if (point == ear[1]) {
      if (startsInside(ear[0], point, ear[2], ring[(i + 1) % ring.size()])) return false;
    } else if (std::min({turn(ear[0], ear[1], point), turn(ear[1], ear[2], point), turn(ear[2], ear[0], point)}) >= 0) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::vector<Triangle2> triangulate(const Polygon& polygon) {
  Ring ring = withoutHoles(polygon);
  std::vector<Triangle2> triangles;
  triangles.reserve(ring.size());
  // A ring that crosses itself can run out of ears; from then on any corner will do.
  bool stuck = false;
  for (std::size_t at = 0, refused = 0; ring.size() >= 3;) {
    at %= ring.size();
    const Triangle2 corner{ring[(at + ring.size() - 1) % ring.size()], ring[at], ring[(at + 1) % ring.size()]};
    const double bend = turn(corner[0], corner[1], corner[2]);
    const bool doublesBack = bend == 0 && glm::dot(corner[1] - corner[0], corner[2] - corner[1]) <= 0;
    if (stuck || doublesBack || (bend > 0 && isEar(ring, corner))) {
      if (bend > 0) triangles.push_back(corner);
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
      refused = 0;
    } else {
      stuck = ++refused >= ring.size();
    }
    // Back after a cut, since the corner before may have become an ear; ahead otherwise.
    at += refused == 0 ? ring.size() - 1 : 1;
  }
  return triangles;
}

}  // namespace farside
