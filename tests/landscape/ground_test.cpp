#include <gtest/gtest.h>

#include <algorithm>

#include "farside/renderer.h"
#include "terrain/grounds.h"

// The ground as the library draws it. Nothing here depends on how the sky or a material looks.
namespace farside::test {
namespace {

constexpr Outputs kData{.picture = false, .radiance = true, .depth = true};
constexpr const char* kLola = "data/moon/lola.tif";

/// Random heights all over Mimas, so that each level differs from the last by much of a cell, and a crack is wide.
std::string writeCrags(const TempFolder& folder) {
  Random random(1);
  std::string grid = "ncols 720\nnrows 360\nxllcorner -180\nyllcorner -90\ncellsize 0.5\n";
  for (int i = 1; i <= 720 * 360; ++i) grid += std::to_string(random.below(8000)) + (i % 720 == 0 ? "\n" : " ");
  folder.write(
      "crags.prj",
      R"(GEOGCS["Mimas",DATUM["Mimas",SPHEROID["Mimas",198200,0]],PRIMEM["0",0],UNIT["degree",0.0174532925199433]])");
  return folder.write("crags.asc", grid).string();
}

/// Never closed, since the driver may be unloaded before static objects are destroyed.
Renderer& open(bool drawsGround) {
  static const TempFolder folder;
  static const std::string crags = writeCrags(folder);
  Setup setup{.sources = {{crags}}, .body = "mimas"};
  setup.options.groundDraw = drawsGround;
  setup.options.cloudCoverage = 0;
  setup.options.rasterPath = "compute";
  if (std::filesystem::exists(sharedFile(kLola))) setup.sources.push_back({sharedFile(kLola).string()});
  return *new Renderer(setup);
}

Renderer& withGround() {
  static Renderer& renderer = open(true);
  return renderer;
}

double meanGreen(const Frame& frame) {
  double sum = 0;
  for (std::size_t i = 1; i < frame.radiance.size(); i += 3) sum += frame.radiance[i];
  return sum / static_cast<double>(frame.depthM.size());
}

TEST(Landscape, HasNoCrackAtTheCubesEdgesThePolesOrTheAntimeridian) {
  for (const glm::dvec2& placeDeg : kAwkwardPlacesDeg) {
    for (const auto& [body, heightM, pitchDeg] :
         {std::tuple("mimas", 11e4, -86.0), {"mimas", 5e4, -76.0}, {"earth", 1e4, -50.0}}) {
      const View view{{placeDeg.y, placeDeg.x, heightM}, {20, pitchDeg}, 50, 160, 160, 0, Bearing{90, 40}, body};
      const Frame frame = withGround().render(view, kData);
      EXPECT_GT(frame.ground.patches, 1U);
      // The ground fills the picture, and through a crack there is sky or its far side.
      EXPECT_EQ(std::ranges::count_if(frame.depthM, [&](float depthM) { return depthM > 3 * view.at.heightM; }), 0)
          << body << " " << placeDeg.x << "," << placeDeg.y << "," << heightM;
    }
  }
}

TEST(Landscape, IsAtItsDrawnHeightUnderAStandingCamera) {
  for (const char* body : {"earth", "moon", "phobos"}) {
    for (const glm::dvec2& placeDeg : {glm::dvec2(86.8, 27.9), kAwkwardPlacesDeg[0], {-179.9999, -89.9}}) {
      View view{{placeDeg.y, placeDeg.x}, {0, -90}, 60, 1, 1, 0, {}, body};
      view.at.heightM = withGround().surfaceHeightM(view) + 2;
      view = viewTowards(view, -directionOf(placeDeg), datumOf(bodyNamed(body)));
      EXPECT_NEAR(withGround().render(view, kData).depthM[0], 2, 0.1) << body << " " << placeDeg.x;
    }
  }
}

TEST(Landscape, AFullyMorphedChildIsItsParent) {
  Chosen chosen(builtInEarth());
  // Over the Himalaya, through a long lens.
  const auto from = [](double heightM) { return View{{28, 86.9, heightM}, {0, -90}, 3, 96, 96, 0, Bearing{90, 25}}; };
  for (const std::uint32_t level : {4, 6}) {
    const auto isFiner = [&](const ChosenPatch& patch) { return patch.key.level > level; };
    const double splitM = bisect(
        1e5, 1e7, [&](double heightM) { return std::ranges::any_of(chosen.settle(from(heightM)).patches, isFiner); });
    const Frame parent = withGround().render(from(splitM + 0.1), kData);
    const Frame child = withGround().render(from(splitM - 0.1), kData);
    ASSERT_NE(parent.ground.patches, 0U);
    for (std::size_t i = 0; i < parent.depthM.size(); ++i) {
      ASSERT_NEAR(child.depthM[i], parent.depthM[i], 0.2 + 1e-6 * splitM) << level;
      ASSERT_NEAR(child.radiance[3 * i + 1] / parent.radiance[3 * i + 1], 1, 0.01) << level << ", pixel " << i;
    }
  }
}

TEST(Landscape, AnAirlessBodyKeepsItsBrightnessAsItsSphereBecomesGround) {
  Renderer& sphere = open(false);
  for (const char* body : {"moon", "mercury", "europa", "phobos", "eros"}) {
    View view{{15, 40, 60 * datumOf(bodyNamed(body)).ellipsoid.radiiM.x}, {0, -90}, 60, 64, 64, 0, {}, body};
    const auto hasGround = [&](double heightM) {
      // One pixel of the same lens.
      const View pixel{
          {15, 40, heightM}, view.look, 2 * std::atan(0.5 / lensOf(view).focalPx) * 180 / kPi, 1, 1, 0, {}, body};
      return withGround().render(pixel, kData).ground.patches > 0;
    };
    view.at.heightM /= 30;
    ASSERT_FALSE(hasGround(view.at.heightM)) << body;
    while (view.at.heightM > 100 && !hasGround(view.at.heightM)) view.at.heightM *= 0.7;
    for (const double sunDeg : {70, 25}) {
      view.sun = Bearing{100, sunDeg};
      const Frame ground = withGround().render(view, kData);
      ASSERT_GT(ground.ground.patches, 0U) << body;
      const double ratio = meanGreen(ground) / meanGreen(sphere.render(view, kData));
      RecordProperty(body + std::to_string(std::lround(sunDeg)), std::to_string(ratio));
      EXPECT_NEAR(ratio, 1, 0.015) << body << " from " << view.at.heightM << " m, Sun at " << sunDeg;
    }
  }
}

TEST(Landscape, ACoastSeenFrom2KmDoesNotCrawl) {
  // A pixel is 0.25 m, which is half of a float's step at the Earth's radius.
  constexpr int kSide = 96;
  constexpr double kPixelM = 0.25;
  const auto earth = builtInEarth();
  const glm::dvec2 shoreDeg = bisect(glm::dvec2(14, -23.5), {15, -23.5}, [&](const glm::dvec2& placeDeg) {
    return sampleAt(*earth, placeDeg).waterDepthM > 0;
  });
  const View view{{shoreDeg.y, shoreDeg.x, drawnM(*earth, shoreDeg) + 2000},
                  {0, -90},
                  degreesFromRadians(2 * std::atan(kSide / 2.0 * kPixelM / 2000)),
                  kSide,
                  kSide,
                  0,
                  Bearing{90, 40}};
  const Frame first = withGround().render(view, kData);
  for (const glm::ivec2 shift : {glm::ivec2(1, 0), {3, 5}, {11, 7}, {22, 13}}) {
    const glm::dmat4 moved = bodyFromCamera(view, {}) * translation(glm::dvec3(shift, 0) * kPixelM);
    const Frame next = withGround().render(withPose(view, moved, {}), kData);
    const auto mismatch = [&](glm::ivec2 by) {
      double sum = 0;
      for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x) {
          sum += std::abs(next.radiance[3 * (y * kSide + x)] - first.radiance[3 * ((y + by.y) * kSide + x + by.x)]);
        }
      }
      return sum;
    };
    // The picture has moved with the ground, to a small part of a pixel.
    EXPECT_LT(mismatch(shift), 0.15 * mismatch(shift + glm::ivec2(1, 0))) << shift.x;
  }
}

}  // namespace
}  // namespace farside::test
