#pragma once

#include <numbers>

namespace farside {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kMetresPerAu = 149'597'870'700.0;
inline constexpr double kMetresPerParsec = kMetresPerAu * 648'000 / kPi;
inline constexpr double kSecondsPerDay = 86'400;
/// In m³ / (kg s²).
inline constexpr double kGravitation = 6.6743e-11;
inline constexpr double kEarthKg = 5.972e24;

constexpr double radiansFromDegrees(double degrees) { return degrees * (kPi / 180); }
constexpr double degreesFromRadians(double radians) { return radians * (180 / kPi); }

}  // namespace farside
