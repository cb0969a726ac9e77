#include "cosmos/satellite_layer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>
#include <utility>

#include "core/units.h"
#include "cosmos/satellite_roster.h"

namespace farside {
namespace {

using SnapshotPtr = std::shared_ptr<const SatelliteSnapshot>;

constexpr double kStaleAfterS = 14 * kSecondsPerDay;
constexpr std::size_t kMostTrails = 256;

bool isStale(const SatelliteElements& elements, Instant instant) {
  return std::abs(instant.utcS - elements.epoch.utcS) > kStaleAfterS;
}

/// One orbit up to `now`, in even steps of eccentric anomaly, so that a quick pass of perigee is still a curve.
std::array<Instant, kTrailPoints> trailInstants(const SatelliteState& state, Instant now) {
  const double radiusM = glm::length(state.positionM);
  const double speed2 = glm::dot(state.velocityMPerS, state.velocityMPerS);
  const double aM = 1 / std::abs(2 / radiusM - speed2 / sgp4::kGmM3PerS2);
  const double eCosE = 1 - radiusM / aM;
  const double eSinE = glm::dot(state.positionM, state.velocityMPerS) / std::sqrt(sgp4::kGmM3PerS2 * aM);
  const double secondsPerRadian = aM * std::sqrt(aM / sgp4::kGmM3PerS2);
  std::array<Instant, kTrailPoints> instants;
  for (std::uint32_t i = 0; i < kTrailPoints; ++i) {
    const double back = 2 * kPi * (kTrailPoints - 1 - i) / (kTrailPoints - 1);
    instants[i] = {now.utcS - secondsPerRadian * (back - eCosE * std::sin(back) + eSinE * (std::cos(back) - 1))};
  }
  return instants;
}

/// All that snapshots are made from. It never changes, and jobs share it.
struct Constellation {
  SatelliteFleet fleet;
  std::vector<bool> docked;
  std::vector<float> areasM2;
  std::vector<std::size_t> trailed;
  std::optional<std::size_t> station;

  Constellation(std::vector<SatelliteElements> elements, std::string_view trails)
      : fleet(std::move(elements)), docked(findDocked(fleet)), trailed(satellitesListed(fleet.elements(), trails)) {
    for (const SatelliteElements& each : fleet.elements()) {
      if (each.number == kSpaceStationNumber) station = areasM2.size();
      areasM2.push_back(each.number == kSpaceStationNumber || docked[areasM2.size()] ? 0 : reflectingAreaM2(each));
    }
    std::erase_if(trailed, [&](std::size_t index) { return docked[index]; });
  }

  void addTrail(std::size_t index, const SatelliteState& state, SatelliteSnapshot& snapshot) const {
    const auto track = fleet.trackOf(index, trailInstants(state, snapshot.instant));
    std::vector<glm::vec3>& trailsM = snapshot.trailsM;
    trailsM.resize(trailsM.size() + kTrailPoints);
    // Before the satellite's life began, the trail stays where it starts.
    glm::dvec3 pointM = state.positionM;
    for (std::size_t back = 0; back < kTrailPoints; ++back) {
      if (const auto& then = track[kTrailPoints - 1 - back]) pointM = then->positionM;
      trailsM.rbegin()[back] = pointM;
    }
  }

  SnapshotPtr snapshotAt(Instant instant) const {
    std::vector<std::optional<SatelliteState>> states(areasM2.size());
    fleet.propagateAll(instant, states);
    auto snapshot =
        std::make_shared<SatelliteSnapshot>(SatelliteSnapshot{instant, std::vector<SatellitePoint>(states.size())});
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (!states[i]) {
        ++snapshot->decayed;
        continue;
      }
      const bool stale = isStale(fleet.elements()[i], instant);
      snapshot->points[i] = {states[i]->positionM, areasM2[i], states[i]->velocityMPerS, stale ? 1.0F : 0.0F};
      snapshot->docked += docked[i] ? 1 : 0;
      snapshot->stale += stale && !docked[i] ? 1 : 0;
    }
    for (const std::size_t index : trailed) {
      if (states[index] && snapshot->trailsM.size() < kMostTrails * kTrailPoints)
        addTrail(index, *states[index], *snapshot);
    }
    return snapshot;
  }
};

/// Where a job leaves its snapshot.
struct Mailbox {
  std::mutex mutex;
  SnapshotPtr newest;
  /// Held until the next arrives, so that a worker frees it and not the frame's thread.
  SnapshotPtr previous;
  bool isAwaited = false;

  void deliver(SnapshotPtr snapshot, bool wasAwaited) {
    const std::scoped_lock lock(mutex);
    std::swap(previous, newest);
    std::swap(newest, snapshot);
    if (wasAwaited) isAwaited = false;
  }
};

/// By number, with the newest elements of each. Of equals, the later in the list stays, and a name is never lost.
void keepNewest(std::vector<SatelliteElements>& all) {
  std::ranges::stable_sort(all, {},
                           [](const SatelliteElements& each) { return std::pair(each.number, each.epoch.utcS); });
  std::vector<SatelliteElements> newest;
  for (SatelliteElements& each : all) {
    if (!newest.empty() && newest.back().number == each.number) {
      if (each.name.empty()) each.name = std::move(newest.back().name);
      newest.pop_back();
    }
    newest.push_back(std::move(each));
  }
  all = std::move(newest);
}

std::string inFile(const std::string& file, const std::string& where) {
  return where.empty() ? file : file + ": " + where;
}

}  // namespace

bool isSatelliteCatalogue(ByteView bytes) { return identifyCatalogue(bytes).has_value(); }

struct SatelliteLayer::State {
  Executor& executor;
  std::string trails;
  std::shared_ptr<const Constellation> all = std::make_shared<Constellation>(std::vector<SatelliteElements>(), "");
  std::shared_ptr<Mailbox> mailbox = std::make_shared<Mailbox>();
};

SatelliteLayer::SatelliteLayer(Executor& executor, std::string trails)
    : state_(std::make_unique<State>(State{executor, std::move(trails)})) {}

SatelliteLayer::~SatelliteLayer() = default;

std::vector<Problem> SatelliteLayer::add(const std::string& name, ByteView catalogue) {
  Result<SatelliteCatalogue> read = attempt([&] { return readCatalogue(catalogue); });
  if (!read) throw Error(inFile(name, read.error().where()), read.error().message());
  auto& [records, skipped] = *read;
  if (records.empty() && skipped.empty()) throw Error(name, "holds no satellites; download it again");
  if (records.empty()) {
    throw Error(inFile(name, skipped[0].where), skipped[0].message + "; the catalogue has no good record");
  }
  const std::vector<SatelliteElements>& earlier = state_->all->fleet.elements();
  records.insert(records.begin(), earlier.begin(), earlier.end());
  keepNewest(records);
  state_->all = std::make_shared<Constellation>(std::move(records), state_->trails);
  state_->mailbox = std::make_shared<Mailbox>();
  for (Problem& problem : skipped) {
    problem.where = inFile(name, problem.where);
    problem.message += "; the record is skipped";
  }
  return std::move(skipped);
}

std::size_t SatelliteLayer::size() const { return state_->all->fleet.elements().size(); }

std::optional<Result<SatelliteFix>> SatelliteLayer::find(std::string_view name, Instant instant) const {
  const SatelliteFleet& fleet = state_->all->fleet;
  const std::vector<std::size_t> found = satellitesCalled(fleet.elements(), name);
  if (found.empty()) return std::nullopt;
  const SatelliteElements& elements = fleet.elements()[found[0]];
  if (found.size() > 1) {
    const SatelliteElements& other = fleet.elements()[found[1]];
    return Error(std::string(name),
                 fmt::format("fits {} satellites, such as {} ({}) and {} ({}); give a catalogue number", found.size(),
                             labelOf(elements), elements.number, labelOf(other), other.number));
  }
  if (const auto state = fleet.stateOf(found[0], instant)) {
    return SatelliteFix{labelOf(elements), elements.number, *state, instant.utcS - elements.epoch.utcS,
                        isStale(elements, instant)};
  }
  return Error(labelOf(elements),
               fmt::format("{} by its elements of {}; choose a time nearer to that, or give other elements",
                           instant.utcS < elements.epoch.utcS ? "is not yet in orbit," : "has decayed,",
                           formatInstant(elements.epoch)));
}

std::optional<SatelliteState> SatelliteLayer::station(Instant instant) const {
  const Constellation& all = *state_->all;
  return all.station ? all.fleet.stateOf(*all.station, instant) : std::nullopt;
}

SnapshotPtr SatelliteLayer::latest(Instant instant) {
  Mailbox& mailbox = *state_->mailbox;
  std::unique_lock lock(mailbox.mutex);
  SnapshotPtr newest = mailbox.newest;
  if ((newest && std::abs(instant.utcS - newest->instant.utcS) < 1) || std::exchange(mailbox.isAwaited, true))
    return newest;
  lock.unlock();
  // Ahead of all tiles, since it is brief and goes out of date.
  state_->executor.submit(std::numeric_limits<double>::lowest(), [all = state_->all, box = state_->mailbox, instant] {
    box->deliver(all->snapshotAt(instant), true);
  });
  return newest;
}

SnapshotPtr SatelliteLayer::exact(Instant instant) {
  Mailbox& mailbox = *state_->mailbox;
  if (const std::scoped_lock lock(mailbox.mutex); mailbox.newest && mailbox.newest->instant.utcS == instant.utcS) {
    return mailbox.newest;
  }
  SnapshotPtr snapshot = state_->all->snapshotAt(instant);
  mailbox.deliver(snapshot, false);
  return snapshot;
}

}  // namespace farside
