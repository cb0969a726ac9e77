#include "gpu/profiler.h"

#include <algorithm>
#include <cstring>

namespace farside::gpu {

void Profiler::begin(WGPUCommandEncoder encoder) {
  if (!queries_) {
    WGPUQuerySetDescriptor descriptor{};
    descriptor.type = WGPUQueryType_Timestamp;
    descriptor.count = 4096;
    queries_ = own(wgpuDeviceCreateQuerySet(device_.native().device.get(), &descriptor), wgpuQuerySetRelease);
    resolved_ = createBuffer(device_, "timestamps", descriptor.count * sizeof(std::uint64_t),
                             WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc);
  }
  names_.clear();
  stamp(encoder, {});
}

void Profiler::stamp(WGPUCommandEncoder encoder, std::string_view name) {
  const auto writes = stampAtEnd<WGPUComputePassTimestampWrites>(name);
  WGPUComputePassDescriptor descriptor{};
  descriptor.timestampWrites = &writes;
  const auto pass = own(wgpuCommandEncoderBeginComputePass(encoder, &descriptor), wgpuComputePassEncoderRelease);
  wgpuComputePassEncoderEnd(pass.get());
}

void Profiler::end(WGPUCommandEncoder encoder, Readback& readback, TimesCallback done) {
  const auto count = static_cast<std::uint32_t>(names_.size());
  wgpuCommandEncoderResolveQuerySet(encoder, queries_.get(), 0, count, resolved_.handle.get(), 0);
  const double msPerTick = wgpuQueueGetTimestampPeriod(device_.native().queue.get()) * 1e-6;
  auto report = [names = names_, msPerTick, done = std::move(done)](const Bytes& bytes) {
    std::vector<std::int64_t> ticks(names.size());
    std::memcpy(ticks.data(), bytes.data(), bytes.size());
    std::vector<PassTime> times;
    for (std::size_t i = 1; i < names.size(); ++i) {
      auto same = std::ranges::find(times, names[i], &PassTime::name);
      if (same == times.end()) same = times.insert(same, {names[i]});
      same->ms += static_cast<double>(ticks[i] - ticks[i - 1]) * msPerTick;
    }
    done(times);
  };
  readback.read(encoder, resolved_, count * sizeof(std::uint64_t), std::move(report));
}

}  // namespace farside::gpu
