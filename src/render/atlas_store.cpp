#include "render/atlas_store.h"

#include <algorithm>

namespace farside {

void AtlasStore::prefetch(SheetKey key) {
  const auto [entry, isNew] = entries_.try_emplace(key);
  if (!isNew) return;
  const auto task = std::make_shared<std::packaged_task<Sheet()>>([key] { return makeSheet(key); });
  entry->second.making = task->get_future();
  executor_.submit(-1e300, [task] { (*task)(); });
}

bool AtlasStore::want(const Heavens& heavens) {
  listSheets(heavens, wanted_);
  for (const SheetKey key : wanted_) prefetch(key);
  return std::ranges::all_of(wanted_, [&](SheetKey key) { return entries_[key].isStored; });
}

bool AtlasStore::startNextUpload(ModelStore& store) {
  for (const SheetKey key : wanted_) {
    Entry& entry = entries_[key];
    if (!entry.making.valid() || entry.making.wait_for(std::chrono::seconds(0)) != std::future_status::ready) continue;
    // The entry goes if it throws, so that a later frame fails alike and does not wait for ever.
    auto taken = entries_.extract(key);
    entry.stored.sheet = entry.making.get();
    entries_.insert(std::move(taken));
    store.startAddingSheet(std::move(entry.stored.sheet.packed), [&entry](std::uint32_t address) {
      entry.stored.address = address;
      entry.isStored = true;
    });
    return true;
  }
  return false;
}

const StoredSheet* AtlasStore::find(BodyId body, SheetKind kind) const {
  const SheetKey key{body, kind};
  if (!std::ranges::contains(wanted_, key)) return nullptr;
  const auto entry = entries_.find(key);
  return entry != entries_.end() && entry->second.isStored ? &entry->second.stored : nullptr;
}

std::vector<Credit> AtlasStore::credits() const {
  std::vector<Credit> all;
  for (const SheetKey key : wanted_) {
    if (key.kind == SheetKind::Figure || key.kind == SheetKind::Rings) continue;
    const Credit credit =
        key.kind == SheetKind::MilkyWay ? milkyWayCredit() : mapCredit(key.body, static_cast<MapKind>(key.kind));
    if (!std::ranges::contains(all, credit)) all.push_back(credit);
  }
  return all;
}

}  // namespace farside
