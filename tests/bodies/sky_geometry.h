#pragma once

#include <cmath>
#include <string>
#include <string_view>

#include "core/units.h"
#include "cosmos/ephemeris.h"
#include "support/directions.h"

namespace farside::test {

inline constexpr double kArcsecondDeg = 1 / 3600.0;

inline BodyId idOf(std::string_view name) { return findBody(name).value(); }
inline const Body& factsOf(std::string_view name) { return bodyOf(idOf(name)); }
inline Instant at(std::string_view time) { return parseInstant(time).value(); }
inline Instant midnightOf(const std::string& date) { return at(date + "T00:00:00Z"); }

inline glm::dvec3 offsetM(BodyId body, BodyId from, Instant instant) {
  return poseOf(body, instant).origin - poseOf(from, instant).origin;
}

inline glm::dvec3 fromParentM(BodyId body, Instant instant) {
  return offsetM(body, bodyOf(body).parent.value(), instant);
}

/// In the rotating frame of `from`.
inline glm::dvec3 localOffsetM(BodyId body, BodyId from, Instant instant) {
  return glm::transpose(poseOf(from, instant).axes) * offsetM(body, from, instant);
}

}  // namespace farside::test
