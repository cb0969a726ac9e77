#include "engine/sources.h"

#include <algorithm>

#include "core/platform.h"
#include "io/url.h"
#include "scene/camera.h"
#include "tiles/bounds.h"
#include "tiles/inspect.h"

namespace farside {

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
          .googleKey = setup.googleKey};
}

Inspection inspect(const Source& source, const Setup& setup) {
  JobPool pool;
  Transport transport(transportSettingsOf(setup), pool);
  const auto fetcher = transport.open(source);
  if (!fetcher) return {.problems = {{Problem::Severity::Error, fetcher.error().where(), fetcher.error().message()}}};
  if (!(*fetcher)->allowsExtraction()) {
    throw UsageError(source.address, "its provider's terms bar reading all of it; `farside render` can draw it");
  }
  return inspectSource(source, *fetcher, kWgs84, pool);
}

Sources::Sources(const Setup& setup, Executor& executor)
    : transport_(transportSettingsOf(setup), executor),
      budget_{static_cast<std::uint64_t>(setup.options.tilesMemoryMb) << 20,
              static_cast<std::uint64_t>(setup.options.tilesTriangles)},
      errorPx_(setup.options.tilesErrorPx) {
  for (const Source& source : setup.sources) {
    fetchers_.push_back(*transport_.open(source));
    names_.push_back(displayUrl(fetchers_.back()->rootUrl()));
  }
  std::vector<SourceExtent> extents = open(setup.sources, executor);
  const bool isEarth = extents.empty() || glm::distance(extents[0].ellipsoid.radiiM, kWgs84.radiiM) < 1e5;
  if (!isEarth) {
    world_.ellipsoid = extents[0].ellipsoid;
    extents = open(setup.sources, executor);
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
