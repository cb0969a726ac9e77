#include "tiles/residents.h"

#include <algorithm>
#include <utility>

namespace farside {

ContentId Residents::add(Entry entry) {
  if (free_.empty()) {
    free_.push_back(static_cast<ContentId>(entries_.size()));
    entries_.emplace_back();
  }
  Slot& slot = *entry.slot;
  slot.state = Slot::State::Resident;
  slot.content = free_.back();
  free_.pop_back();
  cost_ = cost_ + slot.cost;
  entries_[slot.content] = std::move(entry);
  return slot.content;
}

void Residents::makeRoom(const Cost& incoming, const TileBudget& budget, std::uint64_t frame) {
  if ((cost_ + incoming).fits(budget)) return;
  candidates_.clear();
  for (const Entry& entry : entries_) {
    if (entry.slot != nullptr && entry.slot->usedFrame != frame) candidates_.push_back(entry.slot);
  }
  std::ranges::sort(candidates_, {}, [](const Slot* slot) { return std::pair(slot->usedFrame, slot->content); });
  for (Slot* slot : candidates_) {
    if ((cost_ + incoming).fits(budget)) break;
    cost_ = cost_ - slot->cost;
    slot->state = Slot::State::Absent;
    entries_[slot->content] = {};
    evicted_.push_back(slot->content);
  }
}

std::vector<ContentId> Residents::takeEvictions() {
  free_.insert(free_.end(), evicted_.begin(), evicted_.end());
  return std::exchange(evicted_, {});
}

}  // namespace farside
