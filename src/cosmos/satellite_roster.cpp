#include "cosmos/satellite_roster.h"

#include <algorithm>
#include <cmath>

#include "cosmos/names.h"
#include "io/text.h"

namespace farside {
namespace {

constexpr std::uint32_t kTiangongNumber = 48274;

// Elements are good to a few kilometres, and a ship's may be fitted apart from its station's.
constexpr double kDockedWithinM = 10e3;
constexpr double kDockedWithinMPerS = 15;

template <class Test>
std::vector<std::size_t> matching(std::span<const SatelliteElements> all, Test test) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (test(all[i])) found.push_back(i);
  }
  return found;
}

std::vector<std::size_t> numbered(std::span<const SatelliteElements> all, std::optional<std::uint32_t> number) {
  return matching(all, [&](const SatelliteElements& each) { return each.number == number; });
}

std::optional<std::uint32_t> numberMeant(std::string_view name) {
  return nameKey(name) == "iss" ? kSpaceStationNumber : parseCatalogueNumber(name);
}

/// A name with no ASCII in it stands for itself.
std::string keyOf(std::string_view name) {
  const std::string key = nameKey(name);
  return key.empty() ? std::string(name) : key;
}

/// Digits alone, and `ISS`, are never a part of a name: SWISSCUBE must not stand in for an absent station.
std::vector<std::size_t> withPart(std::span<const SatelliteElements> all, const std::string& key) {
  if (key.empty() || key == "iss" || parseUnsigned(key)) return {};
  return matching(all, [&](const SatelliteElements& each) { return keyOf(each.name).find(key) != std::string::npos; });
}

bool fliesWith(const SatelliteFleet& fleet, std::size_t ship, std::size_t station) {
  // One of the two is at its best at each epoch.
  return std::ranges::any_of(std::array{ship, station}, [&](std::size_t timekeeper) {
    const Instant epoch = fleet.elements()[timekeeper].epoch;
    const auto a = fleet.stateOf(ship, epoch);
    const auto b = fleet.stateOf(station, epoch);
    return a && b && glm::distance(a->positionM, b->positionM) < kDockedWithinM &&
           glm::distance(a->velocityMPerS, b->velocityMPerS) < kDockedWithinMPerS;
  });
}

struct SatelliteClass {
  std::string_view namePart;
  float reflectingAreaM2;
};

/// Estimates. At 1000 km and 90° of phase, 1 m² is magnitude 6.2. The first that fits counts.
constexpr SatelliteClass kClasses[] = {{" deb", 0.02F},    {"r/b", 4},           {"starlink", 1.9F}, {"oneweb", 0.4F},
                                       {"kuiper", 1},      {"qianfan", 1.5F},    {"iridium", 1},     {"tianhe", 150},
                                       {"bluewalker", 30}, {"spacemobile", 30},  {"bluebird", 30},   {"flock", 0.02F},
                                       {"lemur", 0.02F},   {"spacebee", 0.003F}, {"cubesat", 0.01F}, {"sitro", 0.02F}};

}  // namespace

std::string labelOf(const SatelliteElements& elements) {
  return elements.name.empty() ? std::to_string(elements.number) : elements.name;
}

std::vector<std::size_t> satellitesCalled(std::span<const SatelliteElements> all, std::string_view name) {
  name = trimmed(name);
  if (name.empty()) return {};
  const std::string key = keyOf(name);
  const std::string designator = lowerCase(fullDesignator(name));
  std::vector<std::size_t> found = numbered(all, numberMeant(name));
  // As it is spelled first, since a key cannot tell FLOCK 4-11 from FLOCK 41-1.
  if (found.empty()) found = matching(all, [&](const SatelliteElements& each) { return each.name == name; });
  if (found.empty()) found = matching(all, [&](const SatelliteElements& each) { return keyOf(each.name) == key; });
  if (found.empty()) found = matching(all, [&](const auto& each) { return lowerCase(each.designator) == designator; });
  return found.empty() ? withPart(all, key) : found;
}

std::vector<std::size_t> satellitesListed(std::span<const SatelliteElements> all, std::string_view list) {
  std::vector<std::size_t> listed;
  std::vector<bool> isListed(all.size());
  for (const std::string_view item : splitList(list, ',')) {
    const std::vector<std::size_t> byNumber = numbered(all, numberMeant(item));
    for (const std::size_t index : byNumber.empty() ? withPart(all, keyOf(item)) : byNumber) {
      if (!isListed[index]) listed.push_back(index);
      isListed[index] = true;
    }
  }
  return listed;
}

std::vector<bool> findDocked(const SatelliteFleet& fleet) {
  const std::vector<SatelliteElements>& all = fleet.elements();
  std::vector<bool> docked(all.size());
  for (const std::uint32_t number : {kSpaceStationNumber, kTiangongNumber}) {
    for (const std::size_t station : numbered(all, number)) {
      for (std::size_t ship = 0; ship < all.size(); ++ship) {
        const bool isNear = std::abs(all[ship].inclinationDeg - all[station].inclinationDeg) < 0.1;
        if (ship != station && isNear && fliesWith(fleet, ship, station)) docked[ship] = true;
      }
    }
  }
  return docked;
}

float reflectingAreaM2(const SatelliteElements& elements) {
  const std::string name = lowerCase(elements.name);
  for (const SatelliteClass& each : kClasses) {
    if (name.contains(each.namePart)) return each.reflectingAreaM2;
  }
  if (name == "hst") return 25;
  // What is sent to a high orbit is large.
  return elements.revolutionsPerDay < 3 ? 8.0F : 0.7F;
}

}  // namespace farside
