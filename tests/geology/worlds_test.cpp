#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "farside/renderer.h"
#include "terrain/grounds.h"

// Invented ground as the library draws it.
namespace farside::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Outputs kData{.picture = false, .radiance = true, .depth = true};

Setup quietSetup() {
  Setup setup;
  setup.options.cloudCoverage = 0;
  setup.options.rasterPath = "compute";
  setup.options.shadows = setup.options.occlusion = false;
  return setup;
}

/// Never closed, since the driver may be unloaded before static objects are destroyed.
Renderer& shared() {
  static auto* const renderer = new Renderer(quietSetup());
  return *renderer;
}

Renderer without(bool Options::* option) {
  Setup setup = quietSetup();
  setup.options.*option = false;
  return Renderer(setup);
}

View over(const char* body, const Location& at, double pitchDeg) {
  View view{at, {0, pitchDeg}, 40, 96, 96, 0, Bearing{100, 40}, body};
  view.at.heightM += shared().surfaceHeightM(view);
  return view;
}

TEST(Worlds, AnAddressGivesTheSameBytesWhateverWasVisitedBefore) {
  const View view = over("g:3-0.7", {12, 34, 3000}, -30);
  for (const char* other : {"g:w-0.2", "g:3-0.1", "moon"})
    shared().render({{0, 0, 1e8}, {0, -90}, 40, 16, 16, 0, {}, other}, kData);
  const Frame later = shared().render(view, kData);
  const Frame first = Renderer(quietSetup()).render(view, kData);
  EXPECT_GT(first.ground.patches, 10U);
  EXPECT_TRUE(first.radiance == later.radiance && first.depthM == later.depthM);
  EXPECT_THAT(first.invented, ElementsAre("g:3-0.7: the whole body"));
}

TEST(Worlds, TheBakeIsAsBrightAsTheGround) {
  Renderer sphere = without(&Options::groundDraw);
  for (const char* body : {"g:w-0.2", "g:3-0.2", "g:3-0.1.4", "g:3-0.6.3"}) {
    // From close enough that the ground's own colours have taken over from the bake's.
    const double radiusM = datumOf(bodyNamed(body)).ellipsoid.radiiM.x;
    const View view{{17, 129, 0.15 * radiusM}, {0, -90}, 50, 192, 192, 0, Bearing{100, 50}, body};
    const auto sumOf = [](const Frame& frame) {
      return std::reduce(frame.radiance.begin(), frame.radiance.end(), 0.0);
    };
    const Frame ground = shared().render(view, kData);
    ASSERT_GT(ground.ground.patches, 0U) << body;
    const double ratio = sumOf(ground) / sumOf(sphere.render(view, kData));
    RecordProperty(body, std::to_string(ratio));
    EXPECT_NEAR(ratio, 1, 0.03) << body;
  }
}

TEST(Worlds, RocksSitOnTheGroundAndStayOutOfWater) {
  Renderer bare = without(&Options::groundRocks);
  // Steeply down, a rock's depth is its height above the ground that it hides.
  View view = over("mars", {-5, 137, 8}, -90);
  view.width = view.height = 256;
  const Frame rocky = shared().render(view, kData);
  const Frame ground = bare.render(view, kData);
  std::vector<float> heightsM;
  float tallestAtEdgeM = 0;
  const auto heightAt = [&](std::size_t i) { return ground.depthM[i] - rocky.depthM[i]; };
  for (std::size_t i = 1; i < rocky.depthM.size(); ++i) {
    ASSERT_GE(heightAt(i), 0);
    if (heightAt(i) > 0) heightsM.push_back(heightAt(i));
    if (heightAt(i - 1) == 0) tallestAtEdgeM = std::max(tallestAtEdgeM, heightAt(i));
  }
  ASSERT_GT(heightsM.size(), 100U);
  EXPECT_LT(heightsM.size(), rocky.depthM.size() / 4);
  // One that floated would be as tall at its edge as in its middle, and nowhere low.
  EXPECT_LT(tallestAtEdgeM, std::ranges::max(heightsM));
  EXPECT_LT(std::ranges::min(heightsM), 0.005);
  EXPECT_THAT(rocky.invented, ElementsAre(HasSubstr("mars: all heights"), "mars: rocks"));
  EXPECT_THAT(ground.invented, ElementsAre(HasSubstr("mars: all heights")));

  // Just off a shore, where the water is shallow enough for the finest patches.
  const auto isSea = [](const glm::dvec2& placeDeg) {
    return shared().surfaceHeightM({.at = {placeDeg.y, placeDeg.x}, .body = "g:w-0.2"}) == 0;
  };
  ASSERT_TRUE(isSea({99, 31}) && !isSea({129, 17}));
  const glm::dvec2 shoreDeg = bisect(glm::dvec2(99, 31), {129, 17}, isSea) + glm::dvec2(-1e-3, 5e-4);
  const View wet = over("g:w-0.2", {shoreDeg.y, shoreDeg.x, 8}, -90);
  EXPECT_TRUE(shared().render(wet, kData).depthM == bare.render(wet, kData).depthM);
}

TEST(Worlds, NothingIsInventedWhenThatIsTurnedOff) {
  farside::Setup setup = quietSetup();
  setup.options.groundInvent = "false";
  const Frame frame = Renderer(setup).render({{-43.3, -11.2, 100}, {0, -90}, 40, 9, 9, 0, {}, "moon"}, kData);
  EXPECT_NEAR(frame.depthM[40], 100, 0.1);
  EXPECT_THAT(frame.invented, testing::IsEmpty());
}

}  // namespace
}  // namespace farside::test
