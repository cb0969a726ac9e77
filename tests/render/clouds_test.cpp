#include <algorithm>
#include <cmath>

#include "farside/options.h"
#include "render/outdoors.h"
#include "render/shapes.h"
#include "scene/camera.h"

namespace farside::test {
namespace {

class Clouds : public Outdoors {
 protected:
  static FrameDescription under(const Options& options, const View& view, const TileSelection& tiles = {}) {
    FrameDescription frame = describe(view, tiles, {96, 64});
    frame.heavens->weather = weatherOf(frame.heavens->bodies[0], options, false);
    return frame;
  }

  /// Over the Pacific, whose plain sphere is a dull grey.
  static View above(double longitudeDeg, double heightM = 24e3) {
    return {{5, longitudeDeg, heightM}, {0, -90}, 50, 1, 1, 0, Bearing{90, 80}};
  }

  static double shareDiffering(const Shot& shot, const Shot& clear, float by) {
    double count = 0;
    for (std::size_t i = 0; i < shot.colors.size(); ++i) count += shot.colors[i].r > by * clear.colors[i].r;
    return count / static_cast<double>(shot.colors.size());
  }
};

TEST_F(Clouds, CoverTheShareOfTheGroundThatIsAskedFor) {
  for (const double coverage : {0.2, 0.5, 0.8, 1.0}) {
    double share = 0;
    for (const double longitudeDeg : {-170, -160, -150, -140, -130, -120}) {
      const View view = above(longitudeDeg);
      // What gets through of a lamp that is as wide as the floor.
      const auto through = [&](double cover) {
        double sum = 0;
        for (const float lamp : {0.0F, 10.0F}) {
          const PlacedModel floor = place(modelOf(backdrop(23'900), {.emissive = glm::vec3(lamp)}));
          const Shot shot =
              shoot(under({.cloudCoverage = cover}, view, {{{floor.content, 0, bodyFromCamera(view, {})}}}));
          for (const glm::vec3& color : shot.colors) sum += lamp > 0 ? color.r : -color.r;
        }
        return sum;
      };
      share += (1 - through(coverage) / through(0)) / 6;
    }
    EXPECT_NEAR(share, coverage, 0.1);
  }
}

TEST_F(Clouds, ShadeThatShareOfTheGround) {
  double share = 0;
  for (const double longitudeDeg : {-170, -160, -150, -140, -130, -120}) {
    View view = above(longitudeDeg, 1200);
    view.verticalFovDeg = 150;
    const Primitive wide = sheet(1, 1, [](int x, int y) { return glm::vec3(4e4 * x - 2e4, 4e4 * y - 2e4, 1100); });
    const TileSelection floor{{{place(modelOf(wide, {})).content, 0, bodyFromCamera(view, {})}}};
    share += shareDiffering(shoot(under({.cloudCoverage = 0}, view, floor)),
                            shoot(under({.cloudCoverage = 0.5}, view, floor)), 1.6F) /
             6;
  }
  EXPECT_NEAR(share, 0.5, 0.17);
}

TEST_F(Clouds, AnOvercastSkyIsGreyAndHidesTheSun) {
  const Shot shot = shoot(under({.cloudPreset = "overcast"}, {{5, -150, 10}, {90, 50}, 60, 1, 1, 0, Bearing{90, 50}}));
  for (const glm::vec3& color : shot.colors) {
    // Overcast noons are measured at a few thousand to some twenty thousand cd/m².
    ASSERT_NEAR(std::log10(color.g * wgsl::WHITE_RADIANCE), 3.9, 0.55);
    ASSERT_NEAR(color.b / color.r, 1, 0.3);
  }
}

TEST_F(Clouds, FromInsideOneNothingElseShows) {
  const View view{{5, -150, 1100}, {90, 0}, 20, 1, 1, 0, Bearing{90, 50}};
  const auto before = [&](float grey) {
    const PlacedModel card = place(modelOf(backdrop(600), unlit(glm::vec3(grey))));
    return shoot(under({.cloudPreset = "overcast"}, view, {{{card.content, 0, bodyFromCamera(view, {})}}}))
        .color(48, 32)
        .g;
  };
  EXPECT_GT(before(0), 0.3);
  EXPECT_NEAR(before(1) / before(0), 1, 0.02);
}

TEST_F(Clouds, GoWithTheWind) {
  const auto after = [&](double timeS, double eastM) {
    View view = above(-150 + eastM / 111'320);
    view.at.latitudeDeg = 0;
    view.utcS = timeS;
    return shoot(under({.cloudCoverage = 0.4, .windMPerS = 100}, view));
  };
  const Shot first = after(0, 0);
  EXPECT_GT(shareDiffering(after(30, 0), first, 1.3F), 0.1);
  EXPECT_LT(shareDiffering(after(30, 3000), first, 1.3F), 0.05);
}

TEST_F(Clouds, ACompleteFrameHasNoHistoryAndTheViewersSettles) {
  const FrameDescription frame = under({.cloudCoverage = 0.5}, {{5, -150, 10}, {0, 25}, 60, 1, 1, 0, Bearing{90, 50}});
  const Shot first = shoot(frame);
  const auto flicker = [&](const Shot& a, const Shot& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.colors.size(); ++i) sum += std::abs(a.colors[i].g - b.colors[i].g);
    return sum;
  };
  const DrawSettings live{.heavens = {.usesHistory = true}};
  for (int i = 0; i < 8; ++i) shoot(frame, live);
  const Shot settled = shoot(frame, live);
  const Shot next = shoot(frame, live);
  EXPECT_LT(flicker(next, settled), 0.5 * flicker(shoot(frame, {.exposure = {.sample = 1}}), first));
  EXPECT_TRUE(sameBytes(shoot(frame), first));
}

TEST_F(Clouds, TheAuroraIsGreenAndStandsOnlyOnItsOval) {
  const auto glow = [&](double latitudeDeg) {
    const View view{{latitudeDeg, -73, 10}, {0, 90}, 150, 1, 1, 0, Bearing{0, -60}};
    const Shot lit = shoot(under({.cloudCoverage = 0, .aurora = 1}, view));
    const Shot dark = shoot(under({.cloudCoverage = 0}, view));
    glm::vec3 sum(0);
    for (std::size_t i = 0; i < lit.colors.size(); ++i) sum += lit.colors[i] - dark.colors[i];
    return sum * wgsl::WHITE_RADIANCE / static_cast<float>(lit.colors.size());
  };
  const glm::vec3 under = glow(58);
  EXPECT_GT(under.g, 1e-3);
  EXPECT_GT(under.g, 2 * std::max(under.r, under.b));
  EXPECT_NEAR(glow(10).g, 0, 1e-6);
}

}  // namespace
}  // namespace farside::test
