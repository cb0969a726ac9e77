#pragma once

#include <vector>

#include "tiles/tree.h"

namespace farside {

/// The contents that have been taken: their ids, their total cost, and which goes first.
class Residents {
 public:
  struct Entry {
    Slot* slot = nullptr;  ///< Null while the id is free.
    glm::dmat4 bodyFromModel{1};
    std::string copyright;
    std::shared_ptr<const FeatureTable> features;
  };

  ContentId add(Entry entry);
  /// Evicts the least recently used until `incoming` fits beside the rest, sparing those used in `frame`.
  void makeRoom(const Cost& incoming, const TileBudget& budget, std::uint64_t frame);
  /// The ids that were evicted, which may be used again from now on.
  std::vector<ContentId> takeEvictions();

  const Cost& cost() const { return cost_; }
  const Entry& operator[](ContentId content) const { return entries_.at(content); }

 private:
  std::vector<Entry> entries_;
  std::vector<ContentId> free_;
  std::vector<ContentId> evicted_;
  std::vector<Slot*> candidates_;
  Cost cost_;
};

}  // namespace farside
