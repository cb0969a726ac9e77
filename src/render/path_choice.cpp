#include "render/path_choice.h"

#include <fmt/format.h>

#include <chrono>
#include <cmath>

#include "core/hash.h"
#include "io/files.h"
#include "render/frame_renderer.h"

namespace farside {
namespace {

constexpr glm::uvec2 kSizePx{640, 360};
constexpr std::uint32_t kCellPx = 2;
/// The compute path also skips hidden clusters, which the test scene does not show.
constexpr double kHardwareMustGain = 1.5;

// A sheet of small triangles that fills the picture, as a city's do.
PackedModel sheet() {
  const glm::uvec2 cells = kSizePx / kCellPx;
  Primitive grid;
  for (std::uint32_t y = 0; y <= cells.y; ++y) {
    for (std::uint32_t x = 0; x <= cells.x; ++x) {
      grid.positionsM.emplace_back((glm::vec2(x, y) - glm::vec2(cells) / 2.0F) * float{kCellPx}, 0);
      const std::uint32_t at = y * (cells.x + 1) + x;
      const std::uint32_t below = at + cells.x + 1;
      if (x < cells.x && y < cells.y)
        grid.indices.insert(grid.indices.end(), {at, below, at + 1, at + 1, below, below + 1});
    }
  }
  return packModel({.materials = {{.unlit = true}}, .meshes = {{{grid}, {{}}}}});
}

RasterPath measure(gpu::Device& device) {
  ModelStore store(device, 0);
  store.add(0, sheet());
  FrameRenderer renderer(device, store);
  gpu::FrameGraph graph(device);
  const FrameDescription frame{{kSizePx, 500}, translation({0.3, 0.3, -500}), {{}}};
  const auto bestS = [&](RasterPath path) {
    double best = INFINITY;
    for (int run = 0; run < 4; ++run) {
      const auto start = std::chrono::steady_clock::now();
      renderer.declare(graph, frame, {path});
      graph.submit();
      device.finish();
      best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return best;
  };
  return bestS(RasterPath::Hardware) * kHardwareMustGain < bestS(RasterPath::Compute) ? RasterPath::Hardware
                                                                                      : RasterPath::Compute;
}

}  // namespace

RasterPath fasterPath(gpu::Device& device, const std::filesystem::path& cacheFolder) {
  std::uint64_t hash = 0;
  for (const char letter : device.adapter().name + device.adapter().driver + FARSIDE_VERSION) {
    hash = hashCombine(hash, static_cast<std::uint8_t>(letter));
  }
  const std::filesystem::path note = cacheFolder / fmt::format("raster-path-{:016x}", hash);
  if (const auto noted = readFile(note))
    return asText(*noted) == "hardware" ? RasterPath::Hardware : RasterPath::Compute;

  // Where nothing can be noted, a choice that might differ from run to run is worse than a slower one.
  std::error_code ignored;
  std::filesystem::create_directories(cacheFolder, ignored);
  const auto chosen = attempt([&] {
    checkWritable(note);
    const RasterPath path = measure(device);
    writeFile(note, asBytes(std::string_view(path == RasterPath::Hardware ? "hardware" : "compute")));
    return path;
  });
  return chosen ? *chosen : RasterPath::Compute;
}

}  // namespace farside
