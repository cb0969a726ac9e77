#include "render/shading.h"

#include "render/shaders.h"

namespace farside {

Shading::Shading(gpu::Device& device)
    : skyTable_(device, {shaders::sky_table}),
      shade_(device, {shaders::shade}),
      detailedShade_(device, {shaders::shade, "HAS_DETAIL_MAPS"}),
      nothing_(device.createTexture("nothing", {})) {}

Shaded Shading::declare(PassContext& pass, const wgsl::Light& light, const Layer& solids, Visibility& visibility) {
  gpu::FrameGraph& graph = pass.graph;
  pass.shared.emplace_back("light", graph.upload(bytesOf(light)));
  const gpu::Resource nothing = graph.import(nothing_);
  gpu::Resource sky = nothing;
  if (light.hasGlobe != 0) {
    sky = graph.texture("sky table", {gpu::Format::Rgba16Float, 2 * wgsl::SKY_BLOCK, 2 * wgsl::SKY_BLOCK + 1});
    graph.dispatch("sky", skyTable_, {{{"table", sky}}, pass.shared},
                   gpu::gridOver(wgsl::SKY_BLOCK, 2 * wgsl::SKY_BLOCK + 1, 8));
  }

  Shaded shaded{nothing, graph.texture("depths in metres", pass.pictureShape(gpu::Format::R32Uint))};
  const auto shade = [&](const Layer& layer, bool isBlended) {
    const gpu::Resource inFront = shaded.radiance;
    const wgsl::Layer kind{isBlended ? 1U : 0U, inFront.index == nothing.index ? 1U : 0U};
    shaded.radiance = graph.texture("radiance", pass.pictureShape(gpu::Format::Rgba16Float));
    graph.dispatch("shade", pass.list.hasDetailMaps ? detailedShade_ : shade_,
                   {{{"layer", graph.upload(bytesOf(kind))},
                     {"ids", layer.ids},
                     {"depths", layer.depths},
                     {"skyTable", sky},
                     {"inFront", inFront},
                     {"radiance", shaded.radiance},
                     {"depthsM", shaded.depthsM}},
                    pass.shared},
                   pass.overPixels());
  };
  Layer blended = solids;
  for (std::uint32_t number = 1; pass.list.hasBlending && number <= Visibility::kBlendedLayers; ++number) {
    blended = visibility.drawBlended(pass, number, solids, blended);
    shade(blended, true);
  }
  shade(solids, false);
  return shaded;
}

}  // namespace farside
