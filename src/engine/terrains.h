#pragma once

#include <map>
#include <mutex>

#include "farside/renderer.h"
#include "ground/invention.h"
#include "io/root_preview.h"
#include "io/transport.h"
#include "space/oriented_box.h"

namespace farside {

/// Each body's terrain: the user's layers, over the downloaded and the online ones. Safe from any thread.
class Terrains {
 public:
  /// `transport` must last until `close`.
  Terrains(Transport& transport, const Setup& setup);

  /// These two come before the body's terrain is first asked for.
  void add(BodyId body, GroundLayer layer);
  void setFooting(BodyId body, std::shared_ptr<const Footing> footing, std::vector<HeldGround> underModels);

  /// Whoever has the device must answer it, or patches, heights and bakes wait.
  const std::shared_ptr<SculptQueue>& sculptQueue() const { return sculptQueue_; }
  /// Null if nothing is to be invented on the body.
  std::shared_ptr<const Geology> geologyOf(BodyId body);

  /// The first call for a body opens its services, and waits for them.
  std::shared_ptr<const Terrain> of(BodyId body);
  /// Whether a keyless service gives its heights. It waits as `of` does.
  bool hasOnlineHeights(BodyId body);
  /// The services that could not be opened.
  std::vector<Problem> missing() const;

  /// As GroundHeights, with no footing and nothing invented.
  void surfaceHeights(BodyId body, std::span<const glm::dvec2> placesDeg, std::span<double> heightsM);
  /// Makes whatever waits in `surfaceHeights` give up, and later calls do nothing.
  void close();

  /// In the body's frame, round each of the user's layers that covers only part of it.
  std::vector<OrientedBox> boxesOfLayers(BodyId body);

 private:
  struct Entry {
    std::vector<GroundLayer> named;
    std::shared_ptr<const Footing> footing;
    std::shared_ptr<const Terrain> plain;
    std::vector<HeldGround> underModels;
    std::shared_ptr<const Geology> geology;
    /// With its footing and its invention.
    std::shared_ptr<const Terrain> whole;
    bool hasOnlineHeights = false;
  };

  Entry& opened(BodyId body);

  Transport& transport_;
  Options options_;
  bool isOnline_;
  std::atomic<bool> isClosed_ = false;
  std::shared_ptr<SculptQueue> sculptQueue_ = std::make_shared<SculptQueue>();
  mutable std::mutex mutex_;
  std::map<BodyId, Entry> entries_;
  std::vector<Problem> missing_;
};

/// Nothing if it is not a raster or a pyramid of tiles. Throws Error.
std::optional<GroundLayer> openGroundRoot(const Source& source, const std::shared_ptr<RootPreview>& root,
                                          Transport& transport, BodyId body);

}  // namespace farside
