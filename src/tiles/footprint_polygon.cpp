#include "tiles/footprint_polygon.h"

#include <algorithm>

namespace farside {
namespace {

/// Calls `visit(x)` for each edge that crosses `y`. A point on the line counts as below it, so crossings pair up.
template <class Visit>
void forEachCrossing(const Ring& ring, double y, Visit&& visit) {
  forEachEdge(ring, [&](const glm::dvec2& from, const glm::dvec2& to) {
    if ((from.y > y) != (to.y > y)) visit(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
  });
}

}  // namespace

Bounds2 boundsOf(const Ring& ring) {
  Bounds2 bounds;
  for (const glm::dvec2& point : ring) bounds.add(point);
  return bounds;
}

double signedArea(const Ring& ring) {
  double twice = 0;
  forEachEdge(ring,
              [&](const glm::dvec2& from, const glm::dvec2& to) { twice += cross(from - ring[0], to - ring[0]); });
  return twice / 2;
}

bool contains(const Ring& ring, const glm::dvec2& point) {
  bool inside = false;
  forEachCrossing(ring, point.y, [&](double x) { inside ^= x > point.x; });
  return inside;
}

Polygon tidied(Polygon polygon) {
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    Ring& ring = polygon[i];
    ring.erase(std::ranges::unique(ring).begin(), ring.end());
    if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
    const double area = signedArea(ring);
    if (area == 0) {
      if (i == 0) return {};
      ring.clear();
    } else if ((area > 0) != (i == 0)) {
      std::reverse(ring.begin() + 1, ring.end());
    }
  }
  std::erase_if(polygon, [](const Ring& ring) { return ring.empty(); });
  return polygon;
}

double areaOf(const Polygon& polygon) {
  double area = 0;
  for (const Ring& ring : polygon) area += signedArea(ring);
  return area;
}

glm::dvec2 interiorPoint(const Polygon& polygon) {
  glm::dvec2 point = boundsOf(polygon[0]).centre();
  std::vector<double> xs;
  crossingsAt(polygon, point.y, xs);
  double widest = 0;
  for (std::size_t i = 0; i + 1 < xs.size(); i += 2) {
    if (xs[i + 1] - xs[i] <= widest) continue;
    widest = xs[i + 1] - xs[i];
    point.x = xs[i] + widest / 2;
  }
  return point;
}

void crossingsAt(const Polygon& polygon, double y, std::vector<double>& xs) {
  xs.clear();
  for (const Ring& ring : polygon) forEachCrossing(ring, y, [&](double x) { xs.push_back(x); });
  std::ranges::sort(xs);
}

}  // namespace farside
