#include "engine/renderer_state.h"

#include <cmath>

#include "core/platform.h"
#include "engine/caption.h"
#include "render/path_choice.h"
#include "scene/camera.h"

namespace farside {
namespace {

constexpr int kMaxRedraws = 12;

/// In the viewer, so that it can be found.
constexpr double kStationPx = 64;
constexpr double kTowerM = 250;
constexpr double kLongestShadowM = 1200;

// These are decoded while the device opens.
AtlasStore startAtlas(const Sources& sources, Executor& executor) {
  const World& world = sources.world();
  AtlasStore atlas(executor, std::bind_front(&Terrains::geologyOf, &sources.terrains()));
  for (const MapKind kind : {MapKind::Color, MapKind::Relief}) {
    if (!world.isBare && hasMap(world.body, kind)) atlas.prefetch({world.body, static_cast<SheetKind>(kind)});
  }
  return atlas;
}

/// Of a tower, in the tiles' frame.
glm::dvec3 longestShadowM(const Stage& stage, const TileView& sight) {
  const SeenBody active = seenActiveBody(stage);
  const KeyLight key = keyLightOf(active);
  if (!key.isUp) return glm::dvec3(0);
  const double sine = glm::dot(key.towards, glm::normalize(glm::dvec3(active.bodyFromCamera[3])));
  return glm::dmat3(sight.bodyFromCamera) * (key.towards * glm::dmat3(active.bodyFromCamera)) *
         (-kTowerM / std::max(sine, kTowerM / kLongestShadowM));
}

PackedModel loadStation(const std::string& file) try {
  return packModel(file.empty() ? stationModel() : stationModel(*readFile(file)));
} catch (const Error& error) {
  throw Error(file, error.where() == file ? error.message() : error.what());
}

}  // namespace

std::unique_ptr<gpu::Device> openDevice(const Setup& setup) {
  std::optional<Result<std::unique_ptr<gpu::Device>>> opened;
  gpu::Device::open({setup.device, setup.window, static_cast<std::uint64_t>(setup.options.gpuMemoryMb) << 20},
                    [&](auto result) { opened = std::move(result); });
  return *std::move(*opened);
}

Renderer::State::State(Setup given)
    : setup(std::move(given)),
      sources(setup, pool),
      atlas(startAtlas(sources, pool)),
      device(openDevice(setup)),
      store(*device, sources.budget().bytes),
      renderer(*device, store),
      ground(sources, renderer.ground(), options),
      sculptor(*device, sources.terrains().sculptQueue()),
      graph(*device) {
  if (options.rasterPath == "auto") path = fasterPath(*device, cacheFolder());
  if (options.rasterPath == "hardware") path = RasterPath::Hardware;
  if (!sources.world().isBare && options.groundInvent != "false") sculptor.prepare(pool);
  renderer.prepare(pool, path, !sources.world().isBare);
  if (sources.satellites() != nullptr) store.add(kStationContent, loadStation(options.stationFile));
  if (setup.window) window.screen.emplace(*device);
}

Datum Renderer::State::datumFor(const View& view) const {
  return sources.world().isBare ? sources.world().datum : datumOf(bodyNamed(view.body));
}

glm::dmat4 Renderer::State::place(const View& view) {
  view.check();
  if (!view.isPlain()) {
    throw UsageError(
        "", "only render and fly take intrinsics, another projection, or a size over 8192 or 33 million pixels");
  }
  if (sources.world().isBare) return farside::bodyFromCamera(view, sources.world().datum);
  stage.set(view);
  return stage.bodyFromCamera(sources.world().body);
}

bool Renderer::State::describe(const TileView& sight, bool choosesAgain) {
  counts = {.tiles = selection->contents.size(),
            .residentBytes = selection->residentBytes,
            .loading = selection->loading,
            .coarsening = selection->coarsening};
  for (const SelectedContent& tile : selection->contents) {
    const PackedModel& model = store[tile.content].packed;
    counts.triangles += model.triangles;
    counts.points += model.points;
    counts.texels += model.texels;
  }
  if (sources.world().isBare) {
    describeBare(sight, *selection, origin, frame);
    return true;
  }
  describeFrame(stage, sight.lens, sources.world().body, *selection, origin, frame);
  frame.heavens->weather =
      weatherOf(frame.heavens->bodies[0], options, sources.hasPlace() || !ground.legends().empty());
  frame.heavens->bakesMaps = options.groundInvent != "false";
  if (choosesAgain) ground.update(*frame.heavens, sight.lens, sight.timeS);
  ground.describe(*frame.heavens);
  const bool hasBodies = atlas.want(*frame.heavens) && ground.isComplete();
  SatelliteLayer* layer = sources.satellites();
  if (layer == nullptr) return hasBodies;
  if (!satellites || satellites->instant.utcS != stage.instant.utcS) satellites = layer->latest(stage.instant);
  describeSatellites(stage, satellites, layer->station(stage.instant), sight.timeS ? kStationPx : 0, origin, frame);
  return hasBodies && satellites && std::abs(satellites->instant.utcS - stage.instant.utcS) <= 1;
}

bool Renderer::State::startNextUpload() {
  if (ground.startNextUpload() || atlas.startNextUpload(store)) return true;
  std::optional<Arrival> arrival = sources.streamer().takeArrival();
  if (arrival) store.startAdding(arrival->content, std::move(arrival->model));
  return arrival.has_value();
}

bool Renderer::State::stream(const View& view, std::optional<double> clockS, double uploadS) {
  bodyFromCamera = place(view);
  frame.motion.reset();
  TileView sight = sources.sightOf(bodyFromCamera, lensOf(view), clockS);
  if (options.shadows && !sources.world().isBare) sight.shadowM = longestShadowM(stage, sight);
  isLive = clockS.has_value();
  // The streamer would choose a tile that is only partly uploaded, so the last choice stands until it is whole.
  const bool choosesAgain = !store.isAdding();
  if (choosesAgain) {
    selection = &sources.streamer().update(sight, sources.budget());
    for (const ContentId evicted : sources.streamer().takeEvictions()) store.remove(evicted);
  }
  const bool isComplete = describe(sight, choosesAgain) && choosesAgain && selection->complete;
  for (const Stopwatch uploading; uploading.seconds() < uploadS;) {
    // Nothing more is taken under an old choice, so that it is soon replaced.
    if (store.isAdding()) {
      store.addStep();
    } else if (!choosesAgain || !startNextUpload()) {
      break;
    }
  }
  sculptor.send();
  return isComplete;
}

void Renderer::State::settle(const View& view) {
  view.check();
  if (SatelliteLayer* layer = sources.satellites()) satellites = layer->exact({view.utcS});
  while (!stream(view, {}, 0.02)) {
    // The streamer does not wake for the atlas or the ground, so the wait is short.
    if (!sculptor.drain() && !store.isAdding())
      sources.streamer().waitForProgress(ground.isComplete() ? 0.002 : 0.0003);
  }
}

void Renderer::State::moveFrom(const std::optional<View>& before) {
  if (!before) return;
  before->check();
  if (frame.heavens) {
    stageBefore.set(*before);
    frame.motion = motionSince(stageBefore, lensOf(*before), *frame.heavens);
    return;
  }
  const glm::dmat4 moved = inverseRigid(farside::bodyFromCamera(*before, sources.world().datum)) * bodyFromCamera;
  frame.motion = {lensOf(*before), {moved}, glm::dmat3(moved)};
}

CameraPlan Renderer::State::planFor(const View& view, bool isInWindow) const {
  return planCamera(options, lensOf(view), sources.world().isBare, isInWindow);
}

Exposure Renderer::State::exposureFor(std::optional<double> given) const {
  return {.stops = given ? 0 : options.exposureStops, .fixed = given ? given : manualExposure(options)};
}

void Renderer::State::declare(const Exposure& exposure, const CameraPlan* plan) {
  const Optics optics = plan != nullptr ? plan->optics : Optics();
  const bool isSample = exposure.sample || (optics.smoothing == Smoothing::Temporal && !isLive);
  const DrawSettings settings{path,
                              options.rasterOcclusion,
                              static_cast<float>(options.pointsSizePx),
                              exposure,
                              {&atlas, options.reliefGain, options.satelliteMarks, options.shadows, options.occlusion,
                               options.windows, isLive, isSample},
                              optics};
  // Detail has been chosen for the picture's pixels, whatever size the frame is drawn at.
  const Lens film = frame.lens;
  if (plan != nullptr) frame.lens = plan->lens;
  renderer.declare(graph, frame, settings);
  frame.lens = film;
}

double Renderer::State::drawWhole(const Exposure& exposure, const std::function<void()>& ask, const CameraPlan* plan) {
  for (int attempt = 0; attempt < kMaxRedraws; ++attempt) {
    declare(exposure, plan);
    ask();
    graph.submit();
    const Stopwatch waiting;
    device->finish();
    if (!renderer.takeOverflow()) return waiting.seconds();
  }
  throw Error("", "the view has more overlapping triangles than can be drawn; raise tiles.error or lower the size");
}

Probed Renderer::State::probe(glm::uvec2 pixel) {
  Probed found;
  drawWhole({.adaptation = 0}, [&] { renderer.probe(pixel, [&](const Probed& probed) { found = probed; }); });
  return found;
}

std::vector<Credit> Renderer::State::credits() const {
  std::vector<Credit> all = sources.credits();
  std::ranges::move(ground.credits(), std::back_inserter(all));
  std::ranges::move(atlas.credits(), std::back_inserter(all));
  return all;
}

Caption Renderer::State::captionOf(const std::vector<Credit>& credits, const std::string& note) const {
  std::string line;
  for (const Credit& credit : credits) {
    if (credit.onScreen) line += (line.empty() ? "" : " · ") + credit.text;
  }
  std::vector<std::string> paragraphs;
  std::vector<glm::u8vec3> swatches;
  for (const Legend& legend : ground.legends()) {
    std::string& paragraph = paragraphs.emplace_back(legend.title);
    for (const auto& [label, color] : legend.entries) {
      paragraph += " ■" + label;
      swatches.push_back(color);
    }
  }
  paragraphs.insert(paragraphs.end(), {note, line});
  return {paragraphs, swatches};
}

void Renderer::State::showCaption(const View& view, const Caption& caption) {
  const decltype(captioned) wanted{caption, view.width, view.height};
  if (wanted == captioned) return;
  renderer.setCaption(drawCaption(caption.first, caption.second, view.width, view.height));
  captioned = wanted;
}

}  // namespace farside
