#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/platform.h"
#include "cosmos/radius_grid.h"
#include "cosmos/seeded_figure.h"
#include "cosmos/shape_model.h"
#include "io/gzip.h"
#include "support/directions.h"
#include "support/fixtures.h"

namespace farside::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// A cube 2 across about `centre`.
std::vector<ShapeTriangle> cube(const glm::dvec3& centre = glm::dvec3(0)) {
  std::string obj = "# a cube\r\n";
  for (int i = 0; i < 8; ++i) {
    const glm::dvec3 corner = centre + glm::dvec3(i & 1, i >> 1 & 1, i >> 2) * 2.0 - 1.0;
    obj += fmt::format("v {} {} {}\r\n", corner.x, corner.y, corner.z);
  }
  return parseShapeModel(obj +
                         "vn 0 0 1\nf 1 3 4 2\nf 5//1 6//1 8//1 7//1\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6");
}

double ellipsoidM3(const glm::dvec3& axesM) { return 4 * kPi / 3 * axesM.x * axesM.y * axesM.z; }

std::vector<ShapeTriangle> sharedModel(const std::string& address) {
  return parseShapeModel(asText(*gunzip(*readFile(sharedFile("data/shapes/" + address + ".obj.gz")))));
}

TEST(ShapeModel, ACubeGivesItsClosedForm) {
  const glm::dvec3 centre(0.3, -0.2, 0.1);
  const Figure figure = figureFromMesh(cube(centre), 128, 65);
  const std::vector<glm::dvec3> directions = sampleDirections(figure);
  for (std::size_t i = 0; i < directions.size(); ++i) {
    const glm::dvec3 offset = glm::abs(directions[i] * double{figure.radiiM[i]} - centre);
    ASSERT_NEAR(std::max({offset.x, offset.y, offset.z}), 1, 1e-6);
  }
  EXPECT_NEAR(volumeM3(figure), 8, 0.03);
  EXPECT_LT(glm::distance(halfExtentsM(figure), glm::dvec3(1)), 1e-6);
  EXPECT_NEAR(figure.radiusM({5, 0, 0}), 1.3, 1e-6);
  EXPECT_NEAR(figure.radiusM({-5, 0, 0}), 0.7, 1e-6);
  EXPECT_NEAR(figure.radiusM({0, 0.1, 0}), 0.8, 1e-6);
  EXPECT_NEAR(figure.radiusM({0, 0, 1}), 1.1, 1e-6);
  EXPECT_NEAR(figure.radiusM({0, 0, -1}), 0.9, 1e-6);
}

TEST(ShapeModel, RefusesWhatAGridCannotHold) {
  std::vector<ShapeTriangle> pair = cube();
  std::ranges::copy(cube({5, 0, 0}), std::back_inserter(pair));
  EXPECT_THAT([&] { figureFromMesh(pair, 128, 65); }, ThrowsMessage<Error>(HasSubstr("volume by +")));
  EXPECT_THAT([] { figureFromMesh(cube({3, 0, 0}), 64, 33); }, ThrowsMessage<Error>(HasSubstr("its origin")));
  EXPECT_THAT([] { figureFromMesh({}, 64, 33); }, ThrowsMessage<Error>(HasSubstr("is open")));
  EXPECT_THAT([] { parseShapeModel("v 0 0 0\nf 1 2 3"); }, ThrowsMessage<Error>(HasSubstr("not there")));
  EXPECT_THAT([] { parseShapeModel("v 0 0"); }, ThrowsMessage<Error>(HasSubstr("three numbers")));
}

TEST(ShapeModel, SurvivesItsFile) {
  const Figure figure = figureFromMesh(cube(), 32, 17);
  Bytes bytes = encodeFigure(figure);
  EXPECT_THAT(decodeFigure(bytes).radiiM, testing::Pointwise(testing::FloatNear(2e-5), figure.radiiM));
  bytes.pop_back();
  EXPECT_THROW(decodeFigure(bytes), Error);
}

TEST(ShapeModel, PublishedModelsKeepTheirMeanRadius) {
  SKIP_WITHOUT(sharedFile("data/shapes"));
  for (const auto& [address, radiusKm] : {std::pair{"eros", 8.427}, {"mathilde", 25.411}, {"itokawa", 0.162}}) {
    const Figure figure = figureFromMesh(sharedModel(address), 256, 129);
    EXPECT_NEAR(volumeM3(figure) / ellipsoidM3(glm::dvec3(radiusKm)), 1, 0.015) << address;
  }
}

TEST(Figures, ResamplingFollowsASmoothShapeOverThePolesAndTheSeam) {
  const auto radiusM = [](const glm::dvec3& direction) { return 5 + glm::dot(direction, {1, -0.5, 0.3}); };
  Figure coarse{36, 19, {}, true};
  for (const glm::dvec3& direction : sampleDirections(coarse)) coarse.radiiM.push_back(radiusM(direction));
  const Figure fine = resampled(coarse, 256, 129);
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const glm::dvec3 direction = towards(random.between(-180, 180), random.between(-90, 90));
    ASSERT_NEAR(fine.radiusM(direction), radiusM(direction), 4e-4);
  }
}

TEST(Figures, SeededOnesFillTheirExtents) {
  Random random(2);
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    const glm::dvec3 axesM = glm::dvec3(1, random.between(0.35, 1), random.between(0.3, 1)) * random.between(50, 2e5);
    const Figure figure = seededFigure(seed, axesM);
    EXPECT_LT(glm::distance(halfExtentsM(figure) / axesM, glm::dvec3(1)), 0.02) << seed;
    EXPECT_NEAR(volumeM3(figure) / ellipsoidM3(axesM), 1, 0.1) << seed;
  }
  EXPECT_EQ(seededFigure(1, {3, 2, 1}).radiiM, seededFigure(1, {3, 2, 1}).radiiM);
  EXPECT_NE(seededFigure(1, {3, 2, 1}).radiiM, seededFigure(2, {3, 2, 1}).radiiM);
}

TEST(Figures, EveryIrregularBodyHasOneOfItsSize) {
  std::ptrdiff_t measured = 0;
  for (BodyId id = 0; id < solarBodies().size(); ++id) {
    const Body& body = bodyOf(id);
    if (!body.isIrregular) continue;
    SCOPED_TRACE(body.address);
    const Figure figure = figureOf(id);
    measured += figure.isMeasured ? 1 : 0;
    const glm::dvec3 misfit = glm::abs(halfExtentsM(figure) / body.ellipsoid.radiiM - 1.0);
    // Published half-extents are often those of a fitted ellipsoid.
    EXPECT_LT(std::max({misfit.x, misfit.y, misfit.z}), figure.isMeasured ? 0.26 : 0.02);
    EXPECT_GT(std::ranges::min(figure.radiiM), 0.3 * body.ellipsoid.radiiM.z);
    for (const auto pole :
         {std::span(figure.radiiM).first(figure.columns), std::span(figure.radiiM).last(figure.columns)}) {
      EXPECT_LT(std::ranges::max(pole) / std::ranges::min(pole), 1 + 1e-5);
    }
  }
  EXPECT_EQ(measured, std::distance(std::filesystem::directory_iterator(assetFile("figures")), {}));
}

TEST(Figures, MeasuredOnesLieAsIndependentModelsDo) {
  SKIP_WITHOUT(sharedFile("data/shapes"));
  for (const char* address : {"phobos", "deimos", "ida"}) {
    const Figure figure = figureOf(findBody(address).value());
    const std::vector<ShapeTriangle> meshKm = sharedModel(address);
    double sum = 0;
    for (const ShapeTriangle& triangle : meshKm) {
      sum += std::pow(figure.radiusM(triangle[0]) / (1000 * glm::length(triangle[0])) - 1, 2);
    }
    EXPECT_LT(std::sqrt(sum / static_cast<double>(meshKm.size())), 0.06) << address;
  }
}

}  // namespace
}  // namespace farside::test
