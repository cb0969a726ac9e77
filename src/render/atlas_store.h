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

/// Makes the sheets that frames want on workers, and keeps them. The whole atlas is small enough to stay.
class AtlasStore {
 public:
  explicit AtlasStore(Executor& executor) : executor_(executor) {}

  /// Starts on a sheet before any frame wants it.
  void prefetch(SheetKey key);
  /// Says what the next frame is drawn with. Returns whether all of it is on the device.
  bool want(const Heavens& heavens);
  /// False if no sheet is ready to go. Throws Error if one could not be made.
  bool startNextUpload(ModelStore& store);

  /// Null unless the frame wants it and it is on the device.
  const StoredSheet* find(BodyId body, SheetKind kind) const;
  /// Of the maps that the frame wants.
  std::vector<Credit> credits() const;

 private:
  struct Entry {
    std::future<Sheet> making;
    StoredSheet stored;
    bool isStored = false;
  };

  Executor& executor_;
  std::map<SheetKey, Entry> entries_;
  std::vector<SheetKey> wanted_;
};

}  // namespace farside
