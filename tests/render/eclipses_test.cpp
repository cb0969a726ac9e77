#include <algorithm>
#include <cmath>

#include "cosmos/ephemeris.h"
#include "cosmos/photometry.h"
#include "cosmos/rings.h"
#include "render/outdoors.h"
#include "scene/camera.h"

namespace farside::test {
namespace {

using Eclipses = Outdoors;

/// By counting points of the Sun's disc.
double sunlitShare(const glm::dvec3& toSunM, const glm::dvec3& toCasterM, double casterRadiusM) {
  const glm::dvec3 across = glm::normalize(glm::cross(toSunM, toCasterM)) * 6.957e8;
  const glm::dvec3 along = glm::cross(glm::normalize(toSunM), across);
  int all = 0;
  int lit = 0;
  for (int i = 0; i < 200 * 200; ++i) {
    const glm::dvec2 at = (glm::dvec2(i % 200, std::floor(i / 200.0)) + 0.5) / 100.0 - 1.0;
    if (glm::length(at) > 1) continue;
    ++all;
    lit += glm::length(glm::cross(glm::normalize(toSunM + across * at.x + along * at.y), toCasterM)) > casterRadiusM
               ? 1
               : 0;
  }
  return static_cast<double>(lit) / all;
}

TEST_F(Eclipses, APenumbraHasTheShareOfTheSunThatShows) {
  for (const auto& [lit, caster, when] :
       {std::tuple("earth", "moon", "2024-04-08T18:20Z"), std::tuple("moon", "earth", "2025-09-07T16:20Z")}) {
    const View view = overBody(lit, instantS(when), 0, 10, 55);
    FrameDescription frame = describe(view);
    const Shot shadowed = shoot(frame);
    SeenBody& seen = frame.heavens->bodies[0];
    ASSERT_EQ(seen.shadows.size(), 2);
    ASSERT_EQ(seen.shadows[1].caster, bodyNamed(caster));
    const glm::dvec3 casterM = seen.shadows[1].centreM;
    seen.shadows.pop_back();
    const Shot clear = shoot(frame);
    int partial = 0;
    for (int i = 0; i < 100; ++i) {
      const glm::ivec2 pixel(64 + i % 10 * 8, 24 + i / 10 * 8);
      const glm::dvec3 ray((glm::dvec2(pixel) - frame.lens.principalPointPx()) / frame.lens.focalPx, 1);
      const glm::dvec3 pointM = transformPoint(seen.bodyFromCamera, ray * double{clear.depthM(pixel.x, pixel.y)});
      const double share =
          sunlitShare(seen.toSunM - pointM, casterM - pointM, datumOf(bodyNamed(caster)).ellipsoid.radiiM.x * 0.999);
      partial += share > 0.05 && share < 0.95 ? 1 : 0;
      EXPECT_NEAR(radianceAt(shadowed, pixel) / radianceAt(clear, pixel), share, 0.012) << lit << " " << i;
    }
    EXPECT_GT(partial, 10) << lit;
  }
}

TEST_F(Eclipses, TheMoonIsCopperInTheUmbra) {
  const auto lux = [](const char* when) {
    return illuminanceLux(describe(overBody("moon", instantS(when), 0, 50, 30)), false);
  };
  const glm::dvec3 total = lux("2025-09-07T18:12Z") / lux("2025-09-07T12:00Z");
  // Totality is 9 to 13 magnitudes fainter than the full Moon.
  EXPECT_NEAR(-2.5 * std::log10(total.g), 11, 2);
  EXPECT_GT(total.r, 2 * total.g);
  EXPECT_GT(total.g, 2 * total.b);
}

TEST_F(Eclipses, IosShadowFallsOnJupiterWhereTheSunPutsIt) {
  const double utcS = instantS("2015-01-24T05:00Z");
  const FrameDescription frame = describe(overBody("jupiter", utcS, 20, 100, 58));
  const Shot shot = shoot(frame);
  const UniversePose jupiter = poseOf(bodyNamed("jupiter"), {utcS});
  const UniversePosition io = poseOf(bodyNamed("io"), {utcS}).origin;
  glm::dvec3 pointM = (io - jupiter.origin) * jupiter.axes;
  const glm::dvec3 stepM = glm::normalize(io - UniversePosition()) * jupiter.axes * 5e4;
  for (int i = 0; i < 10'000 && datumOf(bodyNamed("jupiter")).ellipsoid.radialHeightM(pointM) > 0; ++i) pointM += stepM;
  const SeenBody& seen = *std::ranges::find(frame.heavens->bodies, bodyNamed("jupiter"), &SeenBody::id);
  const glm::dvec2 pixel = frame.lens.project(transformPoint(inverseRigid(seen.bodyFromCamera), pointM));
  EXPECT_LT(radianceAt(shot, pixel), 0.02 * radianceAt(shot, pixel + glm::dvec2(0, 5)));
}

class Rings : public Outdoors {
 protected:
  /// The Sun is 26° south of the rings.
  const double utcS = instantS("2032-01-01T00:00Z");
  const BodyId saturn = bodyNamed("saturn");
  const UniversePose pose = poseOf(saturn, {utcS});
  const glm::dvec3 sunM = (UniversePosition() - pose.origin) * pose.axes;
  const glm::dvec3 sunward = glm::normalize(glm::dvec3(sunM.x, sunM.y, 0));

  /// From close by, with the Sun's azimuth behind the camera.
  double radianceOf(const glm::dvec3& pointM, const glm::dvec3& toEye) const {
    const Datum datum = datumOf(saturn);
    const View view{.at = datum.locationOf(datum.ellipsoid.toGeodetic(pointM + toEye * 5e6)),
                    .verticalFovDeg = 1,
                    .utcS = utcS,
                    .body = "saturn"};
    return radianceAt(shootWithAtlas(describe(facing(view, pose.origin + pose.axes * pointM), {}, {15, 15})), {7, 7});
  }
  glm::dvec3 elevated(double degrees) const {
    return sunward * std::cos(radiansFromDegrees(degrees)) + glm::dvec3(0, 0, std::sin(radiansFromDegrees(degrees)));
  }
  RingBand bandAt(double radiusM) const {
    return *std::ranges::find_if(ringsOf(saturn), [&](const RingBand& band) { return band.outerM > radiusM; });
  }
  glm::dvec3 middleOf(const RingBand& band) const { return sunward * ((band.innerM + band.outerM) / 2); }
};

TEST_F(Rings, FollowTheSlabLawAndInvertOnTheUnlitFace) {
  const RingBand thick = bandAt(108e6);
  const RingBand thin = bandAt(81e6);
  const double cosSun = -glm::normalize(sunM).z;
  const double cosEye = std::sin(radiansFromDegrees(50));
  // The phase function is the same for both, so it drops out of their ratio.
  const auto lit = [&](const RingBand& band) {
    return band.albedo.g * (1 - std::exp(-band.opticalDepth * (1 / cosSun + 1 / cosEye)));
  };
  const auto unlit = [&](const RingBand& band) {
    return band.albedo.g * (std::exp(-band.opticalDepth / cosEye) - std::exp(-band.opticalDepth / cosSun));
  };
  const auto ratio = [&](double degrees) {
    return radianceOf(middleOf(thick), elevated(degrees)) / radianceOf(middleOf(thin), elevated(degrees));
  };
  EXPECT_NEAR(ratio(-50) / (lit(thick) / lit(thin)), 1, 0.03);
  EXPECT_NEAR(ratio(50) / (unlit(thick) / unlit(thin)), 1, 0.1);
  EXPECT_GT(ratio(-50), 3);
  EXPECT_LT(ratio(50), 1);
  // Near opposition, Cassini measured an I/F of about a half in the B ring.
  EXPECT_NEAR(radianceOf(middleOf(thick), elevated(-27)) * kPi / sunlightLux(glm::length(sunM)), 0.5, 0.12);
}

TEST_F(Rings, AndThePlanetShadeEachOther) {
  const glm::dvec3 inRingsM = middleOf(bandAt(100e6));
  EXPECT_LT(radianceOf(-inRingsM, {0, 0, -1}), 1e-3 * radianceOf(inRingsM, {0, 0, -1}));

  const auto groundUnder = [&](double radiusM) {
    glm::dvec3 pointM = sunward * radiusM;
    for (int i = 0; i < 5000 && datumOf(saturn).ellipsoid.radialHeightM(pointM) > 0; ++i)
      pointM -= glm::normalize(sunM) * 3e4;
    return radianceOf(pointM, glm::normalize(pointM));
  };
  EXPECT_LT(groundUnder(105e6), 0.05 * groundUnder(70e6));
  EXPECT_GT(groundUnder(80e6), 0.4 * groundUnder(70e6));
}

}  // namespace
}  // namespace farside::test
