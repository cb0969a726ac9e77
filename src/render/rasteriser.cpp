#include "render/rasteriser.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "formats/packed_layout.wgsl.h"
#include "render/shaders.h"

namespace farside {
namespace {

// The sizes of Small, Piece and Large in queues.wgsl.
constexpr std::array<std::uint64_t, wgsl::QUEUE_COUNT> kRecordBytes{32, 64, 64};
// Solid surfaces, blended ones and shadows.
constexpr std::uint32_t kMaxJobs = 2 + 4 + 2;
constexpr std::uint32_t kMaxRounds = 256;

}  // namespace

struct Rasteriser::Sizing {
  std::uint64_t limitBytes = 0;
  glm::uvec4 capacities{0};
  std::uint32_t rounds = 1;
  bool overflowed = false;

  std::uint64_t limit(int queue) const { return limitBytes / kRecordBytes[queue]; }

  void makeRoom(int queue, std::uint64_t records) {
    if (records <= capacities[queue]) return;
    capacities[queue] = static_cast<std::uint32_t>(std::min(std::bit_ceil(records), limit(queue)));
  }

  void learn(const Bytes& bytes, std::uint32_t roundsTaken) {
    std::vector<std::uint32_t> counters(bytes.size() / 4);
    std::memcpy(counters.data(), bytes.data(), bytes.size());
    overflowed |= counters[0] != 0;
    rounds = 1;
    for (std::size_t i = 1; i < counters.size(); ++i) {
      const int queue = static_cast<int>((i - 1) % wgsl::QUEUE_COUNT);
      // With room to spare, so that a moving view finds the queues grown before it needs them to be.
      const std::uint64_t wanted = std::uint64_t{counters[i]} * 3 / 2;
      makeRoom(queue, wanted);
      const std::uint64_t needed = std::bit_ceil(divideUp(wanted * roundsTaken, limit(queue)));
      rounds = std::max(rounds, static_cast<std::uint32_t>(std::min<std::uint64_t>(needed, kMaxRounds)));
    }
  }
};

// Kernels stride over their queues, so no pass is spent on sizing dispatches. An idle group is nearly free on a GPU,
// but not on a software device.
Rasteriser::Rasteriser(gpu::Device& device, std::uint64_t queueLimitBytes)
    : setup_(device, {shaders::setup}),
      bin_(device, {shaders::bin}),
      raster_(device, {shaders::raster}),
      askingRaster_(device, {shaders::raster, "ASKS_PIXELS"}),
      maxGroups_(device.adapter().kind == "software" ? 256 : 8192),
      sizing_(std::make_shared<Sizing>(Sizing{queueLimitBytes})) {}

void Rasteriser::prepare(Executor& executor) const {
  for (const gpu::Pipeline* pipeline : {&setup_, &bin_, &raster_}) pipeline->prepare(executor);
}

void Rasteriser::begin(PassContext& pass) {
  const std::uint64_t triangles = std::uint64_t{pass.list.clusterEnd} * wgsl::CLUSTER_SIZE;
  const std::uint64_t pixels = pass.layerBytes() / 4;
  sizing_->makeRoom(wgsl::SMALL_QUEUE, std::min(triangles, pixels / 4 + 1));
  sizing_->makeRoom(wgsl::PIECE_QUEUE, pixels / 16 + 1);
  sizing_->makeRoom(wgsl::LARGE_QUEUE, std::min(triangles, pixels / 64 + 1));
  counters_ = pass.graph.zeros("counters", std::uint64_t{4} * (1 + kMaxJobs * sizing_->rounds * wgsl::QUEUE_COUNT));
  nextCounter_ = 1;
}

void Rasteriser::draw(PassContext& pass, const Job& job, Layer& layer) {
  gpu::FrameGraph& graph = pass.graph;
  const auto queue = [&](std::string_view name, int number) {
    return graph.buffer(name, sizing_->capacities[number] * kRecordBytes[number]);
  };
  const gpu::Pipeline& raster = pass.list.asksPixels ? askingRaster_ : raster_;
  // Few clusters come into sight from one frame to the next.
  const gpu::Grid groups{job.overwrites ? maxGroups_ / 8 : maxGroups_};
  for (std::uint32_t round = 0; round < sizing_->rounds; ++round, nextCounter_ += wgsl::QUEUE_COUNT) {
    gpu::Resource smalls = queue("small triangles", wgsl::SMALL_QUEUE);
    gpu::Resource pieces = queue("pieces of triangles", wgsl::PIECE_QUEUE);
    gpu::Resource larges = queue("large triangles", wgsl::LARGE_QUEUE);
    const auto run = [&](std::string_view name, const gpu::Pipeline& pipeline, std::uint32_t writes, gpu::Grid grid) {
      const wgsl::Batch batch{sizing_->capacities, nextCounter_, round, sizing_->rounds, writes, job.layerNumber};
      graph.dispatch(name, pipeline,
                     {{{"batch", graph.upload(bytesOf(batch))},
                       {"list", job.list},
                       {"counters", counters_},
                       {"smalls", smalls},
                       {"pieces", pieces},
                       {"larges", larges},
                       {"depths", layer.depths},
                       {"ids", layer.ids},
                       {"peeled", job.peeled.value_or(job.list)}},
                      pass.shared},
                     grid);
    };
    run(job.isShadow ? "shadow setup" : "setup", setup_, 0, {std::min(pass.list.clusterEnd, groups.x)});
    run(job.isShadow ? "shadow setup" : "bin", bin_, 0, {groups.x / 2});
    if (job.isShadow) {
      run("shadow depths", raster, wgsl::WRITE_DEPTHS, groups);
      continue;
    }
    run("depths", raster, job.overwrites || round > 0 ? wgsl::OVERWRITE_DEPTHS : wgsl::WRITE_DEPTHS, groups);
    run("ids", raster, wgsl::WRITE_IDS, groups);
  }
}

void Rasteriser::end(PassContext& pass) {
  if (nextCounter_ == 1) return;
  pass.graph.read(counters_,
                  [sizing = sizing_, rounds = sizing_->rounds](const Bytes& bytes) { sizing->learn(bytes, rounds); });
}

bool Rasteriser::takeOverflow() { return std::exchange(sizing_->overflowed, false); }

}  // namespace farside
