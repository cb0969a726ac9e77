#include "render/cloud_passes.h"

#include <utility>

#include "render/fingerprint.h"
#include "render/shaders.h"

namespace farside {
namespace {

/// What a frame takes from the one before.
constexpr float kHistoryWeight = 0.88F;
/// A camera that has gone further in a frame has made a cut.
constexpr double kCutM = 2e3;

std::uint64_t shadowInputsOf(const wgsl::Weather& weather) {
  return fingerprint(0, weather.cloudLattices, weather.cloudShadowRows, weather.eyeHeightM, weather.cloudBaseM,
                     weather.cloudDepthM, weather.cloudThreshold, weather.cloudExtinctionPerM, weather.cloudPuffiness,
                     weather.clearingM, weather.perClearingM2);
}

}  // namespace

CloudPasses::CloudPasses(gpu::Device& device)
    : device_(device),
      noising_(device, {shaders::cloud_noise}),
      shadowing_(device, {shaders::cloud_shadows}),
      marching_(device, {shaders::clouds}),
      settling_(device, {shaders::cloud_settle}),
      glowing_(device, {shaders::aurora}),
      repeating_(device.createSampler(true)) {}

void CloudPasses::prepare(Executor& executor) const {
  for (const gpu::Pipeline* pipeline : {&noising_, &shadowing_, &marching_, &settling_}) pipeline->prepare(executor);
}

void CloudPasses::forget() {
  noise_ = {};
  shadowsOf_ = 0;
  before_.reset();
}

void CloudPasses::begin(const PassContext& pass, const FrameDescription& frame, bool usesHistory,
                        wgsl::Weather& weather) {
  weather.hasVeil = weather.cloudOpacity > 0 || weather.aurora > 0 ? 1 : 0;
  const auto before = std::exchange(before_, std::nullopt);
  if (weather.cloudOpacity == 0) return;
  const glm::dmat4& bodyFromCamera = frame.heavens->bodies[0].bodyFromCamera;
  before_.emplace(bodyFromCamera, frame.lens.focalPx);
  std::swap(settled_[0], settled_[1]);
  const gpu::TextureShape shape = pass.halfShape(gpu::Format::Rgba32Uint);
  const bool isResized = settled_[0].shape != shape;
  for (gpu::Texture& texture : settled_) {
    if (isResized) texture = device_.createTexture("clouds", shape);
  }
  if (!usesHistory || !before || isResized || glm::distance(before->first[3], bodyFromCamera[3]) > kCutM) return;
  const glm::dmat4 rows = glm::transpose(inverseRigid(before->first) * bodyFromCamera);
  const glm::dvec2 centrePx(pass.camera.centrePx);
  weather.beforeRows = {glm::vec4(rows[0] * before->second + rows[2] * centrePx.x),
                        glm::vec4(rows[1] * before->second + rows[2] * centrePx.y), glm::vec4(rows[2])};
  weather.historyWeight = kHistoryWeight;
}

void CloudPasses::declareShadows(PassContext& pass, const wgsl::Weather& weather) {
  if (weather.hasVeil == 0) return;
  gpu::FrameGraph& graph = pass.graph;
  constexpr std::uint32_t kSide = wgsl::CLOUD_NOISE_SIDE;
  const bool isNew = !noise_.handle;
  if (isNew) {
    noise_ = device_.createTexture("cloud noise", {gpu::Format::Rgba16Float, kSide, kSide, 0, kSide});
    shadows_ = device_.createTexture("cloud shadows", {gpu::Format::Rgba16Float, wgsl::CLOUD_SHADOW_SIDE,
                                                       wgsl::CLOUD_SHADOW_MAPS * wgsl::CLOUD_SHADOW_SIDE});
  }
  gpu::Resource noise = graph.import(noise_);
  if (isNew) graph.dispatch("clouds", noising_, {{{"made", noise}}}, gpu::gridOver(kSide, kSide * kSide, 8));
  pass.share("cloudNoise", noise);
  pass.share("repeating", graph.import(repeating_));
  if (weather.cloudOpacity == 0) return;
  gpu::Resource shadows = graph.import(shadows_);
  if (const std::uint64_t inputs = shadowInputsOf(weather); std::exchange(shadowsOf_, inputs) != inputs) {
    graph.dispatch("cloud shadows", shadowing_, {{{"made", shadows}}, pass.shared},
                   gpu::gridOver(shadows_.shape.width, shadows_.shape.height, 8));
  }
  pass.share("cloudShadows", shadows);
}

void CloudPasses::declareVeil(PassContext& pass, const wgsl::Weather& weather, const Layer& solids) {
  gpu::FrameGraph& graph = pass.graph;
  const gpu::TextureShape shape = pass.halfShape(gpu::Format::Rgba32Uint);
  const gpu::Grid squares = gpu::gridOver(shape.width, shape.height, 8);
  if (weather.cloudOpacity > 0) {
    gpu::Resource marched = graph.texture("marched clouds", shape);
    graph.dispatch("clouds", marching_, {{{"depths", solids.depths}, {"made", marched}}, pass.shared}, squares);
    gpu::Resource settled = graph.import(settled_[0]);
    graph.dispatch("cloud history", settling_,
                   {{{"marched", marched}, {"before", graph.import(settled_[1])}, {"made", settled}}, pass.shared},
                   pass.overHalfPixels());
    pass.share("veils", settled);
  }
  if (weather.aurora > 0) {
    gpu::Resource glowing = graph.texture("aurora", shape);
    graph.dispatch("aurora", glowing_, {{{"depths", solids.depths}, {"made", glowing}}, pass.shared}, squares);
    pass.share("veils", glowing);
  }
}

}  // namespace farside
