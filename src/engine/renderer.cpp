#include "farside/renderer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/almanac.h"
#include "engine/json_output.h"
#include "engine/renderer_state.h"
#include "ground/patch.h"
#include "scene/camera.h"

namespace farside {
namespace {

/// Of each of the viewer's frames.
constexpr double kUploadS = 0.003;
/// The eye takes about this long to get two thirds of the way to a new exposure.
constexpr double kAdaptationS = 0.3;
constexpr double kCutS = 600;
constexpr double kAboveTowersM = 2000;
constexpr double kAbovePeaksM = 25'000;
constexpr double kPlumbFovDeg = 0.001;

/// History is of no use after a jump of the clock or to a picture of another size. Any other jump leaves the picture.
bool isCut(const View& before, const View& now) {
  return before.width != now.width || before.height != now.height || std::abs(before.utcS - now.utcS) > kCutS;
}

}  // namespace

Renderer::Renderer(const Setup& setup) : state_(std::make_unique<State>(setup)) {}

Renderer::~Renderer() = default;

View Renderer::framing(View view, const std::optional<Look>& look) const {
  view.look = look.value_or(Look{});
  view.check();
  return state_->sources.framing(view, look);
}

std::string Renderer::body() const { return bodyOf(state_->sources.world().body).address; }

bool Renderer::hasNamedTiles() const { return state_->sources.hasNamedTiles(); }

View Renderer::framingFor(const View& view, std::string_view name) const {
  const View framed = framing(view);
  Stage stage;
  stage.set(framed);
  const Target target = findTarget(name, stage, state_->sources.satellites());
  return state_->sources.hasPlace() || target.body == stage.viewBody ? framed : viewNear(framed, target, stage);
}

View Renderer::facing(const View& view, std::string_view name) const {
  view.check();
  Stage stage;
  stage.set(view);
  const Target target = findTarget(name, stage, state_->sources.satellites());
  return viewTowards(view, inViewBodyM(target, stage) - glm::dvec3(stage.viewBodyFromCamera[3]),
                     datumOf(stage.viewBody));
}

const Setup& Renderer::setup() const { return state_->setup; }

std::optional<double> Renderer::groundHeightM(const View& view) {
  State& state = *state_;
  view.check();
  const BodyId body = bodyNamed(view.body);
  if (!state.sources.drawsGround(body) || state.sources.world().isBare) return std::nullopt;
  const glm::dvec2 placeDeg(std::remainder(view.at.longitudeDeg, 360), view.at.latitudeDeg);
  std::vector<Problem> toldByTheFrame;
  double groundM = 0;
  state.sculptor.serve(
      [&] { groundM = drawnHeightsM(*state.sources.terrains().of(body), {&placeDeg, 1}, toldByTheFrame)[0]; });
  return groundM;
}

double Renderer::surfaceHeightM(const View& view) {
  State& state = *state_;
  const std::optional<double> ground = groundHeightM(view);
  const double groundM = ground.value_or(0);
  const BodyId body = bodyNamed(view.body);
  if (!state.sources.hasTiles() || body != state.sources.world().body) return groundM;

  // One pixel, from straight above, through a lens that asks for the finest tiles.
  const double aboveM = ground ? kAboveTowersM : kAbovePeaksM;
  View plumb{{view.at.latitudeDeg, view.at.longitudeDeg, groundM + aboveM},
             {0, -90},
             kPlumbFovDeg,
             1,
             1,
             view.utcS,
             {},
             view.body};
  const Datum datum = state.datumFor(view);
  plumb = viewTowards(plumb, -upAt(geodeticFromLocation(view.at)), datum);
  state.settle(plumb);
  const Probed found = state.probe({0, 0});
  return found.model ? plumb.at.heightM - found.depthM : groundM;
}

std::vector<Problem> Renderer::missing() const { return state_->missing(); }

std::vector<std::string> Renderer::assumptions() const { return state_->sources.assumptions(); }

std::vector<Problem> Renderer::warnings() const { return state_->warnings(); }

std::optional<Picked> Renderer::pick(const View& view, std::uint32_t x, std::uint32_t y, bool wait) {
  State& state = *state_;
  state.sources.checkExtractable();
  if (x >= view.width || y >= view.height) {
    throw UsageError("", fmt::format("pixel {},{} is outside the {}x{} picture", x, y, view.width, view.height));
  }
  if (wait) {
    state.settle(view);
  } else {
    state.stream(view, state.window.clockS, 0);
  }
  const Probed found = state.probe({x, y});
  if (!found.model) return std::nullopt;

  const Datum datum = state.datumFor(view);
  const bool isStation = state.frame.models[*found.model].content == kStationContent;
  const Lens lens = lensOf(view);
  const glm::dvec3 ray((glm::dvec2(x, y) - lens.principalPointPx()) / lens.focalPx, 1);
  const glm::dvec3 pointM = transformPoint(bodyFromCamera(view, datum), ray * found.depthM);
  Picked picked{isStation ? kStationName : state.sources.names()[state.selection->contents[*found.model].source],
                datum.locationOf(datum.ellipsoid.toGeodetic(pointM)), found.depthM};
  if (isStation || found.feature == kNoFeature) return picked;
  picked.featureId = found.feature;
  if (const auto table = state.sources.streamer().features(state.frame.models[*found.model].content)) {
    picked.propertiesJson = propertiesJson(*table->properties(found.feature));
  }
  return picked;
}

Presented Renderer::present(const View& view, double clockS, const std::string& note) {
  State& state = *state_;
  State::Window& window = state.window;
  if (!window.screen) throw UsageError("", "present needs a window in the renderer's setup");
  state.device->poll();
  const bool isComplete = state.stream(view, clockS, kUploadS);
  const bool hasChanged = state.renderer.takeOverflow() || !isComplete || view != window.view;
  if (hasChanged) window.changedS = clockS;
  // A view that rests is smoothed over several samples, which go on until the exposure has settled too.
  const std::uint32_t still = hasChanged ? 0 : window.stillFrames + 1;
  CameraPlan plan = state.planFor(view, true);
  Exposure exposure = state.exposureFor();
  exposure.adaptation = window.holdsExposure ? 0 : 1 - std::exp((window.clockS - clockS) / kAdaptationS);
  if (still > 0 && plan.accumulates) exposure.sample = still - 1;
  if (isCut(window.view, view)) window.steps = 0;
  if (window.steps > 0) state.moveFrom(window.view);
  plan.optics.step = window.steps;
  window.view = view;
  window.clockS = clockS;
  window.stillFrames = 0;

  const std::optional<gpu::Texture> target = window.screen->acquire(view.width, view.height);
  if (!target) return {state.counts, state.ground.counts(), false, window.nearestM};
  window.stillFrames = still;
  state.showCaption(view, state.captionOf(state.credits(), note));
  ++window.steps;
  state.declare(exposure, &plan);
  state.renderer.probe({0, 0}, [&window](const Probed& probed) { window.nearestM = probed.nearestM; });
  state.renderer.copyPictureTo(*target);
  state.graph.submit();
  window.screen->present();
  const bool settled = still >= 2 * plan.samples && clockS - window.changedS > 5 * kAdaptationS;
  window.holdsExposure |= settled && state.options.holdsExposure;
  return {state.counts, state.ground.counts(), settled, window.nearestM};
}

}  // namespace farside
