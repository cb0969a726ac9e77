#include "ground/tiled_cache.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <unordered_map>

#include "io/url.h"

namespace farside::tiled {
namespace {

using Clock = std::chrono::steady_clock;

/// A failure has been through all of its retries, so it is believed for a while.
constexpr auto kFailureLife = std::chrono::minutes(2);
/// A survey's flag cannot wake a thread.
constexpr auto kCancelPoll = std::chrono::milliseconds(10);
constexpr std::size_t kSlotBytes = 1024;
/// So many tiles that fail for good, with no answer at all while they were waited for, mean that the server is down.
constexpr int kFailuresOfOutage = 3;

}  // namespace

struct TileCache::Slot {
  TileKey key;
  std::shared_ptr<Ticket> ticket;
  std::uint64_t answersBefore = 0;
  int waiters = 0;

  // From its arrival.
  std::optional<Found> found;
  Clock::time_point arrival;
  std::list<std::uint64_t>::iterator inOrder;

  std::size_t bytes() const { return kSlotBytes + (found && found->tile ? found->tile->bytes() : 0); }
};

struct TileCache::State {
  Settings settings;
  std::mutex mutex;
  std::condition_variable arrived;
  std::unordered_map<std::uint64_t, std::shared_ptr<Slot>> slots;
  /// Of the slots that have arrived, the last used first.
  std::list<std::uint64_t> order;
  std::size_t bytes = 0;

  std::uint64_t answers = 0;
  int failuresInSilence = 0;
  Problem outage;
  Clock::time_point outageEnd;

  void evict(std::uint64_t packed) {
    const std::shared_ptr<Slot> slot = slots.extract(packed).mapped();
    bytes -= slot->bytes();
    order.erase(slot->inOrder);
  }

  /// Null if there is none.
  std::shared_ptr<Slot> use(const TileKey& key) {
    const auto entry = slots.find(key.packed());
    if (entry == slots.end()) return nullptr;
    std::shared_ptr<Slot> slot = entry->second;
    if (!slot->found) return slot;
    if (slot->found->failure && Clock::now() - slot->arrival > kFailureLife) {
      evict(key.packed());
      return nullptr;
    }
    order.splice(order.begin(), order, slot->inOrder);
    return slot;
  }

  Found decode(const TileKey& key, const Reply& reply, bool isRequired) const try {
    if (!reply.body.empty()) return {std::make_shared<Tile>(settings.decode(reply.body, key))};
    if (isRequired) throw Error("", "this tile should be there, but is absent or empty; check that all were copied");
    return {};
  } catch (const Error& error) {
    return {.failure = Problem{.where = displayUrl(reply.url), .message = error.what()}};
  }

  void settle(Slot& slot, Found found) {
    slot.found = std::move(found);
    slot.arrival = Clock::now();
    slot.inOrder = order.insert(order.begin(), slot.key.packed());
    bytes += slot.bytes();
    arrived.notify_all();
  }

  void beginOutage(const Problem& problem) {
    outage = problem;
    outageEnd = Clock::now() + kFailureLife;
    for (const auto& [packed, slot] : slots) {
      if (slot->found) continue;
      slot->ticket->cancelled = true;
      settle(*slot, {.failure = problem});
    }
  }

  void arrive(Slot& slot, const Result<Reply>& reply, bool isRequired) {
    const bool isRemote = Url::parse(settings.pattern).isHttp();
    const Found found =
        reply ? decode(slot.key, *reply, isRequired)
              : Found{.failure = Problem{.where = isRemote ? displayUrl(settings.pattern) : reply.error().where(),
                                         .message = reply.error().message()}};
    const std::scoped_lock lock(mutex);
    if (slot.ticket->cancelled) return;
    settle(slot, found);
    if (reply) {
      ++answers;
      failuresInSilence = 0;
    } else if (isRemote && slot.answersBefore == answers && ++failuresInSilence >= kFailuresOfOutage) {
      beginOutage(*found.failure);
    }
    while (bytes > settings.limitBytes) evict(order.back());
  }
};

TileCache::TileCache(Settings settings) : state_(std::make_shared<State>()) { state_->settings = std::move(settings); }

std::string TileCache::name() const { return displayUrl(state_->settings.pattern); }

std::optional<Found> TileCache::peek(const TileKey& key) const {
  const std::scoped_lock lock(state_->mutex);
  const std::shared_ptr<Slot> slot = state_->use(key);
  return slot ? slot->found : std::nullopt;
}

std::vector<Found> TileCache::get(std::span<const TileKey> keys, Absence absence,
                                  const std::atomic<bool>* isCancelled) const {
  const auto givesUp = [&] { return isCancelled != nullptr && *isCancelled; };
  if (givesUp()) return std::vector<Found>(keys.size());

  std::vector<std::shared_ptr<Slot>> wanted;
  std::vector<std::shared_ptr<Slot>> fresh;
  std::unique_lock lock(state_->mutex);
  for (const TileKey& key : keys) {
    std::shared_ptr<Slot> slot = state_->use(key);
    if (!slot && Clock::now() < state_->outageEnd) {
      slot = std::make_shared<Slot>(Slot{.found = Found{.failure = state_->outage}});
    } else if (!slot) {
      slot = std::make_shared<Slot>(Slot{key, std::make_shared<Ticket>(), state_->answers});
      state_->slots[key.packed()] = slot;
      // An absence is an answer even where it is a failure: it says nothing against the server.
      slot->ticket->absence = std::max(absence, Absence::NotFound);
      slot->ticket->accept = state_->settings.accept;
      fresh.push_back(slot);
    }
    ++slot->waiters;
    wanted.push_back(std::move(slot));
  }
  lock.unlock();

  for (const std::shared_ptr<Slot>& slot : fresh) {
    state_->settings.fetcher->fetch(state_->settings.urlOf(slot->key), slot->ticket,
                                    [state = state_, slot, absence](const Result<Reply>& reply) {
                                      state->arrive(*slot, reply, absence == Absence::Never);
                                    });
  }

  lock.lock();
  std::vector<Found> found;
  for (const std::shared_ptr<Slot>& slot : wanted) {
    while (!slot->found && !givesUp()) state_->arrived.wait_for(lock, kCancelPoll);
    found.push_back(slot->found.value_or(Found{}));
    if (--slot->waiters > 0 || slot->found) continue;
    slot->ticket->cancelled = true;
    state_->slots.erase(slot->key.packed());
  }
  return found;
}

}  // namespace farside::tiled
