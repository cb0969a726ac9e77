#include "render/sensor.h"

#include <algorithm>
#include <utility>

#include "render/fingerprint.h"
#include "render/grading.h"
#include "render/shaders.h"

namespace farside {
namespace {

wgsl::Motion motionOf(const FrameDescription& frame, const Lens& film) {
  static_assert(std::size(wgsl::Motion().beforeFromNow) == wgsl::MAX_BODIES + 1);
  const FrameMotion still{film};
  const FrameMotion& moved = frame.motion ? *frame.motion : still;
  wgsl::Motion motion{.centrePx = moved.lens.principalPointPx(), .focalPx = single(moved.lens.focalPx)};
  const auto rowsOf = [](const glm::dmat4& matrix) { return wgsl::mat3x4f(glm::dmat3x4(glm::transpose(matrix))); };
  std::ranges::fill(motion.beforeFromNow, rowsOf(glm::dmat4(moved.skyBeforeFromNow)));
  std::ranges::transform(moved.beforeFromNow, motion.beforeFromNow, rowsOf);
  return motion;
}

wgsl::Grade withOptics(wgsl::Grade grade, const Optics& optics, const FrameDescription& frame) {
  static_assert(std::to_underlying(Response::Linear) == wgsl::LINEAR_LOOK &&
                std::to_underlying(Response::Aces) == wgsl::ACES_LOOK);
  grade.look = std::to_underlying(optics.response);
  grade.glare = single(optics.glare);
  grade.flare = single(optics.flare);
  grade.glareLevels = optics.glare + optics.flare > 0 ? Glare::levelsFor(frame.lens.sizePx) : 0;
  grade.electrons = single(optics.electrons);
  // The same view has the same noise, and any other has its own.
  grade.noiseSeed = static_cast<std::uint32_t>(
      frame.heavens ? fingerprint(0, frame.heavens->instant.utcS, frame.heavens->bodies[0].bodyFromCamera) : 0);
  grade.sharpening = single(optics.sharpening);
  return grade;
}

}  // namespace

// The R2 sequence (Roberts 2018) is even after any number of samples.
glm::vec2 sampleOffsetPx(std::uint32_t sample) {
  const glm::dvec2 offset =
      glm::fract(0.5 + glm::dvec2(0.7548776662466927, 0.5698402909980532) * static_cast<double>(sample)) - 0.5;
  return glm::round(offset * double{wgsl::SUBPIXELS}) / double{wgsl::SUBPIXELS};
}

Sensor::Sensor(gpu::Device& device)
    : device_(device),
      meter_(device, {shaders::meter}),
      accumulate_(device, {shaders::accumulate}),
      temporal_(device, {shaders::temporal}),
      blurTiles_(device, {shaders::blur_tiles}),
      defocus_(device, {shaders::defocus}),
      shutter_(device, {shaders::shutter}),
      tone_(device, {shaders::tone}),
      finish_(device, {shaders::finish}),
      glare_(device),
      exposure_(device.createBuffer("exposure", 16)) {
  setCaption({});
}

void Sensor::prepare(Executor& executor) const {
  meter_.prepare(executor);
  tone_.prepare(executor);
}

void Sensor::setCaption(const Image& caption) {
  caption_ =
      device_.createTexture("caption", {gpu::Format::Rgba8, std::max(caption.width, 1U), std::max(caption.height, 1U)});
  if (!caption.rgba.empty()) device_.write(caption_, {0, 0, 0, caption.width, caption.height}, caption.rgba);
}

gpu::Resource Sensor::keep(PassContext& pass, gpu::Texture& texture, gpu::Format format) {
  if (!texture.handle || texture.shape != shapeOf(format))
    texture = device_.createTexture("the picture", shapeOf(format));
  return pass.graph.import(texture);
}

// The two histories take turns by the frame's number, so one that is drawn again starts from the same.
gpu::Resource Sensor::resolve(PassContext& pass, gpu::Resource radiance, const gpu::Pipeline& pipeline,
                              std::uint32_t turn) {
  gpu::Resource made = keep(pass, histories_[turn % 2], gpu::Format::Rg32Uint);
  const gpu::Resource history = keep(pass, histories_[1 - turn % 2], gpu::Format::Rg32Uint);
  pass.graph.dispatch("resolve", pipeline,
                      {{{"radiance", radiance}, {"history", history}, {"made", made}}, pass.shared}, overFilm());
  return made;
}

gpu::Resource Sensor::defocus(PassContext& pass, gpu::Resource radiance) {
  const gpu::Grid tiles = gpu::gridOver(sizePx_.x, sizePx_.y, wgsl::BLUR_TILE_PX);
  gpu::Resource widest = pass.graph.texture("the widest blurs", {gpu::Format::R32Uint, tiles.x, tiles.y});
  pass.graph.dispatch("defocus", blurTiles_, {{{"made", widest}}, pass.shared}, tiles);
  gpu::Resource made = pass.graph.texture("radiance", shapeOf(gpu::Format::Rg32Uint));
  pass.graph.dispatch("defocus", defocus_,
                      {{{"radiance", radiance}, {"widestBlurs", widest}, {"made", made}}, pass.shared}, overFilm());
  return made;
}

gpu::Resource Sensor::smear(PassContext& pass, gpu::Resource radiance) {
  gpu::Resource made = pass.graph.texture("radiance", shapeOf(gpu::Format::Rg32Uint));
  pass.graph.dispatch("shutter", shutter_, {{{"radiance", radiance}, {"made", made}}, pass.shared}, overFilm());
  return made;
}

void Sensor::print(PassContext& pass, gpu::Resource radiance, gpu::Resource glare, const Optics& optics,
                   gpu::Resource& picture) {
  gpu::FrameGraph& graph = pass.graph;
  std::vector<std::uint32_t> finishes;
  if (optics.smoothing == Smoothing::Fxaa) finishes.push_back(wgsl::FAST_EDGES);
  if (optics.smoothing == Smoothing::Smaa) finishes.push_back(wgsl::TRACED_EDGES);
  if (optics.sharpening > 0) finishes.push_back(wgsl::PLAIN_EDGES);
  gpu::Resource toned = glare;
  for (std::size_t done = 0; done <= finishes.size(); ++done) {
    const bool isLast = done == finishes.size();
    const wgsl::Finish finish{done == 0 ? 0 : finishes[done - 1], isLast ? 1U : 0U};
    gpu::Resource made = isLast ? picture : graph.texture("the toned picture", shapeOf(gpu::Format::Rgba8));
    graph.dispatch(done == 0 ? "tone" : "finish", done == 0 ? tone_ : finish_,
                   {{{"radiance", radiance},
                     {"glare", glare},
                     {"toned", toned},
                     {"finish", graph.upload(bytesOf(finish))},
                     {"picture", made}},
                    pass.shared},
                   overFilm());
    toned = made;
  }
  picture = toned;
}

gpu::Resource Sensor::declare(PassContext& pass, const FrameDescription& frame, const Shaded& shaded,
                              std::optional<gpu::Resource> marks, const Exposure& exposure, const Optics& optics,
                              gpu::Resource overflowed) {
  gpu::FrameGraph& graph = pass.graph;
  const Lens lens = optics.film.value_or(frame.lens);
  sizePx_ = lens.sizePx;
  metered_ = graph.import(exposure_);
  wgsl::Metering metering = meteringOf(frame, exposure, optics);
  if (!std::exchange(hasExposure_, true)) metering.adaptation = 1;
  if (metering.adaptation > 0) {
    graph.dispatch(
        "meter", meter_,
        {{{"metering", graph.upload(bytesOf(metering))}, {"radiance", shaded.radiance}, {"exposure", metered_}}},
        gpu::Grid{});
  }
  const wgsl::Film film{sizePx_,
                        lens.principalPointPx(),
                        single(lens.focalPx),
                        starExposureOf(frame, optics),
                        1.0F / static_cast<float>(exposure.sample.value_or(0) + 1),
                        optics.step > 0 ? 1U : 0U,
                        single(optics.apertureM * lens.focalPx / 2),
                        single(optics.focusM.value_or(0)),
                        single(optics.shutter)};
  wgsl::Grade grade = withOptics(gradeOf(frame, optics), optics, frame);
  grade.hasMarks = marks ? 1 : 0;
  const gpu::Resource caption = graph.import(caption_);
  pass.share("exposure", metered_);
  pass.share("film", graph.upload(bytesOf(film)));
  const gpu::Resource motion = graph.upload(bytesOf(motionOf(frame, lens)));
  pass.share("motion", motion);
  pass.share("grade", graph.upload(bytesOf(grade)));
  pass.share("depthsM", shaded.depthsM);
  pass.share("overflowed", overflowed);
  pass.share("caption", caption);
  pass.share("marks", marks.value_or(overflowed));

  gpu::Resource radiance = shaded.radiance;
  if (optics.smoothing == Smoothing::Temporal) {
    // The samples of a finished picture are all of one instant.
    if (!optics.isLive) pass.share("motion", graph.upload(bytesOf(motionOf({}, lens))));
    radiance = resolve(pass, radiance, temporal_, optics.step);
  } else if (exposure.sample || optics.film) {
    radiance = resolve(pass, radiance, accumulate_, exposure.sample.value_or(0));
  }
  pass.share("motion", motion);
  gpu::Resource picture = keep(pass, picture_, gpu::Format::Rgba8);
  if (!exposure.isShown) return picture;
  if (optics.apertureM > 0) radiance = defocus(pass, radiance);
  if (optics.shutter > 0 && frame.motion) radiance = smear(pass, radiance);
  print(pass, radiance, grade.glareLevels > 0 ? glare_.declare(pass, shaded.radiance) : caption, optics, picture);
  return picture;
}

}  // namespace farside
