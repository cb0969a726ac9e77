#include "render/heavens_passes.h"

#include <bit>
#include <utility>

#include "cosmos/star_field.h"
#include "cosmos/star_system.h"
#include "render/shaders.h"

namespace farside {
namespace {

static_assert(sizeof(Star) == 9 * sizeof(float) && sizeof(SatellitePoint) == sizeof(wgsl::Satellite) &&
              kTrailPoints == wgsl::TRAIL_POINTS);

constexpr std::uint32_t kMarkLanes = 64;
/// This near to the Sun, every star that shows is a real one.
constexpr double kCataloguedSkyM = 1e15;

void store(gpu::Device& device, std::string_view label, gpu::Buffer& buffer, ByteView bytes) {
  const std::uint64_t sizeBytes = std::max<std::uint64_t>(bytes.size(), sizeof(wgsl::Satellite));
  if (buffer.sizeBytes < sizeBytes) buffer = device.createBuffer(label, sizeBytes);
  if (!bytes.empty()) device.write(buffer, 0, bytes);
}

}  // namespace

HeavensPasses::HeavensPasses(gpu::Device& device)
    : device_(device),
      bodies_(device, {shaders::bodies}),
      points_(device, {shaders::points}),
      marking_(device, {shaders::marks}) {
  store(device, "satellites", satellites_, {});
}

void HeavensPasses::prepare(Executor& executor) const {
  for (const gpu::Pipeline* pipeline : {&bodies_, &points_}) pipeline->prepare(executor);
}

void HeavensPasses::uploadSky(const Heavens& heavens) {
  const BodyId star = starOf(heavens.bodies[0].id);
  const bool isHome = star == kSun && glm::length(heavens.eyeFromStarM) < kCataloguedSkyM;
  const SkyKey key(star, isHome ? std::nullopt : std::optional(heavens.galaxy));
  if (std::exchange(sky_, key) != key) {
    const std::vector<Star> away = isHome ? std::vector<Star>() : skyAround(heavens.galaxy, systemOf(star).star);
    const std::span<const Star> stars = isHome ? allStars() : away;
    store(device_, "stars", stars_, asBytes(stars));
    starCount_ = static_cast<std::uint32_t>(stars.size());
  }
  layout_.heavens.starCount = starCount_;
}

void HeavensPasses::uploadFleet(const SeenSatellites& seen) {
  if (snapshot_ != seen.snapshot) {
    snapshot_ = seen.snapshot;
    store(device_, "satellites", satellites_, asBytes(snapshot_->points));
    store(device_, "trails", trails_, asBytes(snapshot_->trailsM));
  }
  fleet_ = {padded(seen.earthFromTeme),
            {seen.station.positionM, seen.station.reflectingAreaM2},
            static_cast<std::uint32_t>(snapshot_->points.size() + 1),
            static_cast<std::uint32_t>(snapshot_->trailsM.size() / kTrailPoints * (kTrailPoints - 1)),
            seen.earth,
            static_cast<float>(seen.elapsedS)};
}

void HeavensPasses::begin(PassContext& pass, const FrameDescription& frame, const HeavensSettings& settings) {
  layout_.fill(frame, settings, pass.camera);
  if (frame.heavens) uploadSky(*frame.heavens);
  fleet_ = {};
  marks_.reset();
  gpu::FrameGraph& graph = pass.graph;
  if (frame.heavens && frame.heavens->satellites) {
    uploadFleet(*frame.heavens->satellites);
    if (settings.marksSatellites) marks_ = graph.zeros("marks", pass.layerBytes());
  }
  pass.share("heavens", graph.upload(bytesOf(layout_.heavens)));
  pass.share("bodies", graph.upload(bytesOf(layout_.bodies)));
  pass.share("fleet", graph.upload(bytesOf(fleet_)));
  pass.share("satellites", graph.import(satellites_));
  if (!frame.heavens) return;
  heads_ = graph.zeros("lists of points", std::uint64_t{4} * (pass.camera.stridePx / wgsl::POINT_TILE_PX) *
                                              divideUp(pass.camera.sizePx.y, wgsl::POINT_TILE_PX));
}

bool HeavensPasses::declareBodies(PassContext& pass, Layer& solids) {
  if (layout_.heavens.all == 0) return false;
  gpu::FrameGraph& graph = pass.graph;
  gpu::Resource measured = graph.buffer(
      "small bodies' light", sizeof(glm::vec4) * wgsl::MAX_BODIES * wgsl::MEASURED_SIDE * wgsl::MEASURED_SIDE);
  const auto shade = [&](std::string_view name, std::uint32_t isMeasuring, gpu::Resource points, gpu::Grid grid) {
    graph.dispatch(name, bodies_,
                   {{{"isMeasuring", graph.upload(bytesOf(isMeasuring))},
                     {"ids", solids.ids},
                     {"depths", solids.depths},
                     {"measured", measured},
                     {"heads", heads_},
                     {"points", points}},
                    pass.shared},
                   grid);
  };
  const auto small = static_cast<std::uint32_t>(std::popcount(layout_.heavens.small));
  if (small > 0) {
    shade("points", 1, solids.depths,
          {wgsl::MEASURED_SIDE / wgsl::PIXEL_GROUP_WIDTH, small * wgsl::MEASURED_SIDE / wgsl::PIXEL_GROUP_HEIGHT});
  }

  const std::uint32_t sources = layout_.heavens.starCount + fleet_.count;
  gpu::Resource points = graph.buffer("points", sizeof(wgsl::Point) * (wgsl::MAX_BODIES * wgsl::BODY_POINTS + sources));
  graph.dispatch("points", points_,
                 {{{"stars", graph.import(stars_)},
                   {"measured", small > 0 ? measured : solids.depths},
                   {"heads", heads_},
                   {"points", points}},
                  pass.shared},
                 gpu::Grid{small + divideUp(sources, wgsl::BODY_POINTS)});
  shade("bodies", 0, points, pass.overPixels());
  return true;
}

std::optional<gpu::Resource> HeavensPasses::declareMarks(PassContext& pass, gpu::Resource depthsM) {
  if (!marks_) return std::nullopt;
  pass.graph.dispatch(
      "marks", marking_,
      {{{"trailsM", pass.graph.import(trails_)}, {"depthsM", depthsM}, {"marks", *marks_}}, pass.shared},
      gpu::Grid{fleet_.trailSegments + divideUp(fleet_.count, kMarkLanes)});
  return marks_;
}

}  // namespace farside
