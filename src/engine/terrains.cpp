#include "engine/terrains.h"

#include <algorithm>

#include "core/units.h"
#include "farside/data.h"
#include "ground/cube.h"
#include "ground/raster.h"
#include "ground/recipe.h"
#include "ground/tiled.h"

namespace farside {
namespace {

/// A layer that is wider than this is framed as the whole body.
constexpr double kWidestFramedDeg = 40;
constexpr std::uint32_t kFramingSide = 17;

OrientedBox boxOf(const GeoBox& extent, const Terrain& terrain) {
  const Datum datum = datumOf(terrain.body());
  const glm::dvec2 sizeDeg(extent.eastDeg - extent.westDeg, extent.northDeg - extent.southDeg);
  std::vector<glm::dvec2> placesDeg;
  for (std::uint32_t i = 0; i < kFramingSide * kFramingSide; ++i) {
    const glm::dvec2 offsetDeg =
        sizeDeg * glm::dvec2(glm::uvec2(i % kFramingSide, i / kFramingSide)) / (kFramingSide - 1.0);
    placesDeg.emplace_back(std::remainder(extent.westDeg + offsetDeg.x, 360), extent.southDeg + offsetDeg.y);
  }
  Survey survey{placesDeg, kFramingSide, extent,
                radiansFromDegrees(sizeDeg.y) * datum.ellipsoid.radiiM.x / kFramingSide};
  std::vector<GroundSample> samples(placesDeg.size());
  terrain.sampleHeights(survey, samples);

  const auto placeOf = [&](std::size_t i) { return geodeticFromLocation({placesDeg[i].y, placesDeg[i].x}); };
  const glm::dmat3 axes = enuAxesAt(placeOf(placesDeg.size() / 2));
  glm::dvec3 lowM{INFINITY};
  glm::dvec3 highM{-INFINITY};
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const glm::dvec3 pointM = groundPointM(datum, upAt(placeOf(i)), samples[i].surfaceM) * axes;
    lowM = glm::min(lowM, pointM);
    highM = glm::max(highM, pointM);
  }
  const glm::dvec3 halfM = (highM - lowM) / 2.0;
  return {axes * (lowM + halfM), {axes[0] * halfM.x, axes[1] * halfM.y, axes[2] * halfM.z}};
}

}  // namespace

Terrains::Terrains(Transport& transport, const Setup& setup)
    : transport_(transport), options_(setup.options), isOnline_(setup.online) {}

void Terrains::add(BodyId body, GroundLayer layer) {
  const std::scoped_lock lock(mutex_);
  entries_[body].named.push_back(std::move(layer));
}

void Terrains::setFooting(BodyId body, std::shared_ptr<const Footing> footing, std::vector<HeldGround> underModels) {
  const std::scoped_lock lock(mutex_);
  entries_[body].footing = std::move(footing);
  entries_[body].underModels = std::move(underModels);
}

std::shared_ptr<const Geology> Terrains::geologyOf(BodyId body) {
  if (options_.groundInvent == "false" || !hasGeology(body)) return nullptr;
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const Geology>& geology = entries_[body].geology;
  if (!geology) geology = std::make_shared<Geology>(body, sculptQueue_);
  return geology;
}

Terrains::Entry& Terrains::opened(BodyId body) {
  Entry& entry = entries_[body];
  if (entry.plain) return entry;
  std::vector<GroundLayer> layers;
  if (isOnline_ && !isClosed_) layers = openOnlineLayers(body, transport_, options_, missing_);
  entry.hasOnlineHeights =
      std::ranges::any_of(layers, [](const GroundLayer& layer) { return layer.heights != nullptr; });
  for (const Source& source : isClosed_ ? std::vector<Source>() : installedSources(bodyOf(body).address)) {
    // Whoever names heights for the whole body wants to see those, however coarse they are.
    if (Terrain(body, entry.named).coversBody()) break;
    const auto layer = attempt([&] {
      return openGroundRoot(source, std::make_shared<RootPreview>(*transport_.open(source)), transport_, body);
    });
    if (!layer) missing_.push_back({Problem::Severity::Error, layer.error().where(), layer.error().message()});
    if (layer && *layer) layers.push_back(**layer);
  }
  layers.insert(layers.end(), entry.named.begin(), entry.named.end());
  entry.plain = std::make_shared<Terrain>(body, std::move(layers));
  return entry;
}

std::shared_ptr<const Terrain> Terrains::of(BodyId body) {
  const std::shared_ptr<const Geology> geology = geologyOf(body);
  const std::scoped_lock lock(mutex_);
  Entry& entry = opened(body);
  if (entry.whole) return entry.whole;
  const std::vector<GroundLayer>& layers = entry.plain->layers();
  const auto invention =
      geology ? std::make_shared<Invention>(geology, layers, entry.underModels, options_.groundInvent == "true")
              : nullptr;
  return entry.whole = std::make_shared<Terrain>(body, layers, entry.footing, invention);
}

bool Terrains::hasOnlineHeights(BodyId body) {
  const std::scoped_lock lock(mutex_);
  return opened(body).hasOnlineHeights;
}

std::vector<Problem> Terrains::missing() const {
  const std::scoped_lock lock(mutex_);
  return missing_;
}

void Terrains::surfaceHeights(BodyId body, std::span<const glm::dvec2> placesDeg, std::span<double> heightsM) {
  std::unique_lock lock(mutex_);
  if (isClosed_ || placesDeg.empty()) return;
  const std::shared_ptr<const Terrain> terrain = opened(body).plain;
  lock.unlock();
  Survey survey{placesDeg, static_cast<std::uint32_t>(placesDeg.size()), boxAround(placesDeg), 0, &isClosed_};
  std::vector<GroundSample> samples(placesDeg.size());
  terrain->sampleHeights(survey, samples);
  std::ranges::transform(samples, heightsM.begin(), &GroundSample::surfaceM);
}

void Terrains::close() {
  const std::scoped_lock lock(mutex_);
  isClosed_ = true;
  sculptQueue_->close();
}

std::vector<OrientedBox> Terrains::boxesOfLayers(BodyId body) {
  std::vector<GeoBox> extents;
  {
    const std::scoped_lock lock(mutex_);
    for (const GroundLayer& layer : entries_[body].named)
      extents.push_back(layer.heights ? layer.heights->extent() : layer.colors->extent());
  }
  std::vector<OrientedBox> boxes;
  for (const GeoBox& extent : extents) {
    if (std::max(extent.eastDeg - extent.westDeg, extent.northDeg - extent.southDeg) < kWidestFramedDeg) {
      boxes.push_back(boxOf(extent, *of(body)));
    }
  }
  return boxes;
}

std::optional<GroundLayer> openGroundRoot(const Source& source, const std::shared_ptr<RootPreview>& root,
                                          Transport& transport, BodyId body) {
  if (auto layer = openTiledRoot(source, root, transport, body)) return layer;
  return openRaster(source, *root, body);
}

}  // namespace farside
