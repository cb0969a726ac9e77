#include "engine/sources.h"

#include <algorithm>

#include "core/platform.h"
#include "io/root_preview.h"
#include "io/url.h"
#include "scene/camera.h"
#include "tiles/bounds.h"
#include "tiles/inspect.h"

namespace farside {
namespace {

Inspection inspectCatalogue(RootPreview& root, Executor& executor) try {
  const Bytes bytes = root.take();
  SatelliteLayer layer(executor, "");
  std::vector<Problem> warnings = layer.add(displayUrl(root.rootUrl()), bytes);
  return {.kind = "satellites",
          .files = {{"satellites", 1}},
          .bytes = bytes.size(),
          .features = layer.size(),
          .problems = std::move(warnings)};
} catch (const Error& error) {
  return {.problems = {{Problem::Severity::Error, error.where(), error.message()}}};
}

}  // namespace

TransportSettings transportSettingsOf(const Setup& setup) {
  const Options& options = setup.options;
  options.check();
  return {.connections = options.connections,
          .connectionsPerHost = options.connectionsPerHost,
          .timeoutS = options.timeoutS,
          .retries = options.retries,
          .online = setup.online,
          .cacheFolder = options.cacheSizeMb > 0 ? cacheFolder() : "",
          .cacheLimitBytes = static_cast<std::uint64_t>(options.cacheSizeMb) << 20,
          .ionUrl = options.ionUrl,
          .ionToken = setup.ionToken,
          .googleUrl = options.googleUrl,
          .googleKey = setup.googleKey,
          .celestrakUrl = options.celestrakUrl,
          .celestrakFolder = cacheFolder() / "celestrak"};
}

Inspection inspect(const Source& source, const Setup& setup) {
  JobPool pool;
  Transport transport(transportSettingsOf(setup), pool);
  const auto fetcher = transport.open(source);
  if (!fetcher) return {.problems = {{Problem::Severity::Error, fetcher.error().where(), fetcher.error().message()}}};
  if (!(*fetcher)->allowsExtraction()) {
    throw UsageError(source.address, "its provider's terms bar reading all of it; `farside render` can draw it");
  }
  const auto root = std::make_shared<RootPreview>(*fetcher);
  if (isSatelliteCatalogue(root->start())) return inspectCatalogue(*root, pool);
  return inspectSource(source, root, kWgs84, pool);
}

Sources::Sources(const Setup& setup, Executor& executor)
    : transport_(transportSettingsOf(setup), executor),
      budget_{static_cast<std::uint64_t>(setup.options.tilesMemoryMb) << 20,
              static_cast<std::uint64_t>(setup.options.tilesTriangles)},
      errorPx_(setup.options.tilesErrorPx) {
  const std::vector<Source> tiled = sortOut(setup, executor);
  std::vector<SourceExtent> extents = open(tiled, executor);
  const bool isEarth = extents.empty() || glm::distance(extents[0].ellipsoid.radiiM, kWgs84.radiiM) < 1e5;
  if (!isEarth) {
    world_.ellipsoid = extents[0].ellipsoid;
    extents = open(tiled, executor);
  }

  const auto unplaced = std::ranges::find(extents, false, &SourceExtent::onGlobe);
  if (unplaced != extents.end()) {
    if (std::ranges::any_of(extents, &SourceExtent::onGlobe)) {
      throw UsageError(names_[unplaced - extents.begin()],
                       "has no place on the globe, unlike the other sources; follow it with --origin=LAT,LON,HEIGHT");
    }
    bodyFromTiles_ = world_.ellipsoid.bodyFromEnu({});
  }
  world_.showsGlobe = isEarth && !setup.bare && unplaced == extents.end();
  for (const SourceExtent& extent : extents) {
    for (const OrientedBox& box : extent.detail) boxesInBody_.push_back(transformBox(bodyFromTiles_, box));
  }
}

std::vector<Source> Sources::sortOut(const Setup& setup, Executor& executor) {
  std::vector<std::shared_ptr<RootPreview>> roots;
  roots.reserve(setup.sources.size());
  for (const Source& source : setup.sources) roots.push_back(std::make_shared<RootPreview>(*transport_.open(source)));
  std::vector<Source> tiled;
  for (std::size_t i = 0; i < roots.size(); ++i) {
    const std::string name = displayUrl(roots[i]->rootUrl());
    if (isSatelliteCatalogue(roots[i]->start())) {
      if (!satellites_) satellites_ = std::make_unique<SatelliteLayer>(executor, setup.options.satelliteTrails);
      std::ranges::move(satellites_->add(name, roots[i]->take()), std::back_inserter(warnings_));
      names_.push_back(name);
    } else {
      names_.insert(names_.begin() + std::ssize(tiled), name);
      fetchers_.push_back(roots[i]);
      tiled.push_back(setup.sources[i]);
    }
  }
  return tiled;
}

std::vector<SourceExtent> Sources::open(const std::vector<Source>& sources, Executor& executor) {
  streamer_ = std::make_unique<TileStreamer>(world_.ellipsoid, executor);
  for (std::size_t i = 0; i < sources.size(); ++i) streamer_->add(sources[i], fetchers_[i]);
  std::vector<SourceExtent> extents;
  while (extents.size() < sources.size()) {
    if (const auto extent = streamer_->extent(static_cast<std::uint32_t>(extents.size()))) {
      extents.push_back(**extent);
    } else {
      streamer_->waitForProgress(0.1);
    }
  }
  return extents;
}

void Sources::checkExtractable() const {
  for (std::size_t i = 0; i < fetchers_.size(); ++i) {
    if (!fetchers_[i]->allowsExtraction()) {
      throw UsageError(names_[i], "its provider's terms bar making data from it; ask only for a .png or .jpg picture");
    }
  }
}

TileView Sources::sightOf(const View& view, std::optional<double> clockS) const {
  view.check();
  return {inverseRigid(bodyFromTiles_) * bodyFromCamera(view, world_.ellipsoid), lensOf(view), errorPx_,
          world_.showsGlobe, clockS};
}

View Sources::framing(const View& view, const std::optional<Look>& look) const {
  return viewOfBoxes(view, look, boxesInBody_, world_.ellipsoid);
}

}  // namespace farside
