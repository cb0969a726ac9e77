#include "engine/ground_driver.h"

#include <algorithm>
#include <thread>

namespace farside {
namespace {

/// Each waits for a disk, a server or the device.
constexpr unsigned kLeastThreads = 64;
/// Under this, even a smooth body has grain to show.
constexpr double kGrainHeightM = 100e3;
/// With its share of a frame's clusters, and then with its pictures too.
constexpr std::size_t kPatchBytes = 160'000;
constexpr std::size_t kPaintedPatchBytes = 590'000;
/// Their heights must fit one binding, with those that arrive before the next eviction.
constexpr std::size_t kMostPatches = 3400;

bool hasColors(const Terrain& terrain) {
  return std::ranges::any_of(terrain.layers(), [](const GroundLayer& layer) { return layer.colors != nullptr; });
}

}  // namespace

GroundDriver::GroundDriver(Sources& sources, GroundPass& pass, const Options& options)
    : sources_(sources), pass_(pass), options_(options) {}

void GroundDriver::update(const Heavens& heavens, const Lens& lens, std::optional<double> clockS) {
  choice_ = nullptr;
  const SeenBody& body = heavens.bodies[0];
  const Ellipsoid& ellipsoid = bodyOf(body.id).ellipsoid;
  if (!sources_.drawsGround(body.id) || body.tier != Tier::Sphere || bodyOf(body.id).nature.isGiant) return;
  const std::shared_ptr<const Terrain> terrain = sources_.terrains().of(body.id);
  const double heightM = std::max(ellipsoid.radialHeightM(glm::dvec3(body.bodyFromCamera[3])), 1.0);
  // A figure is already its own shape, so it hands over only when a sample of it spans many pixels.
  const bool isFigure = bodyOf(body.id).isIrregular && terrain->layers().empty();
  const double reliefPx = (isFigure ? 5e-4 * ellipsoid.radiiM.x : 0.5 * terrain->reliefM()) * lens.focalPx / heightM;
  const double closeness = std::max(reliefPx, std::min(kGrainHeightM, 0.3 * ellipsoid.radiiM.x) / heightM);
  if (closeness < 1 && !hasColors(*terrain)) return;
  slopeWeight_ = glm::smoothstep(1.0, 2.0, closeness);

  if (terrain != terrain_) {
    terrain_ = terrain;
    pass_.clear();
    if (!pool_) pool_.emplace(std::max(std::thread::hardware_concurrency(), kLeastThreads));
    const std::size_t bytes = static_cast<std::size_t>(options_.groundMemoryMb) << 20;
    chooser_.emplace(terrain, *pool_,
                     std::min(bytes / (hasColors(*terrain) ? kPaintedPatchBytes : kPatchBytes), kMostPatches));
  }
  GroundView view{body.bodyFromCamera, lens, options_.groundCellPx, clockS};
  if (const KeyLight key = keyLightOf(body); key.isUp && options_.shadows) view.toLight = key.towards;
  choice_ = &chooser_->update(view);
  for (const PatchSlot slot : chooser_->cache().takeEvictions()) pass_.remove(slot);
}

void GroundDriver::describe(Heavens& heavens) const {
  if (!isDrawn() || heavens.bodies[0].id != terrain_->body()) return;
  const Invention* invention = terrain_->invention();
  const bool hasRocks = options_.groundRocks && invention != nullptr && invention->geology().recipe().rocks > 0;
  heavens.ground = {choice_->patches, terrain_->coversBody(), invention, hasRocks, slopeWeight_, *choice_->clearanceM};
}

bool GroundDriver::startNextUpload() {
  const std::optional<PatchArrival> arrival = chooser_ ? chooser_->cache().takeArrival() : std::nullopt;
  if (arrival) pass_.add(*arrival);
  return arrival.has_value();
}

GroundCounts GroundDriver::counts() const {
  if (!isDrawn()) return {};
  return {choice_->patches.size(), chooser_->cache().loading(), choice_->coarsening};
}

std::vector<Problem> GroundDriver::missing() const {
  std::vector<Problem> all = sources_.terrains().missing();
  if (isDrawn()) std::ranges::move(chooser_->missing(), std::back_inserter(all));
  return all;
}

std::vector<Credit> GroundDriver::credits() const { return isDrawn() ? chooser_->credits() : std::vector<Credit>(); }

std::vector<Legend> GroundDriver::legends() const {
  std::vector<Legend> all;
  if (!isDrawn()) return all;
  for (const GroundLayer& layer : terrain_->layers()) {
    if (const auto legend = layer.colors ? layer.colors->legend() : std::nullopt) all.push_back(*legend);
  }
  return all;
}

}  // namespace farside
