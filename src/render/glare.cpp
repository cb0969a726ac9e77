#include "render/glare.h"

#include <algorithm>
#include <array>
#include <bit>

#include "render/sensor_layout.wgsl.h"
#include "render/shaders.h"

namespace farside {

Glare::Glare(gpu::Device& device)
    : first_(device, {shaders::glare_first}),
      halving_(device, {shaders::glare_halve}),
      summing_(device, {shaders::glare_sum}) {}

void Glare::prepare(Executor& executor) const {
  for (const gpu::Pipeline* pipeline : {&first_, &halving_, &summing_}) pipeline->prepare(executor);
}

std::uint32_t Glare::levelsFor(glm::uvec2 sizePx) {
  return std::clamp<std::uint32_t>(std::bit_width(sizePx.y / 22), 3, wgsl::MAX_GLARE_LEVELS);
}

gpu::Resource Glare::declare(PassContext& pass, gpu::Resource radiance) const {
  gpu::FrameGraph& graph = pass.graph;
  const auto shapeOf = [&](std::uint32_t level) {
    const glm::uvec2 size = (pass.camera.sizePx + (4U << level) - 1U) / (4U << level);
    return gpu::TextureShape{gpu::Format::Rgba16Float, size.x, size.y};
  };
  const auto gridOf = [&](std::uint32_t level) {
    return gpu::gridOver(shapeOf(level).width, shapeOf(level).height, 8);
  };
  std::array<gpu::Resource, wgsl::MAX_GLARE_LEVELS> levels;
  levels[0] = graph.texture("glare", shapeOf(0));
  graph.dispatch("glare", first_, {{{"radiance", radiance}, {"made", levels[0]}}, pass.shared}, gridOf(0));
  for (std::uint32_t level = 1; level < levels.size(); ++level) {
    levels[level] = levels[level - 1];
    // The ghosts use the fourth.
    if (level >= std::max(levelsFor(pass.camera.sizePx), 4U)) continue;
    levels[level] = graph.texture("glare", shapeOf(level));
    graph.dispatch("glare", halving_, {{{"finer", levels[level - 1]}, {"made", levels[level]}}, pass.shared},
                   gridOf(level));
  }
  gpu::Resource sum = graph.texture("glare", shapeOf(0));
  graph.dispatch("glare", summing_,
                 {{{"level0", levels[0]},
                   {"level1", levels[1]},
                   {"level2", levels[2]},
                   {"level3", levels[3]},
                   {"level4", levels[4]},
                   {"level5", levels[5]},
                   {"level6", levels[6]},
                   {"made", sum}},
                  pass.shared},
                 gridOf(0));
  return sum;
}

}  // namespace farside
