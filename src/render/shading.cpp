#include "render/shading.h"

#include "render/shaders.h"

namespace farside {

Shading::Shading(gpu::Device& device)
    : shade_(device, {shaders::shade}),
      detailedShade_(device, {shaders::shade, "HAS_DETAIL_MAPS"}),
      noLayer_(device.createTexture("no layer", {gpu::Format::Rg32Uint})) {}

Shaded Shading::declare(PassContext& pass, Layer& solids, Visibility& visibility, HeavensPasses& heavens,
                        GroundPass& ground, Lighting& lighting) {
  gpu::FrameGraph& graph = pass.graph;
  lighting.declare(pass, heavens.layout(), visibility, solids);
  const gpu::Resource nothing = graph.import(noLayer_);
  Shaded shaded{nothing, graph.texture("depths in metres", pass.pictureShape(gpu::Format::R32Uint))};
  const auto shade = [&](const Layer& layer, bool isBlended) {
    const gpu::Resource inFront = shaded.radiance;
    const wgsl::Layer kind{isBlended ? 1U : 0U, inFront.index == nothing.index ? 1U : 0U};
    shaded.radiance = graph.texture("radiance", pass.pictureShape(gpu::Format::Rg32Uint));
    const std::array<gpu::Binding, 4> targets{{{"layer", graph.upload(bytesOf(kind))},
                                               {"inFront", inFront},
                                               {"radiance", shaded.radiance},
                                               {"depthsM", shaded.depthsM}}};
    pass.shared.insert(pass.shared.end(), targets.begin(), targets.end());
    const bool hasBodies = !isBlended && heavens.declareBodies(pass, solids);
    if (hasBodies) ground.declareShading(pass, solids);
    if (!hasBodies || pass.list.clusterEnd > pass.list.groundEnd) {
      graph.dispatch("shade", pass.list.hasDetailMaps ? detailedShade_ : shade_,
                     {{{"ids", layer.ids}, {"depths", layer.depths}}, pass.shared}, pass.overPixels());
    }
    pass.shared.resize(pass.shared.size() - targets.size());
  };
  Layer blended = solids;
  for (std::uint32_t number = 1; pass.list.hasBlending && number <= Visibility::kBlendedLayers; ++number) {
    blended = visibility.drawBlended(pass, number, solids, blended);
    // The deeper layers take the shade of the first.
    if (number == 1) lighting.declareShade(pass, visibility, blended, true);
    shade(blended, true);
  }
  lighting.declareShade(pass, visibility, solids, false);
  shade(solids, false);
  return shaded;
}

}  // namespace farside
