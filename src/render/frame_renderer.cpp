#include "render/frame_renderer.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "render/shaders.h"

namespace farside {
namespace {

constexpr std::uint32_t kTemporalOffsets = 128;

template <class T>
T itemAt(const Bytes& bytes, std::size_t index) {
  T item;
  std::memcpy(&item, &bytes[index * sizeof(T)], sizeof(T));
  return item;
}

wgsl::Camera cameraOf(const FrameDescription& frame, const DrawList& list, std::uint32_t sample) {
  wgsl::Camera camera;
  camera.sizePx = frame.lens.sizePx;
  camera.centrePx = glm::vec2(frame.lens.principalPointPx()) - sampleOffsetPx(sample);
  camera.focalPx = static_cast<float>(frame.lens.focalPx);
  camera.nearM = kNearPlaneM;
  // Whole squares of the pyramid, and rows that a texture can be copied into.
  camera.stridePx = divideUp(camera.sizePx.x, 64U) * 64;
  camera.drawCount = static_cast<std::uint32_t>(list.draws.size());
  camera.clusterEnd = list.clusterEnd;
  camera.groundEnd = list.groundEnd;
  return camera;
}

}  // namespace

FrameRenderer::FrameRenderer(gpu::Device& device, ModelStore& store, std::uint64_t queueLimitBytes)
    : device_(device),
      store_(store),
      visibility_(device, queueLimitBytes),
      heavens_(device),
      ground_(device, store),
      lighting_(device),
      shading_(device),
      sensor_(device),
      truth_(device),
      probe_(device, {shaders::probe}) {}

void FrameRenderer::prepare(Executor& executor, RasterPath path, bool hasHeavens) const {
  if (hasHeavens) {
    ground_.prepare(executor);
    heavens_.prepare(executor);
    lighting_.prepare(executor);
  }
  shading_.prepare(executor);
  visibility_.prepare(executor, path);
  sensor_.prepare(executor);
}

void FrameRenderer::declare(gpu::FrameGraph& graph, const FrameDescription& frame, const DrawSettings& settings) {
  graph.reset();
  // What a frame meant to keep is not there if it was never submitted.
  if (std::exchange(submitted_, graph.submitted()) == graph.submitted()) lighting_.forget();
  list_.begin();
  ground_.list(frame, settings.heavens, list_);
  list_.addModels(frame, store_, settings.pointLimitPx);
  // Temporal smoothing goes round a few offsets for ever.
  const std::uint32_t sample = settings.optics.smoothing == Smoothing::Temporal
                                   ? settings.optics.step % kTemporalOffsets
                                   : settings.exposure.sample.value_or(0);
  PassContext& pass = pass_.emplace(PassContext{graph, list_, cameraOf(frame, list_, sample)});
  heavens_.begin(pass, frame, settings.heavens);
  pass.camera.noiseStep = settings.heavens.usesHistory ? static_cast<std::uint32_t>(list_.frameNumber) : sample;
  if (const Optics& optics = settings.optics; optics.film && optics.smoothing == Smoothing::Temporal)
    pass.camera.unfilteredShare = 1 - static_cast<float>(pass.camera.focalPx / optics.film->focalPx);
  lighting_.begin(pass, frame, settings.heavens);
  pass.share("camera", graph.upload(bytesOf(pass.camera)));
  pass.share("draws", graph.upload(asBytes(list_.draws)));
  for (const gpu::Binding& binding : store_.bindings(graph)) pass.shared.push_back(binding);

  ground_.declareClusters(pass);
  solids_ = visibility_.drawSolids(pass, settings.path, settings.cullsHidden);
  shaded_ = shading_.declare(pass, solids_, visibility_, heavens_, ground_, lighting_);
  picture_ = sensor_.declare(pass, frame, shaded_, heavens_.declareMarks(pass, shaded_.depthsM), settings.exposure,
                             settings.optics, visibility_.rasteriser().counters());
  visibility_.rasteriser().end(pass);
}

bool FrameRenderer::takeOverflow() {
  const bool overflowed = visibility_.rasteriser().takeOverflow();
  if (overflowed) lighting_.forgetShadows();
  return overflowed;
}

void FrameRenderer::readPicture(Bytes& rgba) {
  pass_->graph.read(picture_, [&rgba](Bytes bytes) { rgba = std::move(bytes); });
}

void FrameRenderer::readRadiance(std::vector<float>& radiance) {
  pass_->graph.read(shaded_.radiance, [&radiance](const Bytes& bytes) {
    radiance.resize(bytes.size() / 8 * 3);
    for (std::size_t pixel = 0; pixel < bytes.size() / 8; ++pixel) {
      // As radiance.wgsl packs it.
      const auto words = itemAt<glm::uvec2>(bytes, pixel);
      const glm::uvec3 bits(words.x >> 14, words.x << 4 | words.y >> 28, words.y >> 10);
      const glm::vec3 color = glm::uintBitsToFloat((bits & 0x3ffffU) << 13U);
      std::memcpy(&radiance[3 * pixel], &color, sizeof(color));
    }
  });
}

void FrameRenderer::readDepth(std::vector<float>& depthsM) {
  pass_->graph.read(shaded_.depthsM, [&depthsM](const Bytes& bytes) {
    depthsM.resize(bytes.size() / 4);
    for (std::size_t pixel = 0; pixel < depthsM.size(); ++pixel) {
      const auto depthM = itemAt<float>(bytes, pixel);
      depthsM[pixel] = depthM > 0 ? depthM : INFINITY;
    }
  });
}

void FrameRenderer::readExposure(double& exposure) {
  pass_->graph.read(sensor_.exposure(), [&exposure](const Bytes& bytes) { exposure = itemAt<float>(bytes, 0); });
}

void FrameRenderer::probe(glm::uvec2 pixel, std::function<void(const Probed&)> done) {
  gpu::FrameGraph& graph = pass_->graph;
  gpu::Resource answer = graph.buffer("probe", sizeof(wgsl::Probe));
  graph.dispatch(
      "probe", probe_,
      {{{"pixel", graph.upload(bytesOf(pixel))}, {"ids", solids_.ids}, {"depthsM", shaded_.depthsM}, {"probe", answer}},
       pass_->shared},
      gpu::Grid{});
  graph.read(answer, [models = list_.models, done = std::move(done)](const Bytes& bytes) {
    const auto found = itemAt<wgsl::Probe>(bytes, 0);
    done({found.nearest == 0 ? INFINITY : std::bit_cast<float>(~found.nearest), found.depthM,
          found.draw == 0 ? std::nullopt : models[found.draw - 1], found.feature});
  });
}

void FrameRenderer::copyPictureTo(const gpu::Texture& window) {
  if (!present_)
    present_.emplace(device_, gpu::PipelineRecipe{shaders::present, {}, gpu::Attachments{window.shape.format}});
  gpu::Resource target = pass_->graph.import(window);
  pass_->graph.draw("present", *present_, {{{"picture", picture_}}}, gpu::Grid{3}, target);
}

}  // namespace farside
