#include "cosmos/galaxy.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <cmath>
#include <deque>
#include <mutex>

#include "core/units.h"
#include "cosmos/solar_system.h"
#include "cosmos/system_maker.h"
#include "farside/error.h"
#include "io/text.h"

namespace farside {
namespace {

constexpr int kCellBits = 15;
constexpr int kCellBase = 36;
constexpr std::size_t kMostSystems = 1 << 16;

/// The bits of the three coordinates take turns, with each sign lowest, so a cell near the Sun has a short name.
std::string nameOf(const glm::ivec3& cell) {
  std::uint64_t code = 0;
  for (int bit = 0; bit < 3 * kCellBits; ++bit) {
    const int along = cell[bit % 3];
    code |= static_cast<std::uint64_t>((along < 0 ? -2 * along - 1 : 2 * along) >> (bit / 3) & 1) << bit;
  }
  std::array<char, 16> letters{};
  return {letters.data(), std::to_chars(letters.data(), letters.data() + letters.size(), code, kCellBase).ptr};
}

std::optional<glm::ivec3> cellNamed(std::string_view name) {
  std::uint64_t code = 0;
  std::from_chars(name.data(), name.data() + name.size(), code, kCellBase);
  glm::ivec3 folded{0};
  for (int bit = 0; bit < 3 * kCellBits; ++bit) folded[bit % 3] |= static_cast<int>(code >> bit & 1) << (bit / 3);
  const glm::ivec3 cell = (folded >> 1) ^ -(folded & 1);
  return nameOf(cell) == name ? std::optional(cell) : std::nullopt;
}

/// A system's place in it is the top of its bodies' ids, so ids depend on the order of visiting. Nothing else does.
class Register {
 public:
  const StarSystem& at(BodyId body) const { return *slots_[body / kMostBodies].load(); }

  BodyId enter(const FieldStar& star) {
    const StarKey& key = star.key;
    const std::string address =
        fmt::format("g{}:{}-{}", key.galaxy == 0 ? "" : std::to_string(key.galaxy), nameOf(key.cell), key.number);
    const std::scoped_lock lock(mutex_);
    if (const auto found = ids_.find(address); found != ids_.end()) return found->second;
    const std::size_t slot = systems_.size() + 1;
    if (slot == kMostSystems) throw Error(address, fmt::format("one run can visit only {} stars", kMostSystems));
    const auto first = static_cast<BodyId>(slot * kMostBodies);
    slots_[slot] = &systems_.emplace_back(makeSystem(star, address, first));
    return ids_[address] = first;
  }

 private:
  std::mutex mutex_;
  std::deque<StarSystem> systems_;
  std::unordered_map<std::string, BodyId> ids_;
  /// Read with no lock.
  std::vector<std::atomic<const StarSystem*>> slots_{kMostSystems};
};

Register& visited() {
  static Register systems;
  return systems;
}

std::optional<StarKey> keyNamed(std::string_view name, std::uint32_t galaxy, bool hasPrefix) {
  const auto [cellName, digits] = splitOnce(name, '-');
  const std::optional<glm::ivec3> cell = cellNamed(cellName);
  const std::optional<std::uint64_t> number = parseUnsigned(digits);
  if (hasPrefix && cell && number && std::in_range<std::uint32_t>(*number)) {
    return StarKey{galaxy, *cell, static_cast<std::uint32_t>(*number)};
  }
  const std::optional<NamedStar> real = findStar(name);
  return real ? keyOfRow(galaxy, real->row) : std::nullopt;
}

}  // namespace

const StarSystem& systemOf(BodyId body) { return starOf(body) == kSun ? solarSystem() : visited().at(body); }

std::optional<BodyId> findInGalaxy(std::string_view name, std::uint32_t galaxy) {
  const std::string lower = lowerCase(trimmed(name));
  std::string_view rest = lower;
  const bool hasPrefix = rest.starts_with('g') && rest.contains(':');
  if (hasPrefix) {
    const auto [digits, tail] = splitOnce(rest.substr(1), ':');
    const std::optional<std::uint64_t> seed = digits.empty() ? galaxy : parseUnsigned(digits);
    if (!seed || !std::in_range<std::uint32_t>(*seed)) return std::nullopt;
    galaxy = static_cast<std::uint32_t>(*seed);
    rest = tail;
  }
  const std::string_view head = splitOnce(rest, '.').first;
  const std::optional<StarKey> key = keyNamed(head, galaxy, hasPrefix);
  const std::vector<FieldStar> stars = key ? starsOfCell(galaxy, key->cell) : std::vector<FieldStar>();
  if (!key || key->number >= stars.size()) return std::nullopt;
  const BodyId star = visited().enter(stars[key->number]);
  const std::vector<Body>& bodies = systemOf(star).bodies;
  const auto found =
      std::ranges::find(bodies, bodies[0].address + std::string(rest.substr(head.size())), &Body::address);
  return found == bodies.end() ? std::nullopt : std::optional(star + static_cast<BodyId>(found - bodies.begin()));
}

std::vector<BodyId> nearestStars(std::uint32_t galaxy, const UniversePosition& point, Instant instant,
                                 std::size_t count) {
  const glm::dvec3 pointM = point - UniversePosition();
  // The ball that these cells hold has more stars than are wanted, at the Sun's density.
  const auto cells = static_cast<int>(std::ceil(0.55 * std::cbrt(count)));
  std::vector<FieldStar> stars = starsAround(galaxy, pointM / kMetresPerParsec, cells);
  stars.emplace_back();
  std::ranges::stable_sort(stars, {},
                           [&](const FieldStar& it) { return glm::distance(starPositionM(it.star, instant), pointM); });
  std::vector<BodyId> nearest;
  for (const FieldStar& star : std::span(stars).first(std::min(count, stars.size()))) {
    nearest.push_back(star.radiusM == 0 ? kSun : visited().enter(star));
  }
  return nearest;
}

}  // namespace farside
