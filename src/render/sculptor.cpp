#include "render/sculptor.h"

#include <algorithm>
#include <cstring>

#include "render/shaders.h"

namespace farside {
namespace {

/// About 64 patches.
constexpr std::size_t kBatchStakes = 280'000;
constexpr std::uint32_t kGroupStakes = 64;

void answer(std::vector<Commission>& commissions, ByteView bytes) {
  for (Commission& commission : commissions) {
    std::vector<wgsl::Sculpted> own(commission.stakes.size());
    const std::span<std::byte> target = std::as_writable_bytes(std::span(own));
    std::memcpy(target.data(), bytes.data(), target.size());
    bytes = bytes.subspan(target.size());
    commission.answer.set_value(std::move(own));
  }
  commissions.clear();
}

}  // namespace

Sculptor::Sculptor(gpu::Device& device, std::shared_ptr<SculptQueue> queue)
    : device_(device),
      queue_(std::move(queue)),
      pipeline_(device, {shaders::sculpt}),
      graph_(device),
      sent_(std::make_shared<std::vector<Commission>>()) {}

Sculptor::~Sculptor() {
  queue_->close();
  sent_->clear();
}

void Sculptor::send() {
  if (!sent_->empty()) return;
  *sent_ = queue_->take(kBatchStakes);
  if (sent_->empty()) return;
  std::vector<wgsl::SculptJob> groups;
  std::vector<wgsl::Landmark> landmarks;
  std::uint32_t count = 0;
  for (const Commission& commission : *sent_) {
    for (wgsl::SculptJob job : commission.jobs) {
      job.firstStake += count;
      job.firstLandmark += static_cast<std::uint32_t>(landmarks.size());
      // A group of threads takes each run of stakes.
      for (; job.stakeCount > 0; job.stakeCount -= std::min(job.stakeCount, kGroupStakes)) {
        groups.push_back(job);
        job.firstStake += kGroupStakes;
      }
    }
    landmarks.append_range(commission.landmarks);
    count += static_cast<std::uint32_t>(commission.stakes.size());
  }
  const gpu::Grid grid = gpu::foldedGrid(static_cast<std::uint32_t>(groups.size()));
  groups.resize(std::size_t{grid.x} * grid.y);
  if (stakes_.sizeBytes < count * sizeof(wgsl::Stake)) {
    stakes_ = device_.createBuffer("stakes", std::max<std::size_t>(count, kBatchStakes / 4) * 2 * sizeof(wgsl::Stake));
  }
  std::uint64_t offsetBytes = 0;
  for (const Commission& commission : *sent_) {
    device_.write(stakes_, offsetBytes, asBytes(commission.stakes));
    offsetBytes += asBytes(commission.stakes).size();
  }
  // In a few sizes, so that buffers are used again.
  gpu::Resource sculpted = graph_.buffer("sculpted ground", divideUp(count, 1U << 14) * sizeof(wgsl::Sculpted) << 14);
  graph_.dispatch("geology", pipeline_,
                  {{{"recipe", graph_.upload(bytesOf(*sent_->front().recipe))},
                    {"jobs", graph_.upload(asBytes(groups))},
                    {"stakes", graph_.import(stakes_)},
                    {"landmarks", graph_.upload(asBytes(landmarks))},
                    {"sculpted", sculpted}}},
                  grid);
  graph_.read(sculpted, [sent = sent_](const Bytes& bytes) { answer(*sent, bytes); });
  if (onTimed) {
    graph_.time(gpu::Timing::EachPass, [count, tell = onTimed](auto times) { tell(count, times[0].ms); });
  }
  graph_.submit();
}

bool Sculptor::drain() {
  send();
  const bool hadAny = !sent_->empty();
  for (; !sent_->empty(); send()) device_.finish();
  return hadAny;
}

void Sculptor::serve(const std::function<void()>& work) {
  std::future<void> done = std::async(std::launch::async, work);
  try {
    while (done.wait_for(std::chrono::microseconds(200)) != std::future_status::ready) drain();
  } catch (...) {
    // The work would otherwise wait for ever.
    queue_->close();
    sent_->clear();
    throw;
  }
  done.get();
}

}  // namespace farside
