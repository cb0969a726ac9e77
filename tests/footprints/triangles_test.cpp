#include <gtest/gtest.h>

#include <algorithm>

#include "core/units.h"
#include "footprint_fixtures.h"
#include "support/fixtures.h"
#include "tiles/footprint_triangles.h"

namespace farside::test {
namespace {

Ring star(Random& random, glm::dvec2 centre, double innerRadius, double outerRadius) {
  Ring ring(8 + random.below(20));
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const double angle = 2 * kPi * static_cast<double>(i) / static_cast<double>(ring.size());
    ring[i] = centre + random.between(innerRadius, outerRadius) * glm::dvec2(std::cos(angle), std::sin(angle));
  }
  return ring;
}

/// Anticlockwise triangles that stay inside the polygon and have its area can neither overlap nor leave a gap.
void expectExactCover(const Polygon& given) {
  const Polygon polygon = tidied(given);
  double area = 0;
  for (const Triangle2& triangle : triangulate(polygon)) {
    const double own = signedArea({triangle.begin(), triangle.end()});
    ASSERT_GT(own, 0);
    area += own;
    const glm::dvec2 middle = (triangle[0] + triangle[1] + triangle[2]) / 3.0;
    ASSERT_EQ(std::ranges::count_if(polygon, [&](const Ring& ring) { return contains(ring, middle); }), 1);
  }
  EXPECT_NEAR(area, areaOf(polygon), 1e-7);
}

TEST(Triangulate, CoversRandomStarsWithHoles) {
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Polygon polygon{star(random, {0, 0}, 30, 90)};
    for (int i = 0; i < 9; ++i) {
      if (random.below(2) == 0) polygon.push_back(star(random, glm::dvec2(i % 3 - 1, i / 3 - 1) * 12.0, 1, 5.5));
    }
    expectExactCover(polygon);
  }
}

TEST(Triangulate, CoversCourtyardsWhoseCornersLineUp) {
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Polygon polygon{{{0, 0}, {3, 0}, {6, 0}, {13, 0}, {13, 4}, {13, 13}, {7, 13}, {0, 13}}};
    for (int i = 0; i < 16; ++i) {
      const glm::dvec2 size(1 + random.below(2), 1 + random.below(2));
      if (random.below(2) == 0) polygon.push_back(rectangle(glm::dvec2(i % 4, i / 4) * 3.0 + 1.0, size));
    }
    expectExactCover(polygon);
  }
}

TEST(Triangulate, CoversCourtyardsThatTouchAtACorner) {
  expectExactCover({rectangle({0, 0}, {9, 9}), {{9, 9}, {5, 7}, {7, 5}}});
  expectExactCover({rectangle({0, 0}, {9, 9}), {{0, 0}, {4, 2}, {2, 4}}});
  expectExactCover({rectangle({0, 0}, {9, 9}), rectangle({2, 2}, {2, 2}), rectangle({4, 4}, {2, 2})});
}

TEST(Triangulate, IgnoresAHoleOutsideTheOutline) {
  EXPECT_EQ(triangulate(tidied({rectangle({0, 0}, {9, 9}), rectangle({-5, 2}, {2, 2})})).size(), 2);
}

TEST(Triangulate, FinishesOnScribbles) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    Polygon polygon(3, Ring(20));
    for (Ring& ring : polygon) std::ranges::generate(ring, [&] { return glm::round(glm::dvec2(random.inCube(5))); });
    polygon = tidied(polygon);
    if (polygon.empty()) continue;
    EXPECT_LE(triangulate(polygon).size(), 62);
  }
}

}  // namespace
}  // namespace farside::test
