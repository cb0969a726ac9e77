#include <gtest/gtest.h>

#include <algorithm>

#include "camera/chart.h"
#include "core/units.h"

namespace farside::test {
namespace {

constexpr glm::dvec2 kMiddlePx{79.5, 59.5};

TEST(Sensor, BlurCirclesAreThoseOfAThinLens) {
  Chart chart;
  chart.addSquare({0, 0, 2}, 0.03);
  View view = kOverChart;
  view.verticalFovDeg = 20;
  const double sharpPx2 = Spot(chart.open().render(view), kMiddlePx, 50).variancePx2.x;
  for (const auto& [number, focusM] : {std::pair("0.7", "1"), {"0.35", "100"}, {"0.5", "0.7"}}) {
    const Frame frame = chart.open({{"camera.f_number", number}, {"camera.focus", focusM}}).render(view);
    const double focalM = 0.012 / std::tan(radiansFromDegrees(10));
    const double diameterM = focalM / std::stod(number) * focalM * std::abs(1 / std::stod(focusM) - 1 / 2.0);
    // A disc's variance is a sixteenth of its diameter squared.
    const double foundPx = 4 * std::sqrt(Spot(frame, kMiddlePx, 50).variancePx2.x - sharpPx2);
    EXPECT_NEAR(foundPx / (diameterM / 0.024 * 120), 1, 0.05) << "f/" << number;
  }
}

TEST(Sensor, GlareSpreadsLightAndKeepsItsSum) {
  Chart chart;
  chart.addSquare({0, 0, 10}, 0.3);
  View view = kOverChart;
  view.width = view.height = 256;
  const Frame plain = chart.open().render(view);
  const Frame glaring = chart.open({{"camera.glare", "0.4"}}).render(view);
  EXPECT_NEAR(Spot(glaring, glm::dvec2(127.5), 200).sum / Spot(plain, glm::dvec2(127.5), 200).sum, 1, 0.01);
  EXPECT_LT(Spot(glaring, glm::dvec2(127.5), 16).sum, 0.9 * Spot(plain, glm::dvec2(127.5), 16).sum);
}

TEST(Sensor, TheShutterSmearsOverItsShareOfTheMotion) {
  Chart chart;
  chart.addSquare({0, 0, 10}, 0.3);
  View view = kOverChart;
  view.height = 400;
  View before = view;
  before.look.pitchDeg += 2;
  const glm::dvec2 middlePx(79.5, 199.5);
  const Spot sharp(chart.open().render(view), middlePx, 70);
  const Spot smeared(chart.open({{"camera.shutter", "180"}}).render(view, {}, {before}), middlePx, 70);
  const double lengthPx = 0.5 * lensOf(view).focalPx * std::tan(radiansFromDegrees(2));
  EXPECT_NEAR(std::sqrt(12 * (smeared.variancePx2.y - sharp.variancePx2.y)) / lengthPx, 1, 0.08);
  EXPECT_NEAR(smeared.variancePx2.x / sharp.variancePx2.x, 1, 0.02);
}

TEST(Sensor, ManualExposureAndNoiseFollowTheirNumbers) {
  Chart chart;
  chart.addSquare({0, 0, 10}, 20);
  const Frame frame = chart.open({{"camera.mode", "manual"}, {"camera.ev", "15"}, {"camera.noise", "3200"}})
                          .render(kOverChart, {.radiance = true});
  glm::dvec2 sums{0};
  for (std::size_t i = 0; i < frame.radiance.size() / 3; ++i)
    sums += glm::dvec2(1, lightAt(frame, i)) * lightAt(frame, i) / (160.0 * 120);
  EXPECT_NEAR(sums.x, frame.radiance[1] / (1.2 * 32768), 0.002);
  // Poisson's variance is the mean, and white is 1,250 electrons at that speed.
  EXPECT_NEAR((sums.y - sums.x * sums.x) * 1250 / sums.x, 1, 0.1);
}

TEST(Sensor, EachKindOfSmoothingIsNearerToTheTruthThanNone) {
  Chart chart;
  Random random(1);
  for (int i = 0; i < 14; ++i) {
    const glm::dvec3 centreM = random.inCube(3) * glm::dvec3(1, 1, 0) + glm::dvec3(0, 0, 10);
    const glm::dvec3 along = glm::normalize(random.inCube(1) * glm::dvec3(1, 1, 0));
    const glm::dvec3 across(-0.3 * along.y, 0.3 * along.x, 0);
    chart.addQuad(
        {centreM - along - across, centreM + along - across, centreM + along + across, centreM - along + across});
  }
  const Frame truth = chart.open({{"render.antialiasing", "accumulated"}, {"render.samples", "64"}}).render(kOverChart);
  const auto errorOf = [&](const char* mode, const char* upscale = "1") {
    const Frame frame = chart.open({{"render.antialiasing", mode}, {"render.upscale", upscale}}).render(kOverChart);
    double sum = 0;
    for (std::size_t i = 0; i < frame.picture.size() / 4; ++i)
      sum += std::pow(lightAt(frame, i) - lightAt(truth, i), 2);
    RecordProperty(std::string(mode) + upscale, std::to_string(sum));
    return sum;
  };
  const double rough = errorOf("off");
  for (const char* mode : {"fxaa", "smaa", "temporal", "supersampled", "accumulated"})
    EXPECT_LT(errorOf(mode), 0.7 * rough) << mode;
  // Samples over time hold detail that one small frame does not.
  for (const char* upscale : {"1.5", "3"})
    EXPECT_LT(errorOf("temporal", upscale), 0.5 * errorOf("off", upscale)) << upscale;
}

TEST(Sensor, TemporalUpscalingKeepsATexturesDetail) {
  // Stripes of two of the picture's pixels, which a frame a third as wide would filter nearly flat.
  Image stripes{16, 16, Bytes(std::size_t{4} * 16 * 16, 255)};
  for (std::size_t i = 0; i < stripes.rgba.size(); ++i) stripes.rgba[i] = i % 4 == 3 || i / 8 % 2 == 0 ? 255 : 0;
  Chart chart;
  chart.addSquare({0, 0, 10}, 20);
  chart.paint(stripes);
  const auto contrastAt = [&](const char* upscale) {
    const Frame frame =
        chart.open({{"render.antialiasing", "temporal"}, {"render.upscale", upscale}}).render(kOverChart);
    glm::dvec2 sums{0};
    for (std::size_t i = 0; i < frame.picture.size() / 4; ++i)
      sums += glm::dvec2(1, lightAt(frame, i)) * lightAt(frame, i) / (160.0 * 120);
    return std::sqrt(sums.y - sums.x * sums.x) / sums.x;
  };
  const double whole = contrastAt("1");
  EXPECT_GT(whole, 0.5);
  EXPECT_GT(contrastAt("3"), 0.6 * whole);
}

TEST(Sensor, AFrameAfterTheOriginHasMovedIsTheSame) {
  Chart chart;
  chart.addSquare({0.3, 0.1, 10}, 1);
  Renderer renderer = chart.open({{"render.antialiasing", "temporal"}, {"camera.glare", "0.1"}});
  const Frame first = renderer.render(kOverChart);
  renderer.render({{0.2, 0.3, 5000}, {0, -90}, 40, 160, 120});
  EXPECT_TRUE(renderer.render(kOverChart).picture == first.picture);
}

TEST(Sensor, EnhancedShowsStarsBesideASunlitWorldAndLeavesRadianceAlone) {
  const auto draw = [](const char* mode) {
    farside::Setup setup;
    setup.options.exposureMode = mode;
    setup.options.renderSamples = 1;
    return Renderer(setup).render({{0, 0, 2e7}, {0, -90}, 30, 240, 240, 0, Bearing{0, 80}, "moon"},
                                  {.radiance = true, .depth = true});
  };
  const auto starsIn = [](const Frame& frame) {
    int count = 0;
    for (std::size_t i = 0; i < std::size_t{240} * 50; ++i) count += lightAt(frame, i) > 0.02 ? 1 : 0;
    return count;
  };
  const Frame enhanced = draw("enhanced");
  const Frame automatic = draw("automatic");
  EXPECT_GT(starsIn(enhanced), 3);
  EXPECT_EQ(starsIn(automatic), 0);
  EXPECT_TRUE(enhanced.radiance == automatic.radiance);
  for (const Frame* frame : {&enhanced, &automatic}) EXPECT_NEAR(lightAt(*frame, 120 * 240 + 120), 0.4, 0.3);
}

}  // namespace
}  // namespace farside::test
