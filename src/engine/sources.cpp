#include "engine/sources.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/platform.h"
#include "cosmos/ephemeris.h"
#include "cosmos/rings.h"
#include "engine/add_new.h"
#include "ground/inspect.h"
#include "ground/tiled.h"
#include "io/root_preview.h"
#include "io/url.h"
#include "scene/camera.h"
#include "scene/footing.h"
#include "tiles/bounds.h"
#include "tiles/inspect.h"

namespace farside {
namespace {

constexpr double kRingsTiltDeg = 20;
/// Off the Earth, a smaller model stands on the invented ground, where a larger one keeps it away.
constexpr double kLargestLanderM = 150;
/// From the Earth's centre.
constexpr double kLowOrbitsM = 7.6e6;

bool areAlike(const Ellipsoid& a, const Ellipsoid& b) { return glm::distance(a.radiiM, b.radiiM) < 0.015 * b.radiiM.x; }

std::optional<BodyId> bodyWith(const Ellipsoid& ellipsoid) {
  const auto unlikeness = [&](const Body& body) { return glm::distance(body.ellipsoid.radiiM, ellipsoid.radiiM); };
  const auto nearest = std::ranges::min_element(solarBodies(), {}, unlikeness);
  if (!areAlike(ellipsoid, nearest->ellipsoid)) return std::nullopt;
  return static_cast<BodyId>(nearest - solarBodies().begin());
}

Inspection inspectCatalogue(RootPreview& root, Executor& executor) {
  const Bytes bytes = root.take();
  SatelliteLayer layer(executor, "");
  std::vector<Problem> warnings = layer.add(displayUrl(root.rootUrl()), bytes);
  return {.kind = "satellites",
          .files = {{"satellites", 1}},
          .bytes = bytes.size(),
          .features = layer.size(),
          .problems = std::move(warnings)};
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

Inspection inspect(const Source& source, const Setup& setup) try {
  JobPool pool;
  Transport transport(transportSettingsOf(setup), pool);
  const BodyId body = setup.body.empty() ? kEarth : bodyNamed(setup.body);
  if (const auto layer = openTiledAddress(source, transport, setup.options, body, setup.date))
    return inspectGround(*layer, body);
  const std::shared_ptr<Fetcher> fetcher = *transport.open(source);
  if (!fetcher->allowsExtraction()) {
    throw UsageError(source.address, "its provider's terms bar reading all of it; `farside render` can draw it");
  }
  const auto root = std::make_shared<RootPreview>(fetcher);
  if (const auto layer = openGroundRoot(source, root, transport, body)) return inspectGround(*layer, body);
  if (isSatelliteCatalogue(root->start())) return inspectCatalogue(*root, pool);
  return inspectSource(source, root, datumOf(body).ellipsoid, pool);
} catch (const UsageError&) {
  throw;
} catch (const Error& error) {
  return {.problems = {{Problem::Severity::Error, error.where(), error.message()}}};
}

Sources::Sources(const Setup& setup, Executor& executor)
    : transport_(transportSettingsOf(setup), reading_),
      terrains_(std::make_shared<Terrains>(transport_, setup)),
      drawsGround_(setup.options.groundDraw && !setup.bare),
      budget_{static_cast<std::uint64_t>(setup.options.tilesMemoryMb) << 20,
              static_cast<std::uint64_t>(setup.options.tilesTriangles)},
      errorPx_(setup.options.tilesErrorPx) {
  world_.body = setup.body.empty() ? kEarth : bodyNamed(setup.body);
  const std::vector<Source> tiled = sortOut(setup, executor);
  world_.datum = datumOf(world_.body);
  world_.isBare = setup.bare;
  hasNamedTiles_ = !tiled.empty();
  std::vector<SourceExtent> extents = open(tiled, executor);
  if (!extents.empty() && !areAlike(extents[0].ellipsoid, world_.datum.ellipsoid)) {
    const std::optional<BodyId> body = bodyWith(extents[0].ellipsoid);
    world_ = {body.value_or(world_.body), body ? datumOf(*body) : Datum{extents[0].ellipsoid}, setup.bare || !body};
    extents = open(tiled, executor);
  }

  const auto unplaced = std::ranges::find(extents, false, &SourceExtent::onGlobe);
  if (unplaced != extents.end()) {
    if (std::ranges::any_of(extents, &SourceExtent::onGlobe)) {
      throw UsageError(names_[unplaced - extents.begin()],
                       "has no place on the globe, unlike the other sources; follow it with --origin=LAT,LON,HEIGHT");
    }
    bodyFromTiles_ = world_.datum.ellipsoid.bodyFromEnu({});
    world_.isBare = true;
  }
  for (const SourceExtent& extent : extents) {
    warnings_.insert(warnings_.end(), extent.warnings.begin(), extent.warnings.end());
    for (const OrientedBox& box : extent.detail) boxesInBody_.push_back(transformBox(bodyFromTiles_, box));
  }
  if (world_.isBare && hasLayers_) {
    throw UsageError("", "heights and maps need a globe; leave out --bare, and give any unplaced model an --origin");
  }
  if (world_.isBare) return;
  fitGround(extents);
  if (extents.empty()) boxesInBody_ = terrains_->boxesOfLayers(world_.body);
  // These buildings are made for that terrain, and would float over the atlas or sink into it.
  if (setup.online && extents.empty() && world_.body == kEarth && terrains_->hasOnlineHeights(kEarth)) {
    const Source buildings = onlineBuildings(setup.options);
    fetchers_.push_back(*transport_.open(buildings));
    names_.insert(names_.begin(), displayUrl(fetchers_[0]->rootUrl()));
    streamer_->add(buildings, fetchers_[0]);
  }
}

Sources::~Sources() { terrains_->close(); }

void Sources::fitGround(std::vector<SourceExtent>& extents) {
  if (!drawsGround_) return;
  for (std::uint32_t i = 0; i < extents.size(); ++i) extents[i].underside = streamer_->readUnderside(i, world_.datum);
  areTilesGround_ = replacesGround(extents);
  std::vector<HeldGround> underModels;
  for (const SourceExtent& extent : extents) {
    const glm::dmat3& axesM = extent.box.halfAxesM;
    const double radiusM = glm::length(glm::dvec3(glm::length(axesM[0]), glm::length(axesM[1]), glm::length(axesM[2])));
    if (world_.body != kEarth && radiusM < kLargestLanderM) continue;
    const Location centre = world_.datum.locationOf(world_.datum.ellipsoid.toGeodetic(extent.box.centreM));
    // A box round much of the body has no one place on it.
    const bool isWide = radiusM > 0.3 * world_.datum.ellipsoid.radiiM.x;
    underModels.push_back({upAt(geodeticFromLocation(centre)), isWide ? INFINITY : radiusM});
  }
  terrains_->setFooting(world_.body, footingOf(extents, world_.datum), std::move(underModels));
}

void Sources::addLayer(GroundLayer layer, const std::string& name, const Setup& setup) {
  if (!std::exchange(hasLayers_, true) && setup.body.empty()) world_.body = layer.body.value_or(kEarth);
  names_.push_back(name);
  warnings_.insert(warnings_.end(), layer.warnings.begin(), layer.warnings.end());
  for (const std::string& assumption : layer.assumptions) assumptions_.push_back((name + ": ").append(assumption));
  const BodyId body = layer.body.value_or(world_.body);
  terrains_->add(body, std::move(layer));
}

std::vector<Source> Sources::sortOut(const Setup& setup, Executor& executor) {
  std::vector<std::optional<GroundLayer>> layers;
  std::vector<std::shared_ptr<RootPreview>> roots;
  for (const Source& source : setup.sources) {
    layers.push_back(openTiledAddress(source, transport_, setup.options, world_.body, setup.date));
    roots.push_back(layers.back() ? nullptr : std::make_shared<RootPreview>(*transport_.open(source)));
  }
  std::vector<Source> tiled;
  for (std::size_t i = 0; i < roots.size(); ++i) {
    const Source& source = setup.sources[i];
    const std::string name = displayUrl(roots[i] ? roots[i]->rootUrl() : source.address);
    if (roots[i]) layers[i] = openGroundRoot(source, roots[i], transport_, world_.body);
    if (layers[i]) {
      addLayer(*std::move(layers[i]), name, setup);
    } else if (isSatelliteCatalogue(roots[i]->start())) {
      if (!satellites_) satellites_ = std::make_unique<SatelliteLayer>(executor, setup.options.satelliteTrails);
      std::ranges::move(satellites_->add(name, roots[i]->take()), std::back_inserter(warnings_));
      names_.push_back(name);
      std::ranges::copy(roots[i]->credits(), std::back_inserter(catalogueCredits_));
    } else {
      names_.insert(names_.begin() + std::ssize(tiled), name);
      fetchers_.push_back(roots[i]);
      tiled.push_back(source);
    }
  }
  return tiled;
}

std::vector<SourceExtent> Sources::open(const std::vector<Source>& sources, Executor& executor) {
  GroundHeights ground;
  if (drawsGround_) ground = std::bind_front(&Terrains::surfaceHeights, terrains_, world_.body);
  streamer_ = std::make_unique<TileStreamer>(world_.datum.ellipsoid, executor, std::move(ground));
  for (std::size_t i = 0; i < sources.size(); ++i) {
    // The streamer's latitudes are geodetic on every body.
    Source source = sources[i];
    if (source.origin && world_.datum.isPlanetocentric) {
      source.origin = locationFromGeodetic(world_.datum.placeOf(*source.origin));
    }
    streamer_->add(source, fetchers_[i]);
  }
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

std::vector<Credit> Sources::credits() const {
  std::vector<Credit> all = streamer_->credits();
  addNew(catalogueCredits_, all);
  return all;
}

void Sources::checkExtractable() const {
  for (std::size_t i = 0; i < fetchers_.size(); ++i) {
    if (!fetchers_[i]->allowsExtraction()) {
      throw UsageError(names_[i], "its provider's terms bar making data from it; ask only for a .png or .jpg picture");
    }
  }
}

TileView Sources::sightOf(const glm::dmat4& bodyFromCamera, const Lens& lens, std::optional<double> clockS) const {
  return {inverseRigid(bodyFromTiles_) * bodyFromCamera, lens, errorPx_, !world_.isBare, clockS};
}

View Sources::framing(View view, const std::optional<Look>& look) const {
  view.body = bodyOf(world_.body).address;
  if (hasPlace()) return viewOfBoxes(view, look, boxesInBody_, world_.datum);
  Location over = kFirstPlace;
  if (!ringsOf(world_.body).empty() && reachOf(world_.body) > 1.5 * world_.datum.ellipsoid.radiiM.x) {
    // On the lit side of the rings.
    const UniversePose pose = poseOf(world_.body, {view.utcS});
    over.latitudeDeg = std::copysign(
        kRingsTiltDeg, glm::dot(poseOf(starOf(world_.body), {view.utcS}).origin - pose.origin, pose.axes[2]));
  }
  return viewOfBody(view, look, over, satellites_ && world_.body == kEarth ? kLowOrbitsM : reachOf(world_.body),
                    world_.datum);
}

}  // namespace farside
