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

}  // namespace

struct TileCache::Slot {
  TileKey key;
  std::shared_ptr<Ticket> ticket;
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

  Found decode(const TileKey& key, const Result<Reply>& reply, Absence absence) const {
    if (!reply) return {.failure = Problem{.where = reply.error().where(), .message = reply.error().message()}};
    if (reply->body.empty() && absence != Absence::Never) return {};
    try {
      return {std::make_shared<Tile>(settings.decode(reply->body, key))};
    } catch (const Error& error) {
      return {.failure = Problem{.where = displayUrl(reply->url), .message = error.what()}};
    }
  }

  void arrive(Slot& slot, Found found) {
    const std::scoped_lock lock(mutex);
    if (slot.ticket->cancelled) return;
    slot.found = std::move(found);
    slot.arrival = Clock::now();
    slot.inOrder = order.insert(order.begin(), slot.key.packed());
    bytes += slot.bytes();
    while (bytes > settings.limitBytes) evict(order.back());
    arrived.notify_all();
  }
};

TileCache::TileCache(Settings settings) : state_(std::make_shared<State>()) { state_->settings = std::move(settings); }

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
    if (!slot) {
      slot = state_->slots[key.packed()] = std::make_shared<Slot>(Slot{key, std::make_shared<Ticket>()});
      slot->ticket->absence = absence;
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
                                      state->arrive(*slot, state->decode(slot->key, reply, absence));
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
