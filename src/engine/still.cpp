#include <algorithm>

#include "engine/almanac.h"
#include "engine/caption.h"
#include "engine/labels.h"
#include "engine/renderer_state.h"
#include "scene/camera.h"
#include "scene/invented.h"

// Complete frames, which wait for all that they need.
namespace farside {
namespace {

constexpr std::uint32_t kMeteredPx = 320;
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

bool hasData(const Outputs& outputs) {
  return outputs.radiance || outputs.depth || outputs.normals || outputs.labels || outputs.flow;
}

/// A small, plain picture of about the same scene.
View glimpseOf(const View& view) {
  const View small = shrunk(view, divideUp(std::max(view.width, view.height), kMeteredPx));
  return withLens(small, lensOf(small));
}

/// In the lower left corner.
void layOver(const Image& caption, Frame& frame) {
  for (std::size_t i = 0; i < caption.rgba.size(); ++i) {
    const std::size_t row = frame.view.height - caption.height + i / 4 / caption.width;
    std::uint8_t& under = frame.picture[4 * (row * frame.view.width + i / 4 % caption.width) + i % 4];
    if (i % 4 < 3)
      under = static_cast<std::uint8_t>(std::lround(std::lerp(under, caption.rgba[i], caption.rgba[i | 3] / 255.0)));
  }
}

}  // namespace

std::vector<Problem> Renderer::State::missing() const {
  std::vector<Problem> all = sources.streamer().missing();
  all.append_range(ground.missing());
  return all;
}

std::vector<Problem> Renderer::State::warnings() const {
  std::vector<Problem> all = sources.warnings();
  if (const auto& seen = satellites; seen && seen->stale > kUsualStaleShare * seen->points.size()) {
    all.push_back(staleWarning("many of the satellites"));
  }
  if (ground.clearanceM().value_or(0) < 0) {
    all.push_back(
        {Problem::Severity::Warning, "",
         "the camera is under the ground or the sea, so no terrain is drawn; --agl measures its height from them"});
  }
  return all;
}

Frame Renderer::State::factsOf(const View& view) const {
  Frame facts{.view = view,
              .missing = missing(),
              .warnings = warnings(),
              .credits = credits(),
              .sources = sources.names(),
              .assumptions = sources.assumptions(),
              .invented = frame.heavens ? inventedIn(*frame.heavens) : std::vector<std::string>(),
              .counts = counts,
              .ground = ground.counts(),
              .bare = !frame.heavens,
              .device = device->adapter().name,
              .rasterPath = pathName()};
  reportGeometry(datumFor(view), facts.bare ? nullptr : &stage, facts);
  if (satellites)
    facts.satellites = {satellites->points.size(), satellites->decayed, satellites->docked, satellites->stale};
  return facts;
}

void Renderer::State::drawOutputs(const Outputs& outputs, const Exposure& exposure, bool isPart, Frame& into) {
  CameraPlan plan = planFor(into.view, false);
  if (isPart) plan.optics.glare = plan.optics.flare = plan.optics.apertureM = 0;
  std::vector<PixelLabel> labels;
  const auto askForData = [&] {
    if (outputs.radiance) renderer.readRadiance(into.radiance);
    if (outputs.depth) renderer.readDepth(into.depthM);
    if (!outputs.normals && !outputs.flow && !outputs.labels) return;
    renderer.readTruth({outputs.normals ? &into.normals : nullptr, outputs.flow ? &into.flowPx : nullptr,
                        outputs.labels ? &labels : nullptr});
  };
  // A picture's first sample is at the pixels' centres, so it serves for the data unless it has another size.
  const bool sharesSample = outputs.picture && !plan.optics.film;
  if (hasData(outputs) && !sharesSample) drawWhole({.adaptation = 0, .isShown = false}, askForData);
  for (std::uint32_t sample = 0; outputs.picture && sample < plan.samples; ++sample) {
    Exposure own = exposure;
    own.adaptation = sample == 0 ? 1 : 0;
    own.isShown = sample + 1 == plan.samples;
    if (plan.accumulates) own.sample = sample;
    plan.optics.step = sample;
    const auto ask = [&] {
      if (sample == 0 && sharesSample) askForData();
      if (own.isShown) renderer.readPicture(into.picture);
      if (own.isShown) renderer.readExposure(into.exposure);
    };
    drawWhole(own, ask, &plan);
  }
  if (outputs.labels) nameLabels(labels, frame, *selection, sources, into);
}

Frame Renderer::State::renderPlain(const View& view, const Outputs& outputs, const Continuity& continuity,
                                   const Facet* facet) {
  if (hasData(outputs)) sources.checkExtractable();
  const Stopwatch watch;
  settle(view);
  Frame made = factsOf(view);
  made.loadS = watch.seconds();
  showCaption(view, facet != nullptr ? Caption() : captionOf(made.credits, ""));
  moveFrom(continuity.before);
  drawOutputs(outputs, exposureFor(continuity.exposure), facet != nullptr && facet->isPart, made);
  made.drawS = watch.seconds() - made.loadS;
  return made;
}

double Renderer::meter(const View& view) {
  State& state = *state_;
  view.check();
  const View glimpse = glimpseOf(view);
  state.settle(glimpse);
  Exposure exposure = state.exposureFor();
  exposure.isShown = false;
  CameraPlan plan{lensOf(glimpse)};
  plan.optics.isEnhanced = state.planFor(glimpse, false).optics.isEnhanced;
  double metered = 0;
  state.drawWhole(exposure, [&] { state.renderer.readExposure(metered); }, &plan);
  return metered;
}

Frame Renderer::render(const View& view, const Outputs& outputs, const Continuity& continuity) {
  State& state = *state_;
  view.check();
  if (view.isPlain()) return state.renderPlain(view, outputs, continuity, nullptr);

  const Stopwatch watch;
  const std::optional<double> exposure = continuity.exposure || !outputs.picture ? continuity.exposure : meter(view);
  state.settle(glimpseOf(view));
  Frame frame = state.factsOf(view);
  Outputs wanted = outputs;
  // Depths say where flow may be blended.
  wanted.depth |= outputs.flow;
  assemble(frame, outputs, [&](const Facet& facet) {
    const auto turned = [&](const View& whole) {
      const Datum datum = state.datumFor(whole);
      View part = withLens(whole, {facet.sizePx, facet.focalPx});
      part.look = withPose(whole, bodyFromCamera(whole, datum) * glm::dmat4(facet.cameraFromFacet), datum).look;
      return part;
    };
    Frame part = state.renderPlain(turned(view), wanted, {continuity.before.transform(turned), exposure}, &facet);
    frame.loadS += part.loadS;
    return part;
  });
  const Caption caption = state.captionOf(frame.credits, "");
  if (outputs.picture) layOver(drawCaption(caption.first, caption.second, view.width, view.height), frame);
  frame.drawS = watch.seconds() - frame.loadS;
  return frame;
}

}  // namespace farside
