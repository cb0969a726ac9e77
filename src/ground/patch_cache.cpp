#include "ground/patch_cache.h"

#include <algorithm>

namespace farside {
namespace {

/// Few enough that a moving camera soon stops waiting for where it was.
constexpr std::uint32_t kMostLoading = 96;

}  // namespace

PatchCache::PatchCache(std::shared_ptr<const Terrain> terrain, Executor& executor)
    : executor_(executor), workshop_(std::make_shared<Workshop>()) {
  workshop_->terrain = std::move(terrain);
}

PatchCache::~PatchCache() { workshop_->isCancelled = true; }

PatchCache::Node* PatchCache::find(PatchKey key) {
  const auto found = nodes_.find(key.code());
  return found == nodes_.end() ? nullptr : &found->second;
}

PatchCache::Node& PatchCache::use(Node* parent, PatchKey key) {
  Node* node = parent != nullptr ? parent->children[key.quarter()] : nullptr;
  if (node == nullptr) {
    node = &nodes_.try_emplace(key.code(), Node{key, parent}).first->second;
    if (parent != nullptr) parent->children[key.quarter()] = node;
  }
  node->usedIn = frame_;
  if (node->isAsked || loading_ >= kMostLoading) return *node;
  node->isAsked = true;
  ++loading_;
  const auto lineage = parent != nullptr ? std::optional(parent->patch->lineage) : std::nullopt;
  executor_.submit(0, [workshop = workshop_, key, lineage] {
    if (workshop->isCancelled) return;
    Patch patch = makePatch(*workshop->terrain, key, lineage ? &*lineage : nullptr, &workshop->isCancelled);
    const std::scoped_lock lock(workshop->mutex);
    workshop->made.push_back(std::move(patch));
  });
  return *node;
}

std::optional<PatchArrival> PatchCache::takeArrival() {
  const std::scoped_lock lock(workshop_->mutex);
  for (std::vector<Patch>& made = workshop_->made; !made.empty(); made.pop_back()) {
    Node* node = find(made.back().key);
    --loading_;
    // It may have been evicted on its way, and even asked for again.
    if (node == nullptr || node->patch) continue;
    node->patch = std::make_unique<Patch>(std::move(made.back()));
    made.pop_back();
    node->isAsked = true;
    if (freeSlots_.empty()) freeSlots_.push_back(slotCount_++);
    node->slot = freeSlots_.back();
    freeSlots_.pop_back();
    return PatchArrival{node->slot, node->patch.get()};
  }
  return std::nullopt;
}

void PatchCache::trim(std::size_t count) {
  if (nodes_.size() <= count) return;
  std::vector<Node*> unused;
  for (auto& [code, node] : nodes_) {
    if (node.usedIn != frame_) unused.push_back(&node);
  }
  // A parent is used whenever its child is, so this puts children first.
  std::ranges::sort(unused, {}, [](const Node* node) { return std::pair(node->usedIn, ~node->key.level); });
  // A little more than is needed, so that the next frames need not sort.
  unused.resize(std::min(unused.size(), nodes_.size() - count * 15 / 16));
  for (Node* node : unused) {
    if (node->parent != nullptr) std::ranges::replace(node->parent->children, node, nullptr);
    if (node->patch) {
      evictions_.push_back(node->slot);
      freeSlots_.push_back(node->slot);
    }
    nodes_.erase(node->key.code());
  }
}

}  // namespace farside
