#include "render/lighting.h"

#include "render/shaders.h"

namespace farside {

Lighting::Lighting(gpu::Device& device)
    : air_(device),
      shadows_(device),
      clouds_(device),
      occluding_(device, {shaders::occlusion}),
      blurring_(device, {shaders::occlusion_blur}),
      shadowing_(device, {shaders::shadowing}),
      shafting_(device, {shaders::shafts}),
      noFloats_(device.createTexture("no table", {})),
      noWords_(device.createTexture("no picture", {gpu::Format::Rg32Uint})),
      noVolume_(device.createTexture("no volume", {.slices = 1})) {}

void Lighting::prepare(Executor& executor) const {
  air_.prepare(executor);
  shadows_.prepare(executor);
  clouds_.prepare(executor);
  for (const gpu::Pipeline* pipeline : {&occluding_, &blurring_, &shadowing_, &shafting_}) pipeline->prepare(executor);
}

void Lighting::forget() {
  air_.forget();
  shadows_.forget();
  clouds_.forget();
}

void Lighting::begin(PassContext& pass, const FrameDescription& frame, const HeavensSettings& settings) {
  weather_ = weatherLayout(frame, settings);
  hasSurfaces_ = frame.heavens && !pass.list.draws.empty();
  // The ground's shadows come in with its slopes, so that it takes over from the sphere unseen.
  if (hasSurfaces_)
    weather_.shadowStrength = frame.models.empty() ? static_cast<float>(frame.heavens->ground->slopeWeight) : 1;
  shadows_.begin(pass, frame, settings.castsShadows && weather_.shadowStrength > 0, settings.usesHistory);
  occludes_ = settings.occludes && weather_.shadowStrength > 0;
  weather_.cloudSharpness = settings.isSample ? 4 : 1.6F;
  weather_.castStrength = pass.camera.shadowLevelCount > 0 ? weather_.shadowStrength : 0;
  clouds_.begin(pass, frame, settings.usesHistory, weather_);
}

void Lighting::shareBlanks(PassContext& pass) const {
  gpu::FrameGraph& graph = pass.graph;
  const auto share = [&](gpu::Resource blank, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) pass.share(name, blank);
  };
  share(graph.import(noFloats_), {"columnsTable", "diffuseTable", "cloudShadows", "shades"});
  share(graph.import(noWords_), {"veils", "occlusion"});
  share(graph.import(noVolume_), {"skyTable", "shafts"});
  share(graph.upload({}), {"shadowDepths", "shadowMasks"});
}

void Lighting::declare(PassContext& pass, const HeavensLayout& layout, Visibility& visibility, const Layer& solids) {
  gpu::FrameGraph& graph = pass.graph;
  shareBlanks(pass);
  pass.share("weather", graph.upload(bytesOf(weather_)));
  air_.declare(pass, layout, weather_.skyLights);
  shadows_.declare(pass, visibility, solids);
  clouds_.declareShadows(pass, weather_);
  if (weather_.shaftGrowth > 0) {
    const gpu::Grid columns = gpu::gridOver(pass.camera.sizePx.x, pass.camera.sizePx.y, wgsl::SHAFT_PX);
    gpu::Resource shafts =
        graph.texture("shafts", {gpu::Format::Rgba16Float, columns.x, columns.y, 0, wgsl::SHAFT_SLICES});
    graph.dispatch("shafts", shafting_, {{{"depths", solids.depths}, {"made", shafts}}, pass.shared}, columns);
    pass.share("shafts", shafts);
  }
  clouds_.declareVeil(pass, weather_, solids);
  if (!occludes_) return;
  gpu::Resource noisy = graph.texture("noisy occlusion", pass.halfShape(gpu::Format::R32Uint));
  graph.dispatch("occlusion", occluding_, {{{"depths", solids.depths}, {"made", noisy}}, pass.shared},
                 pass.overHalfPixels());
  gpu::Resource smooth = graph.texture("occlusion", pass.halfShape(gpu::Format::R32Uint));
  graph.dispatch("occlusion", blurring_, {{{"occlusion", noisy}, {"made", smooth}}, pass.shared},
                 pass.overHalfPixels());
  pass.share("occlusion", smooth);
}

void Lighting::declareShade(PassContext& pass, Visibility& visibility, const Layer& layer, bool isBlended) {
  if (!hasSurfaces_) return;
  if (isBlended) shadows_.declare(pass, visibility, layer);
  gpu::Resource shades = pass.graph.texture("shades", pass.pictureShape(gpu::Format::Rgba8));
  pass.graph.dispatch("shadowing", shadowing_, {{{"depths", layer.depths}, {"made", shades}}, pass.shared},
                      pass.overPixels());
  pass.share("shades", shades);
}

}  // namespace farside
