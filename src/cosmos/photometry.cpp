#include "cosmos/photometry.h"

#include <algorithm>
#include <cmath>

namespace farside {

glm::dvec3 surfaceAlbedo(const Body& body) {
  return glm::dvec3(body.color) * body.geometricAlbedo / (2.0 / 3 + body.lunarWeight / 3);
}

// Fitted to the Moon, which at its quarters gives 9% of its full light. Bright ice fills its own shadows.
double phaseFadePerRad(const Body& body) {
  return 0.7 * body.lunarWeight * body.lunarWeight * (1 - 0.6 * std::min(body.geometricAlbedo, 1.0));
}

glm::dvec3 reflectedLux(BodyId id, const glm::dvec3& toSunM, const glm::dvec3& toEyeM) {
  const Body& body = bodyOf(id);
  const double phaseRad =
      std::clamp(std::atan2(glm::length(glm::cross(toSunM, toEyeM)), glm::dot(toSunM, toEyeM)), 1e-9, kPi - 1e-3);
  // The two laws, integrated over the disc.
  const double lambert = 2 / (3 * kPi) * (std::sin(phaseRad) + (kPi - phaseRad) * std::cos(phaseRad));
  const double seeliger = 1 + std::sin(phaseRad / 2) * std::tan(phaseRad / 2) * std::log(std::tan(phaseRad / 4));
  const glm::dvec3 radiiM = body.ellipsoid.radiiM;
  const double areaM2 = std::pow(radiiM.x * radiiM.y * radiiM.z, 2.0 / 3);
  return surfaceAlbedo(body) * starlightLux(id, glm::length(toSunM)) *
         std::min(areaM2 / glm::dot(toEyeM, toEyeM), 1.0) *
         std::lerp(lambert, seeliger, body.lunarWeight * std::exp(-kLunarFadePerRad * phaseRad)) *
         std::exp(-phaseFadePerRad(body) * phaseRad);
}

}  // namespace farside
