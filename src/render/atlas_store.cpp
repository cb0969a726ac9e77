#include "render/atlas_store.h"

#include <algorithm>
#include <ranges>

namespace farside {
namespace {

/// Each may take 35 MB.
constexpr std::size_t kMostUnwanted = 6;

}  // namespace

void AtlasStore::prefetch(SheetKey key) {
  const auto [entry, isNew] = entries_.try_emplace(key);
  entry->second.wantedIn = frame_;
  if (!isNew) return;
  const auto task = std::make_shared<std::packaged_task<std::vector<Sheet>()>>(
      [key, geology = key.bakedWidth > 0 ? geologyOf_(key.body) : nullptr] {
        return geology ? bakeSheets(*geology, key.bakedWidth) : std::vector{makeSheet(key)};
      });
  entry->second.making = task->get_future();
  executor_.submit(-1e300, [task] { (*task)(); });
}

bool AtlasStore::want(const Heavens& heavens) {
  ++frame_;
  listSheets(heavens, wanted_);
  for (const SheetKey key : wanted_) prefetch(key);
  return std::ranges::all_of(wanted_, [&](SheetKey key) { return entries_[key].isStored; });
}

void AtlasStore::evict(ModelStore& store) {
  std::vector<std::pair<std::uint64_t, SheetKey>> unwanted;
  for (const auto& [key, entry] : entries_) {
    const bool isSpare = entry.wantedIn != frame_ && (isGenerated(key.body) || key.bakedWidth > 0);
    if (isSpare) unwanted.emplace_back(entry.wantedIn, key);
  }
  std::ranges::sort(unwanted, std::greater());
  for (const auto& [frame, key] : unwanted | std::views::drop(kMostUnwanted)) {
    for (const StoredModel& model : entries_[key].models) store.release(model);
    entries_.erase(key);
  }
}

bool AtlasStore::startNextUpload(ModelStore& store) {
  for (const SheetKey key : wanted_) {
    Entry& entry = entries_[key];
    if (!entry.making.valid() || entry.making.wait_for(std::chrono::seconds(0)) != std::future_status::ready) continue;
    // The entry goes if it throws, so that a later frame fails alike and does not wait for ever.
    auto taken = entries_.extract(key);
    std::vector<Sheet> sheets = entry.making.get();
    entries_.insert(std::move(taken));
    evict(store);
    for (Sheet& sheet : sheets) {
      const std::uint32_t address = entry.models.emplace_back(store.place(std::move(sheet.packed))).address;
      entry.sheets.push_back({std::move(sheet), address});
    }
    store.afterSteps([&entry] { entry.isStored = true; });
    return true;
  }
  return false;
}

const StoredSheet* AtlasStore::find(BodyId body, SheetKind kind) const {
  const auto gives = [&](SheetKey key) {
    return key.body == body && (key.bakedWidth > 0 ? kind < SheetKind::Lights : key.kind == kind);
  };
  const auto wanted = std::ranges::find_if(wanted_, gives);
  if (wanted == wanted_.end()) return nullptr;
  auto entry = entries_.find(*wanted);
  if (entry == entries_.end() || !entry->second.isStored) {
    entry = std::ranges::find_if(entries_, [&](const auto& it) { return gives(it.first) && it.second.isStored; });
  }
  const std::size_t index = wanted->bakedWidth > 0 ? static_cast<std::size_t>(kind) : 0;
  return entry != entries_.end() && index < entry->second.sheets.size() ? &entry->second.sheets[index] : nullptr;
}

std::vector<Credit> AtlasStore::credits() const {
  std::vector<Credit> all;
  for (const SheetKey key : wanted_) {
    if (key.kind == SheetKind::Figure || key.kind == SheetKind::Rings || key.bakedWidth > 0) continue;
    const Credit credit =
        key.kind == SheetKind::MilkyWay ? milkyWayCredit() : mapCredit(key.body, static_cast<MapKind>(key.kind));
    if (!std::ranges::contains(all, credit)) all.push_back(credit);
  }
  return all;
}

}  // namespace farside
