#pragma once

#include <mutex>
#include <unordered_map>
#include <utility>

#include "core/job_pool.h"
#include "ground/patch.h"

namespace farside {

/// Names one patch on the device, from its arrival to its eviction. Small, and reused afterwards.
using PatchSlot = std::uint32_t;

struct PatchArrival {
  PatchSlot slot = 0;
  /// The receiver may take its pictures. It lives until its slot is evicted.
  Patch* patch = nullptr;
};

/// Makes patches on workers, and keeps the ones that have been used last. Use it from one thread.
class PatchCache {
 public:
  struct Node {
    PatchKey key;
    Node* parent = nullptr;
    std::array<Node*, 4> children{};
    /// Null until it has been taken.
    std::unique_ptr<Patch> patch;
    PatchSlot slot = 0;
    bool isAsked = false;
    std::uint64_t usedIn = 0;

    /// What the walk of the tree notes. It holds only if `walk` is the current one.
    std::uint64_t walk = 0;
    double distanceM = 0;
    /// Itself or by its shadow, and then itself.
    bool isSeen = false;
    bool isInPicture = false;
    bool isTried = false;
    bool isSplit = false;
    /// A bit for each neighbour that is of another level. See `seamBit`.
    std::uint32_t seams = 0;
    /// Its neighbours, once it is split.
    std::array<Node*, 8> beside{};

    Node* child(PatchKey its) const { return children[its.quarter()]; }
  };

  /// `executor`'s jobs may block, and must not be ones that the terrain waits for.
  PatchCache(std::shared_ptr<const Terrain> terrain, Executor& executor);
  ~PatchCache();

  /// Starts a frame. Nodes that it does not use may be evicted by `trim`.
  void tick() { ++frame_; }
  /// Notes that it is used, and asks for it if there is room for another job. `parent` has been taken, or is null.
  Node& use(Node* parent, PatchKey key);
  Node* find(PatchKey key);
  /// Evicts down to that many, but nothing that this frame uses.
  void trim(std::size_t count);

  std::size_t size() const { return nodes_.size(); }
  std::uint32_t loading() const { return loading_; }
  std::optional<PatchArrival> takeArrival();
  std::vector<PatchSlot> takeEvictions() { return std::exchange(evictions_, {}); }

 private:
  /// What jobs share, since they may outlive the cache.
  struct Workshop {
    std::shared_ptr<const Terrain> terrain;
    std::atomic<bool> isCancelled = false;
    std::mutex mutex;
    std::vector<Patch> made;
  };

  Executor& executor_;
  std::shared_ptr<Workshop> workshop_;
  std::unordered_map<std::uint64_t, Node> nodes_;
  std::uint64_t frame_ = 0;
  std::uint32_t loading_ = 0;
  PatchSlot slotCount_ = 0;
  std::vector<PatchSlot> freeSlots_;
  std::vector<PatchSlot> evictions_;
};

}  // namespace farside
