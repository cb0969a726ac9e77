#pragma once

#include <future>
#include <map>

#include "render/model_store.h"
#include "render/sheets.h"

namespace farside {

struct StoredSheet {
  Sheet sheet;
  std::uint32_t address = 0;
};

/// Makes the sheets that frames want on workers. The atlas's own are small enough to stay, but a generated body's go
/// once enough others have been seen since.
class AtlasStore {
 public:
  using Geologies = std::function<std::shared_ptr<const Geology>(BodyId)>;

  /// `geologyOf` is needed only for heavens that bake maps.
  explicit AtlasStore(Executor& executor, Geologies geologyOf = {})
      : executor_(executor), geologyOf_(std::move(geologyOf)) {}

  /// Starts on a sheet before any frame wants it.
  void prefetch(SheetKey key);
  /// Says what the next frame is drawn with. Returns whether all of it is on the device.
  bool want(const Heavens& heavens);
  /// False if no sheet is ready to go. Throws Error if one could not be made.
  bool startNextUpload(ModelStore& store);

  /// Null unless the frame wants it and it is on the device. Another size of bake stands in for one that is not.
  const StoredSheet* find(BodyId body, SheetKind kind) const;
  /// Of the maps that the frame wants.
  std::vector<Credit> credits() const;

 private:
  struct Entry {
    std::future<std::vector<Sheet>> making;
    /// One, or all those of a bake.
    std::vector<StoredSheet> sheets;
    std::vector<StoredModel> models;
    bool isStored = false;
    std::uint64_t wantedIn = 0;
  };

  void evict(ModelStore& store);

  Executor& executor_;
  Geologies geologyOf_;
  std::map<SheetKey, Entry> entries_;
  std::vector<SheetKey> wanted_;
  std::uint64_t frame_ = 0;
};

}  // namespace farside
