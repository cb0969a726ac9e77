#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "space/vectors.h"

namespace farside {

/// The last point joins the first.
using Ring = std::vector<glm::dvec2>;
/// An outline, then its holes.
using Polygon = std::vector<Ring>;

struct Bounds2 {
  glm::dvec2 low{std::numeric_limits<double>::infinity()};
  glm::dvec2 high{-std::numeric_limits<double>::infinity()};

  void add(const glm::dvec2& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  glm::dvec2 centre() const { return (low + high) / 2.0; }
  glm::dvec2 size() const { return high - low; }
  bool overlaps(const Bounds2& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
  }
};

inline double cross(const glm::dvec2& a, const glm::dvec2& b) { return a.x * b.y - a.y * b.x; }

/// Calls `visit(from, to)` for each edge.
template <class Visit>
void forEachEdge(const Ring& ring, Visit&& visit) {
  for (std::size_t i = 0; i < ring.size(); ++i) visit(ring[i], ring[i + 1 < ring.size() ? i + 1 : 0]);
}

Bounds2 boundsOf(const Ring& ring);
/// Positive if the ring runs anticlockwise.
double signedArea(const Ring& ring);
bool contains(const Ring& ring, const glm::dvec2& point);

/// Winds the outline anticlockwise and the holes clockwise, and drops repeated points and rings with no area.
/// The result is empty if the outline has none. The functions below need a tidy polygon.
Polygon tidied(Polygon polygon);

double areaOf(const Polygon& polygon);
/// A point inside the polygon and outside its holes.
glm::dvec2 interiorPoint(const Polygon& polygon);
/// Where the polygon's edges cross the line at `y`, in order. It covers the first to the second, and so on.
void crossingsAt(const Polygon& polygon, double y, std::vector<double>& xs);

}  // namespace farside
