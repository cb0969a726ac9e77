#include <algorithm>
#include <cmath>

#include "core/units.h"
#include "cosmos/photometry.h"
#include "farside/options.h"
#include "render/outdoors.h"
#include "render/path_tracer.h"
#include "render/shapes.h"
#include "scene/camera.h"
#include "support/device.h"

namespace farside::test {
namespace {

class Sky : public Outdoors {
 protected:
  /// In cd/m², of the middle of the picture.
  static glm::dvec3 radianceOf(const FrameDescription& frame) {
    const Shot shot = shoot(frame);
    return glm::dvec3(shot.colors[shot.colors.size() / 2]) * double{wgsl::WHITE_RADIANCE};
  }

  /// Looks are from the Sun's side. Returns the worst error in any channel, as a share of the brightest there.
  static double worstError(const char* body, double heightM, double sunDeg, const std::vector<Look>& looks, int paths) {
    // The tracer has no diffraction.
    Air air = *airOf(bodyNamed(body));
    air.aureole = air.nightglow = glm::dvec3(0);
    const PathTracer tracer(air, datumOf(bodyNamed(body)).ellipsoid.radiiM.x);
    double worst = 0;
    for (const Look& look : looks) {
      const View view{{0, 0, heightM}, {90 + look.headingDeg, look.pitchDeg}, 0.1, 1, 1, 0, Bearing{90, sunDeg}, body};
      FrameDescription frame = describe(view, {}, {1, 1});
      frame.heavens->weather.air = air;
      frame.heavens->bodies[0].shineLux = glm::dvec3(0);
      const glm::dvec3 traced =
          sunlightLux(glm::length(frame.heavens->bodies[0].toSunM)) *
          tracer.radiance(heightM, enuDirection(radiansFromDegrees(look.headingDeg), radiansFromDegrees(look.pitchDeg)),
                          enuDirection(0, radiansFromDegrees(sunDeg)), paths);
      const glm::dvec3 drawn = radianceOf(frame);
      const glm::dvec3 errors = glm::abs(drawn - traced) / std::max({traced.r, traced.g, traced.b});
      worst = std::max({worst, errors.r, errors.g, errors.b, std::abs(drawn.g / traced.g - 1)});
    }
    RecordProperty(body + std::to_string(std::lround(sunDeg)), std::to_string(worst));
    return worst;
  }

  const std::vector<Look> allRound_{{0, 89}, {0, 30}, {90, 40}, {180, 30}, {20, 4}, {180, 4}};
};

TEST_F(Sky, IsWithin5PercentOfAPathTracerAtNoon) { EXPECT_LT(worstError("earth", 10, 65, allRound_, 3000), 0.05); }

TEST_F(Sky, IsWithin15PercentOfItAtSunset) { EXPECT_LT(worstError("earth", 10, 0.5, allRound_, 6000), 0.15); }

TEST_F(Sky, IsWithin15PercentOfItInTwilight) { EXPECT_LT(worstError("earth", 10, -5, allRound_, 16000), 0.15); }

TEST_F(Sky, IsWithin15PercentOfItAtTheLimbFromOrbit) {
  std::vector<Look> looks;
  for (const double tangentM : {3e3, 15e3, 40e3}) {
    const double dipDeg = degreesFromRadians(std::acos((kWgs84.radiiM.x + tangentM) / (kWgs84.radiiM.x + 4e5)));
    // Along the equator, where the ellipsoid is the tracer's sphere.
    looks.insert(looks.end(), {{0, -dipDeg}, {180, -dipDeg}});
  }
  EXPECT_LT(worstError("earth", 4e5, 50, looks, 2000), 0.15);
  EXPECT_LT(worstError("earth", 4e5, -16, {looks[0], looks[2], looks[4]}, 2000), 0.15);
}

TEST_F(Sky, IsWithin15PercentOfItInTheDustOfMars) { EXPECT_LT(worstError("mars", 10, 65, allRound_, 3000), 0.15); }

TEST_F(Sky, OnMarsIsRedByDayAndBlueRoundTheSettingSun) {
  const glm::dvec3 day = radianceOf(describe({{0, 0, 10}, {270, 30}, 1, 1, 1, 0, Bearing{90, 60}, "mars"}, {}, {1, 1}));
  const glm::dvec3 dusk = radianceOf(describe({{0, 0, 10}, {90, 7}, 1, 1, 1, 0, Bearing{90, 3}, "mars"}, {}, {1, 1}));
  EXPECT_GT(day.r, 1.3 * day.b);
  EXPECT_GT(dusk.b, 1.2 * dusk.r);
}

TEST_F(Sky, ByAFullMoonIsTheDaysSkyMadeDimmer) {
  const View view{{0, 0, 10}, {270, 30}, 0.1, 1, 1, 0, Bearing{90, 50}};
  FrameDescription day = describe(view, {}, {1, 1});
  day.heavens->weather.air = *airOf(kEarth);
  day.heavens->weather.air->nightglow = glm::dvec3(0);
  FrameDescription night = day;
  SeenBody& earth = night.heavens->bodies[0];
  earth.toShine = glm::normalize(earth.toSunM);
  earth.shineLux = glm::dvec3(sunlightLux(glm::length(earth.toSunM)) / 4e5);
  earth.toSunM *= -1;
  EXPECT_LT(glm::distance(radianceOf(night) * 4e5 / radianceOf(day), glm::dvec3(1)), 0.03);
}

TEST_F(Sky, HazeAndFogLeaveTwoPercentOfAContrastAtTheirVisibility) {
  const View view{{0, 0, 20}, {0, 0.02}, 1, 1, 1, 0, Bearing{90, 50}};
  const auto cardAt3Km = [&](float grey, const Options& options) {
    const PlacedModel card = place(modelOf(backdrop(3000), unlit(glm::vec3(grey))));
    FrameDescription frame = describe(view, {{{card.content, 0, bodyFromCamera(view, {})}}}, {1, 1});
    frame.heavens->weather = weatherOf(frame.heavens->bodies[0], options, false);
    frame.heavens->weather.clouds = {};
    // Even fog, which is too shallow to dim the light on the card.
    frame.heavens->weather.groundM = 30;
    return radianceOf(frame).g;
  };
  const auto contrast = [&](const Options& options) { return cardAt3Km(1, options) - cardAt3Km(0, options); };
  const double clear = contrast({.visibilityKm = 400});
  // The haze also dims the Sun.
  EXPECT_NEAR(contrast({.visibilityKm = 30}) / clear, std::pow(0.02, 0.1) * std::exp(0.037), 0.05);
  EXPECT_NEAR(contrast({.visibilityKm = 400, .fogVisibilityKm = 3, .fogDepthM = 1}) / clear, 0.02, 0.003);
}

TEST_F(Sky, AFarWallMeltsIntoTheSkyBehindIt) {
  const View view{{0, 0, 20}, {60, 1}, 1, 1, 1, 0, Bearing{90, 20}};
  FrameDescription open = describe(view, {}, {1, 1});
  const PlacedModel wall = place(modelOf(backdrop(6e5), unlit(glm::vec3(0))));
  const FrameDescription walled = describe(view, {{{wall.content, 0, bodyFromCamera(view, {})}}}, {1, 1});
  EXPECT_LT(glm::distance(radianceOf(walled) / radianceOf(open), glm::dvec3(1)), 0.03);
}

TEST_F(Sky, TablesAreMadeAgainOnlyWhenTheirInputsChange) {
  FrameRenderer& renderer = sharedRenderer();
  const auto makesTables = [&](const View& view) {
    bool makes = false;
    sharedGraph().reset();
    renderer.declare(sharedGraph(), describe(view), {});
    sharedGraph().time(gpu::Timing::EachPass,
                       [&](auto times) { makes = std::ranges::contains(times, "sky", &gpu::PassTime::name); });
    sharedGraph().submit();
    sharedDevice().finish();
    return makes;
  };
  EXPECT_TRUE(makesTables({.at = {3, 4, 567}, .look = {0, -80}, .sun = Bearing{90, 12}}));
  EXPECT_FALSE(makesTables({.at = {3, 4, 567}, .look = {130, -70}, .sun = Bearing{90, 12}}));
  EXPECT_TRUE(makesTables({.at = {3, 4, 567}, .look = {130, -70}, .sun = Bearing{90, 13}}));
}

TEST_F(Sky, AnyCameraInAnyWeatherGivesFiniteLight) {
  Random random(6);
  constexpr std::array kBodies{"earth", "earth", "earth", "mars", "titan", "saturn"};
  constexpr std::array kPresets{"auto", "overcast", "storm"};
  for (int i = 0; i < 120; ++i) {
    const double heightM =
        i % 10 == 0 ? -random.between(0, 9e3) : std::pow(10, random.between(-1, i % 2 == 0 ? 12 : 5));
    const View view{{i % 7 == 0 ? 90 : random.between(-90, 90), random.between(-180, 180), heightM},
                    {random.between(0, 360), heightM > 1e6 ? -90 : random.between(-90, 90)},
                    std::min(170.0, 1e9 / std::abs(heightM)),
                    1,
                    1,
                    random.between(0, 1e9),
                    Bearing{random.between(0, 360), i % 5 == 0 ? 90 : random.between(-30, 30)},
                    kBodies[i % kBodies.size()]};
    FrameDescription frame = describe(view, {}, {12, 9});
    const Options options{.cloudPreset = kPresets[random.below(3)],
                          .fogVisibilityKm = i % 4 == 0 ? 0.05 : 0,
                          .aurora = i % 3 == 0 ? 1.0 : 0};
    frame.heavens->weather = weatherOf(frame.heavens->bodies[0], options, false);
    // Radiance is clamped as it is stored, which turns a NaN into black or into the limit.
    const bool isDaylit = view.sun->altitudeDeg > 5 && heightM < 1e4 && view.body != "saturn";
    for (const float value : shoot(frame).radiance) {
      ASSERT_TRUE(value < 1e11F && (isDaylit ? value > 0 : value >= 0))
          << value << " in view " << i << " from " << heightM;
    }
  }
}

}  // namespace
}  // namespace farside::test
