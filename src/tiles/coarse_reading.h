#pragma once

#include <functional>

#include "tiles/loader.h"
#include "tiles/tree.h"

namespace farside {

/// The largest tiles of a source, as far as a small budget goes. The same source always gives the same ones.
struct CoarseReading {
  struct Content {
    /// With no images, and none of the meshes that are copied many times.
    Model model;
    glm::dmat4 sourceFromModel{1};
    Bounds bounds;
  };
  /// One of the finest tiles that are known and were not read.
  struct Unread {
    Bounds bounds;
    /// How far it may stray from the contents above it. Infinite if there are none.
    double errorM = 0;
  };

  std::vector<Content> contents;
  std::vector<Unread> unread;
};

/// Waits for the loader, and stops early once `isEnough`. Files that fail are passed over.
CoarseReading readCoarsely(const Node& root, Loader& loader, const std::function<bool(const CoarseReading&)>& isEnough);

}  // namespace farside
