#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "terrain/grounds.h"

namespace farside::test {
namespace {

/// Ridges all over the body. Each level has others, so that no patch meets another by chance.
class Hills final : public HeightSource {
 public:
  GeoBox extent() const override { return {}; }
  double spacingM(Survey& /*survey*/) const override { return 500; }
  void sample(Survey& survey, std::span<SourceHeight> heights) const override {
    for (std::size_t i = 0; i < heights.size(); ++i) {
      const glm::dvec3 pointM = directionOf(survey.placesDeg[i]) * 1.7e6;
      const double widthM = std::max(3 * survey.spacingM, 1500.0);
      heights[i] = {std::min(widthM / 10, 1000.0) * std::sin((pointM.x + 2 * pointM.y + 3 * pointM.z) / widthM), 1};
    }
  }
};

std::shared_ptr<const Terrain> hillyMoon() {
  return std::make_shared<Terrain>(kMoon, std::vector<GroundLayer>{{std::make_shared<Hills>()}});
}

View over(const Terrain& terrain, const glm::dvec2& placeDeg, double clearanceM, const Look& look) {
  return {{placeDeg.y, placeDeg.x, drawnM(terrain, placeDeg) + clearanceM}, look, 60, 640, 400};
}

const GroundSample& sampleOf(const Patch& patch, int column, int row) {
  return patch.samples[(row + 1) * kPatchSide + column + 1];
}

bool sameBytes(const Patch& a, const Patch& b) {
  return std::ranges::equal(asBytes(a.samples), asBytes(b.samples)) && a.bounds == b.bounds &&
         a.hasFinerDetail == b.hasFinerDetail;
}

std::map<std::uint64_t, ChosenPatch> byCode(const GroundChoice& choice) {
  std::map<std::uint64_t, ChosenPatch> all;
  for (const ChosenPatch& patch : choice.patches) all[patch.key.code()] = patch;
  return all;
}

std::vector<ChosenPatch> patchesUnder(const std::map<std::uint64_t, ChosenPatch>& chosen, const glm::dvec3& direction) {
  std::vector<ChosenPatch> found;
  for (PatchKey key = PatchKey::under(direction, 14);; key = key.parent()) {
    if (const auto it = chosen.find(key.code()); it != chosen.end()) found.push_back(it->second);
    if (key.level == 0) return found;
  }
}

/// Looks just past each side and corner, by geometry and not by the tree. Returns how many seams it met.
int expectBalanced(const GroundChoice& choice) {
  const auto chosen = byCode(choice);
  int seams = 0;
  for (const ChosenPatch& patch : choice.patches) {
    for (const glm::ivec2 way : {glm::ivec2(1, 0), {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}) {
      if (!patch.key.neighbour(way.x, way.y)) continue;
      const glm::ivec2 at = kPatchCells / 2 + way * (kPatchCells / 2 + 2);
      const std::vector<ChosenPatch> beside = patchesUnder(chosen, patch.key.vertex(at.x, at.y));
      EXPECT_LE(beside.size(), 1U) << "patches overlap";
      if (beside.empty()) continue;
      const int finerBy = static_cast<int>(beside[0].key.level) - static_cast<int>(patch.key.level);
      EXPECT_LE(std::abs(finerBy), 1);
      // A corner is also marked by the sides that meet at it.
      const std::uint32_t bits = seamBit(way.x, way.y) | seamBit(way.x, 0) | seamBit(0, way.y);
      EXPECT_TRUE(finerBy >= 0 || (patch.coarser & bits) != 0);
      EXPECT_TRUE(finerBy <= 0 || (patch.finer & bits) != 0);
      EXPECT_TRUE(finerBy != 0 || ((patch.coarser | patch.finer) & seamBit(way.x, way.y)) == 0);
      seams += finerBy < 0 ? 1 : 0;
    }
  }
  return seams;
}

TEST(Cube, AKeysBoxHoldsItsVerticesAndBorder) {
  for (const glm::dvec2& placeDeg : kAwkwardPlacesDeg) {
    for (const std::uint32_t level : {0U, 1U, 2U, 7U, kDeepestLevel}) {
      const PatchKey key = PatchKey::under(directionOf(placeDeg), level);
      const GeoBox box = key.box();
      for (const int row : {-1, 0, 17, 32, 64, 65}) {
        for (int column = -1; column <= kPatchCells + 1; ++column) {
          for (const glm::dvec2& vertexDeg :
               {placeDegOf(key.vertex(column, row)), placeDegOf(key.vertex(row, column))}) {
            constexpr double kRoundingDeg = 1e-12;
            ASSERT_TRUE(box.touches({vertexDeg.x - kRoundingDeg, vertexDeg.y, vertexDeg.x + kRoundingDeg, vertexDeg.y}))
                << placeDeg.x << "," << placeDeg.y << " level " << level << ", vertex " << column << "," << row;
          }
        }
      }
    }
  }
}

TEST(Patches, NeighboursHoldTheSameBytesAlongTheirEdges) {
  for (const auto& terrain : {builtInEarth(), hillyMoon()}) {
    for (const glm::dvec2& placeDeg : kAwkwardPlacesDeg) {
      for (const std::uint32_t level : {0, 3, 9}) {
        const PatchKey key = PatchKey::under(directionOf(placeDeg), level);
        const Patch patch = makePatch(*terrain, key, nullptr, nullptr);
        for (const glm::ivec2 way : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
          const Patch beside = makePatch(*terrain, key.neighbour(way.x, way.y).value_or(key), nullptr, nullptr);
          ASSERT_NE(beside.key, key);
          for (int along = 0; along <= kPatchCells; ++along) {
            const glm::ivec2 at = glm::max(way, 0) * kPatchCells + (1 - glm::abs(way)) * along;
            const glm::ivec2 there(glm::round(beside.key.cellsTo(key.vertex(at.x, at.y))));
            ASSERT_EQ(beside.key.vertex(there.x, there.y), key.vertex(at.x, at.y));
            ASSERT_EQ(sampleOf(beside, there.x, there.y).surfaceM, sampleOf(patch, at.x, at.y).surfaceM);
            ASSERT_EQ(sampleOf(beside, there.x, there.y).waterDepthM, sampleOf(patch, at.x, at.y).waterDepthM);
          }
        }
      }
    }
  }
}

TEST(Patches, TheChoiceAndItsBytesDoNotDependOnWhatCameBefore) {
  const auto earth = builtInEarth();
  const View view = over(*earth, {6.1, 61.1}, 300, {70, -20});
  Chosen fresh(earth, 500);
  const auto expected = byCode(fresh.settle(view));

  // Other views fill its cache, and push out the shores that were drawn for the first. Then patches come in any order.
  Chosen travelled(earth, 500);
  travelled.settle(over(*earth, {6.3, 61.2}, 2000, {250, -30}));
  Random random(1);
  for (int i = 0; i < 1600; ++i) sampleAt(*earth, {random.between(-180, 180), -50});
  travelled.step(over(*earth, {-73.6, -50.2}, 50, {}), 1, 0.0);
  const auto chosen = byCode(travelled.settle(view, 0.4));
  ASSERT_EQ(chosen.size(), expected.size());
  for (const auto& [code, patch] : expected) {
    ASSERT_TRUE(chosen.contains(code));
    const ChosenPatch& other = chosen.at(code);
    EXPECT_TRUE(other.coarser == patch.coarser && other.finer == patch.finer && other.morphM == patch.morphM);
    EXPECT_TRUE(sameBytes(travelled.patch(patch.key), fresh.patch(patch.key)));
  }
}

TEST(Chooser, NeighboursDifferByAtMostALevelWhileLoadingAndAfter) {
  const auto moon = hillyMoon();
  for (const glm::dvec2& placeDeg : kAwkwardPlacesDeg) {
    SCOPED_TRACE(testing::Message() << placeDeg.x << "," << placeDeg.y);
    Chosen chosen(moon);
    View view = over(*moon, placeDeg, 500, {30, -60});
    view.verticalFovDeg = 120;
    for (int frame = 0; frame < 12; ++frame) expectBalanced(chosen.step(view, 0.7));
    EXPECT_GT(expectBalanced(chosen.settle(view)), 20);
  }
}

TEST(Chooser, CoversAllThatIsInSightAndNotFarBeyond) {
  const auto earth = builtInEarth();
  Chosen chosen(earth);
  for (const double clearanceM : {2.0, 5e3, 4e5}) {
    // Towards the Himalaya from the plain.
    const View view = over(*earth, {86.5, 26.2}, clearanceM, {10, -10});
    const auto patches = byCode(chosen.settle(view));
    const glm::dmat4 cameraFromBody = glm::inverse(bodyFromCamera(view, {}));
    const Lens lens = lensOf(view);
    const auto horizonM = [](double heightM) { return std::sqrt(2 * 6.4e6 * (heightM + 200) + heightM * heightM); };
    Random random(2);
    int seen = 0;
    for (int i = 0; i < 3000; ++i) {
      const glm::dvec2 placeDeg =
          glm::dvec2(86.5, 26.2) + glm::dvec2(random.inCube(std::pow(10, random.between(-2, 1.4))));
      const double heightM = sampleAt(*earth, placeDeg, 5000).surfaceM;
      const glm::dvec3 pointM = transformPoint(cameraFromBody, groundPointM({}, directionOf(placeDeg), heightM));
      const bool isInFrame = glm::all(glm::lessThan(glm::abs(glm::dvec2(pointM)), lens.halfExtent() * pointM.z));
      const double rangeM = horizonM(view.at.heightM) + horizonM(heightM);
      const std::size_t count = patchesUnder(patches, directionOf(placeDeg)).size();
      if (glm::length(pointM) > 2 * rangeM + 8e5) {
        ASSERT_EQ(count, 0U) << clearanceM;
      } else if (isInFrame && glm::length(pointM) < rangeM) {
        ASSERT_EQ(count, 1U) << clearanceM;
        ++seen;
      }
    }
    EXPECT_GT(seen, 20) << clearanceM;
  }
}

TEST(Chooser, AChildFirstAppearsAsItsParentAndThatAsItself) {
  const auto moon = hillyMoon();
  Chosen chosen(moon);
  std::map<std::uint64_t, ChosenPatch> before;
  int appeared = 0;
  // As the viewer's window has it, but a narrow part.
  View view{{20, 30}, {0, -90}, 7, 160, 160};
  for (int frame = 0; frame < 700; ++frame) {
    view.at.heightM = 4e6 * std::pow(0.992, frame);
    const glm::dvec3 eyeM(bodyFromCamera(view, chosen.datum)[3]);
    const auto now = byCode(chosen.settle(view));
    for (const auto& [code, child] : now) {
      if (child.key.level == 0 || !before.contains(child.key.parent().code())) continue;
      ++appeared;
      for (int i = 0; i < 81; ++i) {
        const glm::ivec2 at = glm::ivec2(i % 9, i / 9) * (kPatchCells / 8);
        const double heightM = sampleOf(chosen.patch(child.key), at.x, at.y).surfaceM;
        const double distanceM = glm::distance(eyeM, groundPointM(chosen.datum, child.key.vertex(at.x, at.y), heightM));
        ASSERT_GE(distanceM, child.morphM.y) << "frame " << frame;
        ASSERT_LE(distanceM, before.at(child.key.parent().code()).morphM.x) << "frame " << frame;
      }
    }
    before = now;
  }
  EXPECT_GT(appeared, 8);
}

TEST(Chooser, ACameraStandsWhereTheDrawnHeightSays) {
  const auto earth = builtInEarth();
  Chosen chosen(earth);
  Random random(3);
  // In the Andes and the Alps, where coasts and lakes split the patches beside them.
  for (const glm::dvec2& middleDeg : {glm::dvec2(-76.6, -11.8), {7.3, 46.1}, {-72.9, -49.8}}) {
    for (int i = 0; i < 8; ++i) {
      const View view = over(*earth, middleDeg + glm::dvec2(random.inCube(0.3)), 2, {random.between(0, 360), -10});
      EXPECT_NEAR(chosen.settle(view).clearanceM.value_or(0), 2, 0.3)
          << view.at.latitudeDeg << "," << view.at.longitudeDeg;
    }
  }
}

TEST(Chooser, KeepsToItsBudgetByCoarsening) {
  const auto moon = hillyMoon();
  Chosen chosen(moon, 200);
  View view = over(*moon, {10, 10}, 100, {0, -15});
  view.height = 1440;
  for (const double headingDeg : {0, 120, 240}) {
    view.look.headingDeg = headingDeg;
    const GroundChoice& choice = chosen.settle(view);
    EXPECT_GT(choice.coarsening, 1);
    EXPECT_LE(chosen.chooser.cache().size(), 200U);
    EXPECT_GT(expectBalanced(choice), 0);
  }
  EXPECT_FALSE(chosen.chooser.cache().takeEvictions().empty());
}

TEST(Chooser, WithAClockItLoadsWhereTheCameraIsGoing) {
  const auto moon = hillyMoon();
  const glm::dvec2 aheadDeg(15, 0);
  const auto hasLoadedAhead = [&](bool hasClock) {
    Chosen chosen(moon);
    // It flies east at 5° a second and looks back.
    View view{{0, 10, 2000}, {270, -20}, 60, 320, 200};
    for (int frame = 0; frame < 25; ++frame) {
      view.at.longitudeDeg = 10 + frame * 5e-4;
      chosen.step(view, 1, hasClock ? std::optional(frame * 1e-4) : std::nullopt);
    }
    return chosen.chooser.cache().find(PatchKey::under(directionOf(aheadDeg), 7)) != nullptr;
  };
  EXPECT_TRUE(hasLoadedAhead(true));
  EXPECT_FALSE(hasLoadedAhead(false));
}

}  // namespace
}  // namespace farside::test
