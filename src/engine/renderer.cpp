#include "farside/renderer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/almanac.h"
#include "engine/json_output.h"
#include "engine/renderer_state.h"
#include "ground/patch.h"
#include "scene/camera.h"
#include "scene/invented.h"

namespace farside {
namespace {

/// Of each of the viewer's frames.
constexpr double kUploadS = 0.003;
/// The eye takes about this long to get two thirds of the way to a new exposure.
constexpr double kAdaptationS = 0.3;
constexpr double kAboveTowersM = 2000;
constexpr double kAbovePeaksM = 25'000;
constexpr double kPlumbFovDeg = 0.001;
/// Even a fresh catalogue has a few old records. They are counted and marked, but need no warning.
constexpr double kUsualStaleShare = 0.05;

void reportGeometry(const Datum& datum, const Stage* stage, Frame& frame) {
  const glm::dmat4 pose = bodyFromCamera(frame.view, datum);
  for (int i = 0; i < 16; ++i) frame.bodyFromCamera[i / 4][i % 4] = pose[i % 4][i / 4];
  frame.radiiM = {datum.ellipsoid.radiiM.x, datum.ellipsoid.radiiM.y, datum.ellipsoid.radiiM.z};
  if (stage == nullptr) return;
  const glm::dvec3 sun =
      glm::normalize(stage->poses[0].origin - stage->camera.origin) * stage->pose(stage->viewBody).axes;
  frame.sun = bearingOf(sun, datum.placeOf(frame.view.at));
  frame.sunInBody = {sun.x, sun.y, sun.z};
  frame.activeBody = bodyOf(stage->active).address;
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

double Renderer::surfaceHeightM(const View& view) {
  State& state = *state_;
  view.check();
  const BodyId body = bodyNamed(view.body);
  const glm::dvec2 placeDeg(std::remainder(view.at.longitudeDeg, 360), view.at.latitudeDeg);
  std::vector<Problem> toldByTheFrame;
  const bool hasGround = state.sources.drawsGround(body) && !state.sources.world().isBare;
  double groundM = 0;
  if (hasGround) {
    state.sculptor.serve(
        [&] { groundM = drawnHeightsM(*state.sources.terrains().of(body), {&placeDeg, 1}, toldByTheFrame)[0]; });
  }
  if (!state.sources.hasTiles() || body != state.sources.world().body) return groundM;

  // One pixel, from straight above, through a lens that asks for the finest tiles.
  const double aboveM = hasGround ? kAboveTowersM : kAbovePeaksM;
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

std::vector<Problem> Renderer::missing() const {
  std::vector<Problem> all = state_->sources.streamer().missing();
  std::ranges::move(state_->ground.missing(), std::back_inserter(all));
  return all;
}

std::vector<std::string> Renderer::assumptions() const { return state_->sources.assumptions(); }

std::vector<Problem> Renderer::warnings() const {
  std::vector<Problem> all = state_->sources.warnings();
  if (const auto& seen = state_->satellites; seen && seen->stale > kUsualStaleShare * seen->points.size()) {
    all.push_back(staleWarning("many of the satellites"));
  }
  if (state_->ground.clearanceM().value_or(0) < 0) {
    all.push_back(
        {Problem::Severity::Warning, "",
         "the camera is under the ground or the sea, so no terrain is drawn; --agl measures its height from them"});
  }
  return all;
}

Frame Renderer::render(const View& view, const Outputs& outputs) {
  State& state = *state_;
  if (outputs.depth || outputs.radiance) state.sources.checkExtractable();
  const Stopwatch watch;
  state.settle(view);
  Frame frame{.view = view,
              .missing = missing(),
              .warnings = warnings(),
              .credits = state.credits(),
              .sources = state.sources.names(),
              .assumptions = assumptions(),
              .invented = state.frame.heavens ? inventedIn(*state.frame.heavens) : std::vector<std::string>(),
              .counts = state.counts,
              .ground = state.ground.counts(),
              .bare = !state.frame.heavens,
              .device = state.device->adapter().name,
              .rasterPath = state.pathName(),
              .loadS = watch.seconds()};
  reportGeometry(state.datumFor(view), frame.bare ? nullptr : &state.stage, frame);
  if (const auto& seen = state.satellites)
    frame.satellites = {seen->points.size(), seen->decayed, seen->docked, seen->stale};
  state.showCaption(view, "");
  const std::uint32_t samples = outputs.picture ? state.samples() : 1;
  for (std::uint32_t sample = 0; sample < samples; ++sample) {
    const Exposure exposure{.adaptation = sample == 0 ? 1.0 : 0.0,
                            .sample = samples > 1 ? std::optional(sample) : std::nullopt};
    state.drawWhole(exposure, [&] {
      if (sample == 0 && outputs.radiance) state.renderer.readRadiance(frame.radiance);
      if (sample == 0 && outputs.depth) state.renderer.readDepth(frame.depthM);
      if (sample + 1 == samples && outputs.picture) state.renderer.readPicture(frame.picture);
    });
  }
  frame.drawS = watch.seconds() - frame.loadS;
  return frame;
}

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
  Picked picked{
      isStation ? "International Space Station" : state.sources.names()[state.selection->contents[*found.model].source],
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
  Exposure exposure{.adaptation = 1 - std::exp((window.clockS - clockS) / kAdaptationS)};
  if (still > 0 && state.samples() > 1) exposure.sample = still - 1;
  window.view = view;
  window.clockS = clockS;
  window.stillFrames = 0;

  const std::optional<gpu::Texture> target = window.screen->acquire(view.width, view.height);
  if (!target) return {state.counts, state.ground.counts(), false, window.nearestM};
  window.stillFrames = still;
  state.showCaption(view, note);
  state.declare(exposure);
  state.renderer.probe({0, 0}, [&window](const Probed& probed) { window.nearestM = probed.nearestM; });
  state.renderer.copyPictureTo(*target);
  state.graph.submit();
  window.screen->present();
  const bool settled = still >= state.samples() && clockS - window.changedS > 5 * kAdaptationS;
  return {state.counts, state.ground.counts(), settled, window.nearestM};
}

}  // namespace farside
