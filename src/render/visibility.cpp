#include "render/visibility.h"

#include <bit>
#include <utility>

#include "render/shaders.h"

namespace farside {
namespace {

constexpr gpu::Attachments kIdAndDepth{gpu::Format::R32Uint, true};

std::uint64_t wordsForClusters(const PassContext& pass, std::uint64_t words) {
  return 4 * words * pass.list.clusterEnd;
}

}  // namespace

Visibility::Visibility(gpu::Device& device, std::uint64_t queueLimitBytes)
    : device_(device),
      cull_(device, {shaders::cull}),
      pyramid_(device, {shaders::pyramid}),
      hardwareList_(device, {shaders::hardware_list}),
      hardware_(device, {shaders::hardware, {}, kIdAndDepth}),
      askingHardware_(device, {shaders::hardware, "ASKS_PIXELS", kIdAndDepth}),
      rasteriser_(device, queueLimitBytes) {}

void Visibility::prepare(Executor& executor, RasterPath path) const {
  cull_.prepare(executor);
  if (path == RasterPath::Compute) {
    pyramid_.prepare(executor);
    rasteriser_.prepare(executor);
  } else {
    hardwareList_.prepare(executor);
    hardware_.prepare(executor);
  }
}

gpu::Resource Visibility::cull(PassContext& pass, std::uint32_t phase, std::optional<gpu::Resource> pyramid) {
  gpu::Resource list = lists_[phase];
  pass.graph.dispatch("cull", cull_,
                      {{{"phase", pass.graph.upload(bytesOf(phase))},
                        {"owners", owners_},
                        {"list", list},
                        {"seenBefore", seenBefore_},
                        {"seen", seen_},
                        {"pyramid", pyramid.value_or(seenBefore_)}},
                       pass.shared},
                      pass.overClusters());
  pass.share("owners", owners_);
  return list;
}

gpu::Resource Visibility::buildPyramid(PassContext& pass, const Layer& layer) {
  const gpu::Grid squares = gpu::gridOver(pass.camera.sizePx.x, pass.camera.sizePx.y, 64);
  gpu::Resource pyramid = pass.graph.buffer("depth pyramid", std::uint64_t{4} * (256 + 16 + 1) * squares.x * squares.y);
  pass.graph.dispatch("pyramid", pyramid_, {{{"depths", layer.depths}, {"pyramid", pyramid}}, pass.shared}, squares);
  return pyramid;
}

Layer Visibility::drawInHardware(PassContext& pass) {
  gpu::FrameGraph& graph = pass.graph;
  cull(pass, wgsl::CULL_ALL);
  gpu::Resource copies = graph.buffer("clusters to draw", wordsForClusters(pass, 2));
  gpu::Resource arguments = graph.buffer("draw arguments", 16);
  graph.dispatch("cull", hardwareList_,
                 {{{"seen", seen_}, {"copies", copies}, {"drawArguments", arguments}}, pass.shared}, gpu::Grid{});
  gpu::Resource ids = graph.texture("id target", pass.pictureShape(kIdAndDepth.color));
  gpu::Resource depths = graph.texture("depth target", pass.pictureShape(gpu::Format::Depth32Float));
  graph.draw("hardware", pass.list.asksPixels ? askingHardware_ : hardware_, {{{"copies", copies}}, pass.shared},
             gpu::Indirect{arguments}, ids, &depths);
  Layer layer{graph.buffer("depths", pass.layerBytes()), graph.buffer("ids", pass.layerBytes())};
  graph.copy(depths, layer.depths, 4 * pass.camera.stridePx);
  graph.copy(ids, layer.ids, 4 * pass.camera.stridePx);
  return layer;
}

Layer Visibility::drawSolids(PassContext& pass, RasterPath path, bool cullsHidden) {
  gpu::FrameGraph& graph = pass.graph;
  std::swap(history_[0], history_[1]);
  for (gpu::Buffer& buffer : history_) {
    const bool isTooSmall = &buffer == history_.data() && buffer.sizeBytes < wordsForClusters(pass, 1);
    if (!buffer.handle || isTooSmall) buffer = device_.createBuffer("seen", std::bit_ceil(wordsForClusters(pass, 1)));
  }
  seen_ = graph.import(history_[0]);
  seenBefore_ = graph.import(history_[1]);
  owners_ = graph.buffer("owners", wordsForClusters(pass, 4));
  // Everything is cleared up front, since a clear would split the one compute pass in two.
  for (gpu::Resource& list : lists_) list = graph.zeros("list of clusters", wordsForClusters(pass, 1));
  rasteriser_.begin(pass);
  if (path == RasterPath::Hardware) return drawInHardware(pass);

  Layer layer{graph.zeros("depths", pass.layerBytes()), graph.zeros("ids", pass.layerBytes())};
  const gpu::Resource first = cull(pass, cullsHidden ? wgsl::CULL_SEEN_BEFORE : wgsl::CULL_ALL);
  if (pass.list.draws.empty()) return layer;
  rasteriser_.draw(pass, {first}, layer);
  if (cullsHidden) rasteriser_.draw(pass, {cull(pass, wgsl::CULL_NEWLY_SEEN, buildPyramid(pass, layer)), true}, layer);
  return layer;
}

Layer Visibility::drawBlended(PassContext& pass, std::uint32_t number, const Layer& solids, const Layer& inFront) {
  if (number == 1) blended_ = cull(pass, wgsl::CULL_BLENDED);
  Layer layer{pass.graph.buffer("blended depths", pass.layerBytes()),
              pass.graph.zeros("blended ids", pass.layerBytes())};
  pass.graph.copy(solids.depths, layer.depths);
  rasteriser_.draw(pass, {blended_, false, number, inFront.depths}, layer);
  return layer;
}

}  // namespace farside
