#pragma once

#include "core/units.h"
#include "cosmos/body.h"

// How much light the Sun gives and a body returns. A surface has the radiance
//   illuminance / π · albedo · μ₀ · ((1 − k) + 2k / (μ₀ + μ)) · exp(−fade · phase angle),
// where k is the body's own at full phase, and falls away from it as McEwen (1996) found for the Moon.
namespace farside {

inline constexpr double kSunLuxAtOneAu = 128'000;
inline constexpr double kLunarFadePerRad = 0.9;

constexpr double sunlightLux(double distanceM) {
  return kSunLuxAtOneAu * (kMetresPerAu / distanceM) * (kMetresPerAu / distanceM);
}

/// What a body's own star gives at a distance.
inline glm::dvec3 starlightLux(BodyId body, double distanceM) {
  return bodyOf(starOf(body)).luminosity * sunlightLux(distanceM);
}

/// The albedo of that law which gives the body its published geometric albedo and colour.
glm::dvec3 surfaceAlbedo(const Body& body);

/// Rough ground hides more of its own light the further the eye is from the Sun.
double phaseFadePerRad(const Body& body);

/// What an even sphere of the body's size gives from afar. Both vectors start at its centre.
glm::dvec3 reflectedLux(BodyId id, const glm::dvec3& toSunM, const glm::dvec3& toEyeM);

}  // namespace farside
