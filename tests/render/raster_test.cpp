#include <algorithm>
#include <cmath>

#include "render/shapes.h"
#include "render/studio.h"
#include "support/device.h"

namespace farside::test {
namespace {

const Material kWhite = unlit(glm::vec3(1));

class Raster : public Studio {
 protected:
  FrameDescription clutterFrame(std::uint64_t seed) {
    Random random(seed);
    PlacedModel placed = place(clutter(random));
    placed.pointSpacingM = 0.08F;
    return {kLens, glm::dmat4(1), {placed}};
  }
};

class EachPath : public Raster, public testing::WithParamInterface<RasterPath> {
 protected:
  const DrawSettings settings{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(, EachPath, testing::ValuesIn(kPaths),
                         [](const auto& test) { return test.param == RasterPath::Compute ? "Compute" : "Hardware"; });

bool alike(const Shot& a, int x, int y, const Shot& b, int otherX, int otherY, float depthShare) {
  const float depthM = a.depthM(x, y);
  const float otherM = b.depthM(otherX, otherY);
  return (depthM == otherM || std::abs(depthM / otherM - 1) < depthShare) &&
         glm::distance(a.color(x, y), b.color(otherX, otherY)) < 0.01F;
}

bool isOnEdge(const Shot& shot, int x, int y) {
  for (int i = 0; i < 9; ++i) {
    const int otherX = std::clamp(x + i % 3 - 1, 0, kWidth - 1);
    const int otherY = std::clamp(y + i / 3 - 1, 0, kHeight - 1);
    if (!alike(shot, x, y, shot, otherX, otherY, 0.02F)) return true;
  }
  return false;
}

TEST_F(Raster, PathsAgreeApartFromEdgePixels) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    const FrameDescription frame = clutterFrame(seed);
    const Shot compute = shoot(frame, {RasterPath::Compute});
    const Shot hardware = shoot(frame, {RasterPath::Hardware});
    int differing = 0;
    for (int i = 0; i < kWidth * kHeight; ++i) {
      const int x = i % kWidth;
      const int y = i / kWidth;
      if (alike(compute, x, y, hardware, x, y, 1e-3F)) continue;
      ++differing;
      ASSERT_TRUE(isOnEdge(compute, x, y) || isOnEdge(hardware, x, y)) << "seed " << seed << " at " << x << "," << y;
    }
    EXPECT_GT(compute.covered(), kWidth * kHeight / 5) << seed;
    EXPECT_LT(differing, kWidth * kHeight / 200) << seed;
  }
}

TEST_P(EachPath, AClosedMeshShowsNoGapFromInside) {
  Random random(2);
  for (const int rings : {4, 12, 40, 130}) {
    FrameDescription frame{kLens, glm::dmat4(1), {place(modelOf(ball(rings, true), kWhite))}};
    for (const double radiusM : {0.05, 1.0, 30.0, 1e4, 1e7}) {
      frame.models[0].renderFromModel = glm::dmat4(glm::dmat3(radiusM));
      frame.renderFromCamera = affine(randomTurn(random), random.inCube(0.3 * radiusM));
      frame.lens.focalPx = random.between(20, 200);
      EXPECT_EQ(shoot(frame, settings).covered(), kWidth * kHeight) << rings << " rings, radius " << radiusM;
    }
  }
}

TEST_P(EachPath, AClosedMeshShowsNoGapFromOutside) {
  Random random(3);
  for (const int rings : {12, 40, 130}) {
    FrameDescription frame{kLens, glm::dmat4(1), {place(modelOf(ball(rings), kWhite))}};
    for (const double distanceM : {1.5, 3.0, 9.0}) {
      frame.models[0].renderFromModel = affine(randomTurn(random), {0, 0, distanceM});
      const Shot shot = shoot(frame, settings);
      const double insidePx = kLens.focalPx * std::tan(std::asin(0.8 / distanceM));
      for (int i = 0; i < kWidth * kHeight; ++i) {
        if (std::hypot(i % kWidth - kWidth / 2, i / kWidth - kHeight / 2) > insidePx - 1) continue;
        ASSERT_LT(shot.depthsM[i], distanceM) << rings << " rings, pixel " << i;
      }
    }
  }
}

TEST_P(EachPath, ASheetWithVerticesOnPixelCentresCoversEachPixelOnce) {
  for (const int cellPx : {1, 3, 8, 21, 90}) {
    Random random(cellPx);
    const int columns = kWidth / cellPx + 3;
    const Primitive whole = sheet(columns, kHeight / cellPx + 3, [&](int column, int row) {
      const glm::dvec3 nudgePx = glm::trunc(random.inCube(cellPx / 4.1));
      return atPixel((column - 1) * cellPx + nudgePx.x, (row - 1) * cellPx + nudgePx.y, 2);
    });
    // No two triangles of a subset touch.
    std::array<Primitive, 8> subsets;
    for (std::size_t i = 0; i < whole.indices.size(); ++i) {
      const std::size_t cell = i / 6;
      subsets[i / 3 % 2 + cell % columns % 2 * 2 + cell / columns % 2 * 4].indices.push_back(whole.indices[i]);
    }
    std::vector<int> counts(std::size_t{kWidth} * kHeight);
    for (Primitive& subset : subsets) {
      subset.positionsM = whole.positionsM;
      const Shot shot = shoot(modelOf(subset, kWhite), settings);
      for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += std::isfinite(shot.depthsM[i]) ? 1 : 0;
    }
    EXPECT_EQ(std::ranges::count(counts, 1), kWidth * kHeight) << cellPx << " px cells";
  }
}

TEST_P(EachPath, TwoRunsGiveTheSameBytesWithCoplanarTriangles) {
  FrameDescription frame = clutterFrame(4);
  Random random(4);
  for (const int cells : {1, 1, 7, 7, 60, 60}) {
    const Primitive wall =
        sheet(cells, cells, [&](int x, int y) { return atPixel(200. * x / cells, 99. * y / cells, 6); });
    frame.models.push_back(place(modelOf(wall, unlit(0.5 + random.inCube(0.5)))));
  }
  const Shot first = shoot(frame, settings);
  for (int run = 0; run < 4; ++run) EXPECT_TRUE(sameBytes(shoot(frame, settings), first));
}

TEST_P(EachPath, TiesInDepthGoToTheLaterModel) {
  const Primitive wall = sheet(30, 20, [](int x, int y) { return atPixel(7 * x - 1, 7 * y - 1, 3 + 0.1 * x); });
  const PlacedModel red = place(modelOf(wall, unlit({1, 0, 0})));
  const PlacedModel green = place(modelOf(wall, unlit({0, 1, 0})));
  for (const glm::vec3 color : shoot({kLens, glm::dmat4(1), {red, green}}, settings).colors) ASSERT_EQ(color.r, 0);
  for (const glm::vec3 color : shoot({kLens, glm::dmat4(1), {green, red}}, settings).colors) ASSERT_EQ(color.g, 0);
}

TEST_P(EachPath, BacksShowOnlyIfTwoSidedAndMirroringKeepsTheFront) {
  const glm::dmat4 mirror(glm::dmat3(-1, 0, 0, 0, 1, 0, 0, 0, 1));
  const glm::dmat4 turnedAway = affine({-1, 0, 0, 0, 1, 0, 0, 0, -1}, {0, 0, 4});
  const auto covered = [&](const Model& model, const glm::dmat4& pose) {
    return shoot({kLens, glm::dmat4(1), {place(model, pose)}}, settings).covered();
  };
  Model model = modelOf(backdrop(), kWhite);
  EXPECT_EQ(covered(model, mirror), kWidth * kHeight);
  EXPECT_EQ(covered(model, turnedAway), 0);
  model.meshes[0].instances = {{mirror}, {translation({50, 0, 0})}};
  EXPECT_EQ(covered(model, glm::dmat4(1)), kWidth * kHeight);
  EXPECT_EQ(covered(model, mirror), kWidth * kHeight);
  model.materials[0].twoSided = true;
  EXPECT_EQ(covered(model, turnedAway), kWidth * kHeight);
}

TEST_P(EachPath, AFloorHasTheDepthsOfItsPlane) {
  for (const int cells : {1, 9, 100}) {
    for (const double heightM : {0.02, 1.7, 5e4}) {
      const double halfM = 200 * heightM;
      const Primitive floor = sheet(cells, cells, [&](int x, int y) {
        return glm::vec3(halfM * (2.0 * x / cells - 1), heightM, halfM * (1 - 2.0 * y / cells));
      });
      const Shot shot = shoot(modelOf(floor, kWhite), settings);
      EXPECT_EQ(shot.depthM(kWidth / 2, kHeight / 2 - 1), INFINITY);
      for (int i = kWidth * (kHeight / 2 + 1); i < kWidth * kHeight; ++i) {
        // Corners are snapped, so the depth is that of a point very near the pixel's centre.
        const int row = i / kWidth;
        ASSERT_NEAR(kLens.project({0, heightM, shot.depthsM[i]}).y, row, 0.01) << cells << " cells, " << heightM;
      }
    }
  }
}

TEST_P(EachPath, AStreetLevelViewOfHugeTrianglesShowsNoGap) {
  Random random(9);
  for (const int cells : {1, 2, 8}) {
    const Primitive ground =
        sheet(cells, cells, [&](int x, int y) { return glm::vec3(2e4 * x / cells - 1e4, 1e4 - 2e4 * y / cells, 0); });
    FrameDescription frame{kLens, glm::dmat4(1), {place(modelOf(ground, kWhite))}};
    for (int pose = 0; pose < 12; ++pose) {
      // Over an edge that two triangles share.
      const double alongM = random.between(-50, 50);
      const glm::dmat3 axes = enuFromCamera({random.between(-3, 3), random.between(-1.5, 0), random.between(-1, 1)});
      frame.renderFromCamera = affine(axes, {alongM, alongM, 1.7});
      frame.lens.focalPx = pose % 2 == 0 ? 100 : 2000;
      const Shot shot = shoot(frame, settings);
      for (int i = 0; i < kWidth * kHeight; ++i) {
        const glm::dvec2 pixel(glm::ivec2(i % kWidth, i / kWidth));
        const double drop = -(axes * glm::dvec3((pixel - kLens.principalPointPx()) / frame.lens.focalPx, 1)).z;
        if (drop > 0.01) {
          ASSERT_NEAR(shot.depthsM[i] * drop, 1.7, 0.01) << cells << " cells, pose " << pose << ", pixel " << i;
        }
      }
    }
  }
}

TEST_P(EachPath, EveryOneOfManyInstancesIsDrawn) {
  Model model = modelOf(sheet(1, 1, [](int x, int y) { return glm::vec3(x - 0.5, y - 0.5, 0) / 64.0F; }), kWhite);
  std::vector<MeshInstance>& instances = model.meshes[0].instances;
  instances.clear();
  for (int i = 0; i < 400 * 180; ++i) {
    const glm::ivec2 pixel(i % 400, i / 400);
    instances.push_back({translation(atPixel(pixel.x - 100, pixel.y - 30, 2))});
  }
  EXPECT_EQ(shoot({{{400, 180}, kLens.focalPx}, glm::dmat4(1), {place(model)}}, settings).covered(), 400 * 180);
}

TEST_P(EachPath, DepthIsTrueFromMillimetresToBeyondTheSun) {
  for (const double depthM : {0.005, 1.0, 1e4, 4e8, 1e12}) {
    const Shot shot = shoot(modelOf(backdrop(depthM), kWhite), settings);
    EXPECT_NEAR(shot.depthM(17, 31) / depthM, 1, 1e-5) << depthM;
    EXPECT_TRUE(near(shot.color(17, 31), glm::vec3(1))) << depthM;
  }
}

TEST_P(EachPath, PointsGrowToTheirSpacingUpToTheLimit) {
  const Primitive point{.topology = Topology::Points, .positionsM = {atPixel(50.2, 40.2, 4)}};
  FrameDescription frame{kLens, glm::dmat4(1), {place(modelOf(point, kWhite))}};
  const Shot smallest = shoot(frame, settings);
  EXPECT_NEAR(smallest.depthM(50, 40), 4, 1e-5);
  frame.models[0].pointSpacingM = 4.0F * 4 / 128;
  const int middling = shoot(frame, settings).covered();
  EXPECT_GE(middling, 4 * 4);
  frame.models[0].pointSpacingM = 100;
  EXPECT_EQ(shoot(frame, {.path = GetParam(), .pointLimitPx = 32}).covered(), 32 * 32);
}

TEST_P(EachPath, ComplementaryDitherRangesShareOutThePixels) {
  PlacedModel coarse = place(modelOf(backdrop(2), kWhite));
  PlacedModel fine = place(modelOf(backdrop(3), kWhite));
  for (const float share : {0.0F, 0.3F, 0.9F, 1.0F}) {
    coarse.ditherTo = fine.ditherFrom = share;
    const int ofCoarse = shoot({kLens, glm::dmat4(1), {coarse}}, settings).covered();
    EXPECT_NEAR(ofCoarse, share * kWidth * kHeight, 100);
    EXPECT_EQ(shoot({kLens, glm::dmat4(1), {fine}}, settings).covered(), kWidth * kHeight - ofCoarse);
    EXPECT_EQ(shoot({kLens, glm::dmat4(1), {coarse, fine}}, settings).covered(), kWidth * kHeight);
  }
}

TEST_P(EachPath, DegenerateShapesLeaveTheRestAlone) {
  Primitive odd = sheet(3, 3, [](int x, int y) { return atPixel(10 * (x + y), 10 * (x + y), 1); });
  odd.positionsM.insert(odd.positionsM.end(), {{0, 0, 0}, {1, 0, 1}, {-1, 0, 1}, {3e38, 0, -1}, {0, 3e38, -1}});
  odd.indices.insert(odd.indices.end(), {0, 0, 0, 1, 1, 2, 16, 17, 18, 16, 19, 20});
  odd.normals.resize(odd.positionsM.size());
  odd.uvSets[0].resize(odd.positionsM.size());
  Model flattened = modelOf(ball(8), {.twoSided = true});
  flattened.meshes[0].instances = {{affine(glm::dmat3(0), {0, 0, 1})},
                                   {affine({1, 0, 0, 0, 0, 0, 0, 0, 1}, {0, 0, 1})}};

  const PlacedModel wall = place(modelOf(backdrop(), {}));
  const FrameDescription frame{kLens,
                               glm::dmat4(1),
                               {wall, place(modelOf(odd, {.twoSided = true})), place(flattened), place({}),
                                place(modelOf(ball(8), {}), affine(glm::dmat3(0), {0, 0, 0}))}};
  EXPECT_TRUE(sameBytes(shoot(frame, settings), shoot({kLens, glm::dmat4(1), {wall}}, settings)));
}

TEST_P(EachPath, OddPictureSizesAreFilled) {
  const PlacedModel room = place(modelOf(ball(10, true), kWhite));
  for (const glm::uvec2 size : {glm::uvec2(1, 1), {1, 300}, {65, 63}, {8192, 2}, {3, 8192}}) {
    const Shot shot = shoot({{size, 0.5 * std::max(size.x, size.y)}, glm::dmat4(1), {room}}, settings);
    EXPECT_EQ(shot.covered(), size.x * size.y) << size.x << "x" << size.y;
  }
}

TEST_F(Raster, OcclusionCullingAndHistoryNeverChangeAByte) {
  Random random(5);
  std::vector<PlacedModel> models = clutterFrame(5).models;
  for (int i = 0; i < 30; ++i) {
    const Model model = modelOf(ball(i % 2 == 0 ? 6 : 20), unlit(0.5 + random.inCube(0.5), i % 7 == 0 ? 0.5F : 1));
    models.push_back(place(model, affine(randomTurn(random), random.inCube(4) + glm::dvec3(0, 0, 7))));
    // A twin, whose depths tie.
    if (i % 5 == 0) models.push_back(place(modelOf(ball(20), kWhite), models.back().renderFromModel));
  }
  std::vector<FrameDescription> flight;
  std::vector<Shot> shots;
  for (int step = 0; step < 20; ++step) {
    const double turnRad = 0.5 * std::sin(step);
    const glm::dmat3 axes(std::cos(turnRad), 0, -std::sin(turnRad), 0, 1, 0, std::sin(turnRad), 0, std::cos(turnRad));
    FrameDescription& frame = flight.emplace_back(FrameDescription{kLens, affine(axes, {0, 0, 0.5 * step - 3})});
    std::ranges::copy_if(models, std::back_inserter(frame.models), [&](const auto&) { return random.below(8) != 0; });
    shots.push_back(shoot(frame));
  }
  for (std::size_t step = 0; step < flight.size(); ++step) {
    EXPECT_TRUE(sameBytes(shots[step], shoot(flight[step], {.cullsHidden = false}))) << "step " << step;
  }
}

TEST_F(Raster, TinyQueuesGiveTheSameBytes) {
  FrameDescription frame = clutterFrame(6);
  const Primitive wall = sheet(100, 30, [](int x, int y) { return atPixel(2 * x, 2 * y, 7); });
  for (const float grey : {0.2F, 0.4F}) frame.models.push_back(place(modelOf(wall, unlit(glm::vec3(grey)))));
  frame.models.push_back(place(modelOf(ball(16), unlit({1, 0, 0}, 0.5F)), translation({0, 0, 3})));
  const Shot roomy = shoot(frame);
  FrameRenderer cramped(sharedDevice(), store(), 64 << 10);
  const Shot first = shoot(cramped, frame);
  EXPECT_GT(first.tries, 1);
  EXPECT_TRUE(sameBytes(first, roomy));
  EXPECT_TRUE(sameBytes(shoot(cramped, frame), roomy));
}

}  // namespace
}  // namespace farside::test
