#include "engine/renderer_state.h"

#include "core/platform.h"
#include "engine/caption.h"
#include "formats/image_codec.h"
#include "render/path_choice.h"

namespace farside {
namespace {

constexpr int kMaxRedraws = 12;

std::future<PackedModel> loadGlobeMap(const World& world, Executor& executor) {
  if (!world.showsGlobe) return {};
  const auto task = std::make_shared<std::packaged_task<PackedModel()>>(
      [] { return packGlobeMap(*decodeImage(*readFile(assetFile("earth_day.jpg")))); });
  executor.submit(-1e300, [task] { (*task)(); });
  return task->get_future();
}

std::unique_ptr<gpu::Device> openDevice(const Setup& setup) {
  std::optional<Result<std::unique_ptr<gpu::Device>>> opened;
  gpu::Device::open({setup.device, setup.window, static_cast<std::uint64_t>(setup.options.gpuMemoryMb) << 20},
                    [&](auto result) { opened = std::move(result); });
  return *std::move(*opened);
}

}  // namespace

Renderer::State::State(const Setup& setup)
    : options(setup.options),
      sources(setup, pool),
      globeMap(loadGlobeMap(sources.world(), pool)),
      device(openDevice(setup)),
      store(*device, sources.budget().bytes),
      renderer(*device, store),
      graph(*device) {
  if (options.rasterPath == "auto") path = fasterPath(*device, cacheFolder());
  if (options.rasterPath == "hardware") path = RasterPath::Hardware;
  renderer.prepare(pool, path);
  if (setup.window) window.screen.emplace(*device);
}

void Renderer::State::describe(const View& view, const TileView& sight) {
  describeFrame(sources.world(), view, sight, *selection, origin, frame);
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
}

bool Renderer::State::startNextUpload() {
  if (globeMap.valid() && globeMap.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    store.startAddingGlobeMap(globeMap.get());
    return true;
  }
  std::optional<Arrival> arrival = sources.streamer().takeArrival();
  if (arrival) store.startAdding(arrival->content, std::move(arrival->model));
  return arrival.has_value();
}

bool Renderer::State::stream(const View& view, std::optional<double> clockS, double uploadS) {
  const TileView sight = sources.sightOf(view, clockS);
  // The streamer would choose a tile that is only partly uploaded, so the last choice stands until it is whole.
  const bool choosesAgain = !store.isAdding();
  if (choosesAgain) {
    selection = &sources.streamer().update(sight, sources.budget());
    for (const ContentId evicted : sources.streamer().takeEvictions()) store.remove(evicted);
  }
  describe(view, sight);
  const bool isComplete = choosesAgain && selection->complete && !globeMap.valid();
  for (const Stopwatch uploading; uploading.seconds() < uploadS;) {
    // Nothing more is taken under an old choice, so that it is soon replaced.
    if (store.isAdding()) {
      store.addStep();
    } else if (!choosesAgain || !startNextUpload()) {
      break;
    }
  }
  return isComplete;
}

void Renderer::State::settle(const View& view) {
  while (!stream(view, {}, 0.02)) {
    // The streamer does not wake for the globe's map, so the wait is short.
    if (!store.isAdding()) sources.streamer().waitForProgress(0.002);
  }
}

void Renderer::State::declare(const Exposure& exposure) {
  DrawSettings settings{path, options.rasterOcclusion, static_cast<float>(options.pointsSizePx), exposure};
  settings.exposure.stops = options.exposureStops;
  renderer.declare(graph, frame, settings);
}

double Renderer::State::drawWhole(const Exposure& exposure, const std::function<void()>& ask) {
  for (int attempt = 0; attempt < kMaxRedraws; ++attempt) {
    declare(exposure);
    ask();
    graph.submit();
    const Stopwatch waiting;
    device->finish();
    if (!renderer.takeOverflow()) return waiting.seconds();
  }
  throw Error("", "the view has more overlapping triangles than can be drawn; raise tiles.error or lower the size");
}

std::vector<Credit> Renderer::State::credits() const {
  std::vector<Credit> all = sources.streamer().credits();
  if (sources.world().showsGlobe) all.push_back({"Blue Marble: NASA Earth Observatory", false});
  return all;
}

void Renderer::State::showCaption(const View& view, const std::string& note) {
  std::string line;
  for (const Credit& credit : credits()) {
    if (credit.onScreen) line += (line.empty() ? "" : " · ") + credit.text;
  }
  const decltype(captioned) wanted{{note, line}, view.width, view.height};
  if (wanted == captioned) return;
  renderer.setCaption(drawCaption(std::get<0>(wanted), view.width, view.height));
  captioned = wanted;
}

std::uint32_t Renderer::State::samples() const { return sources.world().showsGlobe ? options.renderSamples : 1; }

}  // namespace farside
