#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "core/units.h"
#include "tiles/harness.h"

namespace farside::test {
namespace {

constexpr int kLevels = 5;
constexpr double kHalfSizeM = 512;

/// A flat REPLACE quadtree with empty tiles, external tilesets and uneven depth. A content's origin is its tile's
/// centre, and it has one triangle more than its level, which together give its square.
class RandomQuadtree {
 public:
  RandomQuadtree(FakeWorld& world, std::uint64_t seed, double brokenShare)
      : world_(world), random_(seed), brokenShare_(brokenShare) {
    for (int level = 0; level < kLevels; ++level) world.put(fmt::format("{}.glb", level), glbOf(level + 1));
    world.put("tileset.json", tilesetJson(tile(0, glm::dvec3(0))));
  }

 private:
  bool chance(double share) { return random_.between(0, 1) < share; }

  std::string tile(int level, const glm::dvec3& offsetM) {
    const double halfM = std::ldexp(kHalfSizeM, -level);
    const std::string box = boxField({0, 0, 0}, {halfM, halfM, 0});
    const std::string placed = box + "," + transformField(translation(offsetM));
    std::vector<std::string> children;
    if (level + 1 < kLevels && (level < 2 || chance(0.85))) {
      for (const glm::dvec3& corner : {glm::dvec3(-1, -1, 0), {1, -1, 0}, {-1, 1, 0}, {1, 1, 0}}) {
        children.push_back(tile(level + 1, corner * halfM / 2.0));
      }
    }
    std::string uri = fmt::format("{}.glb", level);
    if (level > 0 && chance(brokenShare_)) uri = "absent.glb";
    if (level > 0 && !children.empty() && chance(0.15)) uri.clear();
    const double errorM = halfM / 16 * random_.between(0.5, 2.5);
    if (level == 0 || !chance(0.15)) return tileJson(uri, errorM, children, placed);
    const std::string name = fmt::format("{}.json", ++externals_);
    world_.put(name, tilesetJson(tileJson(uri, errorM, children, box)));
    return tileJson(name, errorM, {}, placed);
  }

  FakeWorld& world_;
  Random random_;
  double brokenShare_;
  int externals_ = 0;
};

/// Wanders and turns, and now and then jumps.
class Flight {
 public:
  explicit Flight(std::uint64_t seed) : random_(seed) { jump(); }

  TileView next() {
    if (random_.below(40) == 0) jump();
    eyeM_ += random_.inCube(20);
    eyeM_.z = std::max(eyeM_.z, 5.0);
    attitude_.headingRad += random_.between(-0.3, 0.3);
    TileView view = viewFrom(eyeM_);
    view.bodyFromCamera = affine(enuFromCamera(attitude_), eyeM_);
    return view;
  }

 private:
  void jump() {
    eyeM_ = random_.inCube(kHalfSizeM);
    eyeM_.z = std::exp(random_.between(2, 8));
    attitude_ = {random_.between(0, 2 * kPi), random_.between(-kPi / 2, -0.2), 0};
  }

  Random random_;
  glm::dvec3 eyeM_{0};
  Attitude attitude_;
};

/// Counts the points in view that were checked: exactly one content must cover each, at any dither value.
int expectCoveredOnce(const Stage& stage, const TileSelection& selection, const TileView& view, Random& random) {
  const std::vector<int> triangles = stage.drawn();
  const std::vector<glm::dvec3> centresM = stage.origins();
  int checked = 0;
  for (int sample = 0; sample < 30; ++sample) {
    const glm::dvec3 ray =
        glm::dmat3(view.bodyFromCamera) * glm::dvec3(random.between(-1, 1), random.between(-1, 1), 1);
    const glm::dvec3 eyeM = view.bodyFromCamera[3];
    const glm::dvec3 groundM = eyeM - ray * (eyeM.z / ray.z);
    const auto within = [&](const glm::dvec3& centreM, double halfM) {
      return std::abs(groundM.x - centreM.x) < halfM && std::abs(groundM.y - centreM.y) < halfM;
    };
    if (ray.z >= 0 || !within(glm::dvec3(0), kHalfSizeM)) continue;
    const double dither = random.between(0, 1);
    int covers = 0;
    for (std::size_t index = 0; index < triangles.size(); ++index) {
      const SelectedContent& content = selection.contents[index];
      const bool shown = dither >= content.ditherFrom && dither < content.ditherTo;
      if (shown && within(centresM[index], std::ldexp(kHalfSizeM, 1 - triangles[index]))) ++covers;
    }
    EXPECT_EQ(covers, 1);
    ++checked;
  }
  return checked;
}

TEST(Flight, NeverShowsAHoleOrAnOverlapAndKeepsItsBudget) {
  int checked = 0;
  std::size_t evictions = 0;
  for (std::uint64_t seed = 0; seed < 24 && !HasFailure(); ++seed) {
    FakeWorld world(seed);
    const RandomQuadtree tree(world, seed, seed % 3 == 0 ? 0.03 : 0);
    Stage stage(world);
    TileView view = viewFrom({0, 0, 1e5});
    view.timeS = 0;
    stage.settle(view);
    if (seed % 4 == 1) stage.budget.triangles = 40 + 10 * seed;
    if (seed % 4 == 2) stage.budget.bytes = stage.heldBytes() * (10 + 3 * seed);

    Flight flight(seed);
    Random random(seed + 100);
    for (int frame = 0; frame < 200 && !HasFailure(); ++frame) {
      SCOPED_TRACE(fmt::format("seed {}, frame {}", seed, frame));
      view = flight.next();
      view.timeS = 10 + frame / 30.0;
      checked += expectCoveredOnce(stage, stage.step(view), view, random);
      world.run(random.below(60));
    }
    checked += expectCoveredOnce(stage, stage.settle(view), view, random);
    evictions += stage.evictions;
  }
  EXPECT_GT(checked, 20'000);
  EXPECT_GT(evictions, 500U);
}

TEST(Flight, ACompleteFrameDependsOnNeitherHistoryNorOrder) {
  int coarsened = 0;
  for (std::uint64_t seed = 0; seed < 8 && !HasFailure(); ++seed) {
    FakeWorld world(seed);
    const RandomQuadtree tree(world, seed, seed % 3 == 0 ? 0.03 : 0);
    Stage flown(world);
    if (seed % 2 == 1) flown.budget.triangles = 30 * seed;
    Flight flight(seed);
    Random random(seed);
    for (int stop = 0; stop < 8; ++stop) {
      SCOPED_TRACE(fmt::format("seed {}, stop {}", seed, stop));
      for (int frame = 0; frame < 20; ++frame) {
        TileView passing = flight.next();
        if (stop % 2 == 0) passing.timeS = stop + frame / 30.0;
        flown.step(passing);
        world.run(random.below(60));
      }
      const TileView view = flight.next();
      Stage fresh(world);
      fresh.budget = flown.budget;
      const TileSelection& expected = fresh.settle(view);
      EXPECT_EQ(flown.settle(view).coarsening, expected.coarsening);
      EXPECT_EQ(flown.drawn(), fresh.drawn());
      EXPECT_EQ(flown.origins(), fresh.origins());
      EXPECT_EQ(flown.streamer.missing(), fresh.streamer.missing());
      expectCoveredOnce(fresh, expected, view, random);
      coarsened += expected.coarsening > 1 ? 1 : 0;
    }
  }
  EXPECT_GT(coarsened, 3);
}

}  // namespace
}  // namespace farside::test
