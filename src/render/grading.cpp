#include "render/grading.h"

#include <algorithm>
#include <cmath>

#include "cosmos/photometry.h"
#include "cosmos/star_field.h"
#include "scene/subject.h"

namespace farside {
namespace {

/// As a camera set to daylight gives, under the Earth's air.
constexpr glm::vec3 kDaylightBalance{0.935F, 1, 1.08F};
/// The eye takes most of the colour of another star's light for white.
constexpr double kAdaptationToStar = 0.85;
constexpr double kLeastSkyKgPerM2 = 3000;
/// A meter would lift regolith to pale grey.
constexpr float kBarrenGain = 0.62F;
/// The Milky Way is then just seen.
constexpr float kStarExposure = 22;
constexpr float kContrast = 1.15F;
/// Aerial photographs are printed harder and warmer, to cut through the haze.
constexpr glm::vec3 kAerialBalance{1.07F, 1, 0.88F};
constexpr float kAerialContrast = 1.45F;
/// With no sky to fill them, shadows are left black to save what is lit.
constexpr float kHeedUnderSky = 0.7F;
constexpr float kHeedInSpace = 1;

/// Of the eye, on the Earth or a generated world with air like it.
std::optional<double> heightInAirM(const SeenBody& body) {
  const Body& facts = bodyOf(body.id);
  const bool hasSky = body.id == kEarth || (isGenerated(body.id) && facts.nature.airKgPerM2 > kLeastSkyKgPerM2);
  if (!hasSky) return std::nullopt;
  return facts.ellipsoid.radialHeightM(glm::dvec3(body.bodyFromCamera[3]));
}

/// 0 on such a world's ground, and 1 in orbit or on another body.
float inSpace(const Heavens& heavens) {
  return static_cast<float>(glm::smoothstep(1e4, 3e5, heightInAirM(heavens.bodies[0]).value_or(3e5)));
}

// A meter would lift dark seas and forests to grey. A photograph is exposed for the sunlight instead.
float sunlitKey(const FrameDescription& frame) {
  if (!frame.heavens || !heightInAirM(frame.heavens->bodies[0]) || !frame.heavens->bodies[0].isInPicture) return 0;
  const SeenBody& body = frame.heavens->bodies[0];
  const double cosZenith = glm::dot(glm::normalize(glm::dvec3(body.bodyFromCamera[3])), glm::normalize(body.toSunM));
  return static_cast<float>(starlightLux(body.id, glm::length(body.toSunM)).g *
                            glm::mix(0.02 * std::max(cosZenith, 0.0), 0.05, inSpace(*frame.heavens)));
}

/// 1 close over dark ground with little or no sky.
float barrenness(const SeenBody& body) {
  const Body& facts = bodyOf(body.id);
  if (facts.nature.isGiant || facts.nature.airKgPerM2 > kLeastSkyKgPerM2) return 0;
  const double heightRadii =
      facts.ellipsoid.radialHeightM(glm::dvec3(body.bodyFromCamera[3])) / facts.ellipsoid.radiiM.x;
  return static_cast<float>(glm::smoothstep(0.8, 0.3, heightRadii) * glm::smoothstep(0.6, 0.25, facts.geometricAlbedo));
}

}  // namespace

wgsl::Metering meteringOf(const FrameDescription& frame, const Exposure& exposure, const Optics& optics) {
  const Subject subject = subjectOf(frame);
  return {single(exposure.fixed.value_or(frame.heavens ? 0 : 1 / wgsl::WHITE_RADIANCE)),
          single(std::exp2(exposure.stops)),
          optics.isEnhanced ? sunlitKey(frame) : 0,
          single(exposure.adaptation),
          subject.box,
          subject.weight,
          subject.highlight,
          frame.heavens ? glm::mix(kHeedUnderSky, kHeedInSpace, inSpace(*frame.heavens)) : kHeedUnderSky};
}

wgsl::Grade gradeOf(const FrameDescription& frame, const Optics& optics) {
  // A bare picture shows a model's own colours.
  wgsl::Grade grade{glm::vec3(1), frame.heavens ? kContrast : 1};
  float gain = 1;
  if (frame.heavens && optics.isEnhanced) {
    const SeenBody& body = frame.heavens->bodies[0];
    const double heightM = heightInAirM(body).value_or(0);
    const auto aerial = single(glm::smoothstep(2e3, 2e4, heightM) - glm::smoothstep(1e6, 1e7, heightM));
    const glm::vec3 light = glm::pow(bodyOf(starOf(body.id)).luminosity, glm::dvec3(kAdaptationToStar));
    const glm::vec3 balance = glm::mix(kDaylightBalance, glm::vec3(1), inSpace(*frame.heavens));
    grade.whiteBalance = glm::mix(balance, kAerialBalance, aerial) * light.g / light;
    grade.contrast = std::lerp(kContrast, kAerialContrast, std::max(aerial, 0.6F * barrenness(body)));
    gain = std::lerp(1.0F, kBarrenGain, barrenness(body));
  }
  if (optics.whiteK) {
    const glm::vec3 light = luminosityOf(*optics.whiteK, 1);
    grade.whiteBalance = light.g / light;
  }
  grade.whiteBalance *= gain;
  return grade;
}

// From the ground, even with no air, a sunlit scene is expected to have a black sky.
float starExposureOf(const FrameDescription& frame, const Optics& optics) {
  if (!frame.heavens || !optics.liftsStars) return 0;
  const SeenBody& body = frame.heavens->bodies[0];
  const Ellipsoid& ellipsoid = bodyOf(body.id).ellipsoid;
  const double heightRadii = ellipsoid.radialHeightM(glm::dvec3(body.bodyFromCamera[3])) / ellipsoid.radiiM.x;
  return kStarExposure * single(std::pow(glm::smoothstep(0.03, 0.5, heightRadii), 3));
}

}  // namespace farside
