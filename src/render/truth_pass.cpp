#include "render/truth_pass.h"

#include <cmath>

#include "formats/binary.h"
#include "render/ground_layout.wgsl.h"
#include "render/sensor_layout.wgsl.h"
#include "render/shaders.h"

namespace farside {
namespace {

/// The shader's mark for a point that was behind the camera.
constexpr float kNoFlowPx = 1e9;

}  // namespace

TruthPass::TruthPass(gpu::Device& device) : pipeline_(device, {shaders::truth}) {}

void TruthPass::declare(PassContext& pass, const Layer& solids, const TruthTargets& targets) const {
  gpu::FrameGraph& graph = pass.graph;
  // A frame with no ground has none of these, and reads none.
  const gpu::Resource nothing = graph.upload(Bytes(sizeof(wgsl::Ground) + sizeof(wgsl::GroundPatch)));
  for (const char* name : {"ground", "patches", "samples"}) pass.shared.emplace_back(name, nothing);
  gpu::Resource normals = graph.texture("normals", pass.pictureShape(gpu::Format::Rgba32Uint));
  gpu::Resource flows = graph.texture("flow", pass.pictureShape(gpu::Format::Rg32Uint));
  gpu::Resource labels = graph.texture("labels", pass.pictureShape(gpu::Format::Rg32Uint));
  graph.dispatch("truth", pipeline_,
                 {{{"ids", solids.ids}, {"normals", normals}, {"flows", flows}, {"labels", labels}}, pass.shared},
                 pass.overPixels());
  if (targets.normals != nullptr) {
    graph.read(normals, [&out = *targets.normals](const Bytes& bytes) {
      out.resize(bytes.size() / 16 * 3);
      for (std::size_t i = 0; i < out.size(); ++i) out[i] = loadUnaligned<float>(&bytes[4 * (i + i / 3)]);
    });
  }
  if (targets.flow != nullptr) {
    graph.read(flows, [&out = *targets.flow](const Bytes& bytes) {
      out.resize(bytes.size() / 4);
      for (std::size_t i = 0; i < out.size(); ++i) {
        const auto stepPx = loadUnaligned<float>(&bytes[4 * i]);
        out[i] = stepPx == kNoFlowPx ? NAN : stepPx;
      }
    });
  }
  if (targets.labels != nullptr) {
    graph.read(labels, [&out = *targets.labels, models = pass.list.models](const Bytes& bytes) {
      out.resize(bytes.size() / 8);
      for (std::size_t i = 0; i < out.size(); ++i) {
        const auto words = loadUnaligned<glm::uvec2>(&bytes[8 * i]);
        out[i] = {words.x % (1U << wgsl::CLASS_BITS), words.x >> wgsl::CLASS_BITS, words.y};
        if (out[i].kind >= wgsl::MODEL_CLASS) out[i].index = *models[out[i].index];
      }
    });
  }
}

}  // namespace farside
