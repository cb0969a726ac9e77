#pragma once

#include <string_view>

#include "cosmos/satellite_fleet.h"

// Who is who among the satellites of a fleet. Each is known by its index there.
namespace farside {

inline constexpr std::uint32_t kSpaceStationNumber = 25544;

/// Its name, or its number if it has none.
std::string labelOf(const SatelliteElements& elements);

/// Those that a number, a whole name, a designator or else a part of a name could mean.
std::vector<std::size_t> satellitesCalled(std::span<const SatelliteElements> all, std::string_view name);

/// Those in a comma-separated list of numbers and parts of names, in the list's order, each once.
std::vector<std::size_t> satellitesListed(std::span<const SatelliteElements> all, std::string_view list);

/// For each, whether it is a part of a space station or a ship at one, other than the module that stands for the whole.
std::vector<bool> findDocked(const SatelliteFleet& fleet);

/// Cross-section times albedo, of a matt sphere about as bright as others of its class.
float reflectingAreaM2(const SatelliteElements& elements);

}  // namespace farside
