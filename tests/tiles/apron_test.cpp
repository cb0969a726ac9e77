#include "tiles/apron.h"

#include <gtest/gtest.h>

namespace farside {
namespace {

/// A photographed square 20 m across, as two triangles that share no vertices, in the middle of a larger source.
class Apron : public testing::Test {
 protected:
  Apron() {
    model.materials = {{.unlit = true, .baseColorMap = TextureUse{}}};
    Primitive square;
    square.positionsM = {{-10, -10, 0}, {10, -10, 0}, {10, 10, 0}, {-10, -10, 0}, {10, 10, 0}, {-10, 10, 0}};
    square.indices = {0, 1, 2, 3, 4, 5};
    for (const glm::vec3& positionM : square.positionsM)
      square.uvSets[0].push_back(glm::vec2(positionM) / 20.0F + 0.5F);
    model.meshes = {{{square}, {{}}}};
    link.document = std::make_shared<Document>();
    link.sourceFromTile = kWgs84.bodyFromEnu({0.7, -1.3, 0});
    link.bounds = boxAt({0, 0, 0}, {10, 10, 30});
    link.sourceBounds = std::make_shared<Bounds>(boxAt({0, 0, 0}, {100, 100, 30}));
  }

  Bounds boxAt(const glm::dvec3& centreM, const glm::dvec3& halfM) const {
    return Bounds::around(transformBox(link.sourceFromTile, {centreM, {halfM.x, 0, 0, 0, halfM.y, 0, 0, 0, halfM.z}}));
  }

  std::size_t trianglesAdded() {
    addApron(model, link);
    return primitive().indices.size() / 3 - 2;
  }
  const Primitive& primitive() const { return model.meshes[0].primitives[0]; }

  Model model;
  Link link;
};

TEST_F(Apron, RunsOutAndDownFacingUpWithTheTextureMirrored) {
  ASSERT_EQ(trianglesAdded(), 8U);
  const Primitive& with = primitive();
  for (std::size_t vertex = 6; vertex < with.positionsM.size(); ++vertex) {
    EXPECT_LT(glm::distance(glm::abs(with.positionsM[vertex]), {10.9F, 10.9F, 0.9F}), 1e-4);
    EXPECT_LT(with.positionsM[vertex].z, 0);
    const glm::vec2 fromMiddle = glm::abs(with.uvSets[0][vertex] - 0.5F);
    EXPECT_LE(std::max(fromMiddle.x, fromMiddle.y), 0.5F);
    EXPECT_LT(std::min(fromMiddle.x, fromMiddle.y), 0.46F);
  }
  for (std::size_t first = 0; first < with.indices.size(); first += 3) {
    const auto corner = [&](std::size_t index) { return with.positionsM[with.indices[first + index]]; };
    EXPECT_GT(glm::cross(corner(1) - corner(0), corner(2) - corner(0)).z, 0);
  }
}

TEST_F(Apron, LeavesOpenEdgesInsideTheTileAlone) {
  link.bounds = boxAt({5, 0, 0}, {15, 12, 30});
  EXPECT_EQ(trianglesAdded(), 2U);
}

TEST_F(Apron, StopsAtTheRimOfTheSource) {
  link.sourceBounds = std::make_shared<Bounds>(boxAt({90, 0, 0}, {100, 100, 30}));
  EXPECT_EQ(trianglesAdded(), 6U);
}

TEST_F(Apron, IsOnlyForPhotogrammetry) {
  model.materials[0].unlit = false;
  EXPECT_EQ(trianglesAdded(), 0U);
}

}  // namespace
}  // namespace farside
