#pragma once

#include <memory>
#include <vector>

#include "core/job_pool.h"
#include "cosmos/satellite_layer.h"
#include "engine/terrains.h"
#include "farside/renderer.h"
#include "io/transport.h"
#include "scene/frame_description.h"
#include "space/datum.h"

namespace farside {

TransportSettings transportSettingsOf(const Setup& setup);

/// What the tiles are on.
struct World {
  BodyId body = kEarth;
  /// The body's own, unless the tiles give radii that no body has. They are then shown bare.
  Datum datum;
  bool isBare = false;
};

/// The open sources of one scene, and the world that they turn out to be on.
class Sources {
 public:
  /// Waits for each source's first file, and throws if one cannot be opened.
  Sources(const Setup& setup, Executor& executor);
  ~Sources();

  const World& world() const { return world_; }
  TileStreamer& streamer() { return *streamer_; }
  const TileStreamer& streamer() const { return *streamer_; }
  Terrains& terrains() const { return *terrains_; }
  /// False where tiles are the whole ground themselves.
  bool drawsGround(BodyId body) const { return drawsGround_ && (!areTilesGround_ || body != world_.body); }
  const std::vector<std::string>& assumptions() const { return assumptions_; }
  /// Null without a catalogue.
  SatelliteLayer* satellites() const { return satellites_.get(); }
  /// Of the tiles on screen and of the catalogues.
  std::vector<Credit> credits() const;
  /// What was skipped in them.
  const std::vector<Problem>& warnings() const { return warnings_; }
  /// As the user gave them, less any keys: the streamer's sources by their numbers, and then the rest.
  const std::vector<std::string>& names() const { return names_; }
  /// Throws UsageError if a provider's terms bar making data from its tiles.
  void checkExtractable() const;
  bool hasTiles() const { return !fetchers_.empty(); }
  bool hasNamedTiles() const { return hasNamedTiles_; }
  /// Whether any source is at one place, rather than all over a body.
  bool hasPlace() const { return !boxesInBody_.empty(); }

  TileView sightOf(const glm::dmat4& bodyFromCamera, const Lens& lens, std::optional<double> clockS) const;
  const TileBudget& budget() const { return budget_; }
  View framing(View view, const std::optional<Look>& look) const;

 private:
  /// Opens the catalogues and the ground's layers, and returns the sources that are left for the streamer.
  std::vector<Source> sortOut(const Setup& setup, Executor& executor);
  void addLayer(GroundLayer layer, const std::string& name, const Setup& setup);
  void fitGround(std::vector<SourceExtent>& extents);
  std::vector<SourceExtent> open(const std::vector<Source>& sources, Executor& executor);

  /// The transport has its own, since jobs of the other wait for it.
  JobPool reading_;
  Transport transport_;
  /// Jobs of the streamer may outlive this, and share it.
  std::shared_ptr<Terrains> terrains_;
  bool drawsGround_;
  bool areTilesGround_ = false;
  bool hasLayers_ = false;
  bool hasNamedTiles_ = false;
  std::vector<std::string> assumptions_;
  std::vector<std::shared_ptr<Fetcher>> fetchers_;
  std::unique_ptr<TileStreamer> streamer_;
  std::unique_ptr<SatelliteLayer> satellites_;
  std::vector<Credit> catalogueCredits_;
  std::vector<Problem> warnings_;
  std::vector<std::string> names_;
  std::vector<OrientedBox> boxesInBody_;
  World world_;
  /// Sources with no place of their own stand at 0° N, 0° E, so that one kind of camera serves all.
  glm::dmat4 bodyFromTiles_{1};
  TileBudget budget_;
  double errorPx_;
};

}  // namespace farside
