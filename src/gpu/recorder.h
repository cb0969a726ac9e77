#pragma once

#include <map>
#include <span>
#include <vector>

#include "gpu/frame_graph.h"
#include "gpu/native.h"
#include "gpu/profiler.h"

namespace farside::gpu {

/// The real object behind a frame graph's resource: one of the three.
struct Physical {
  Buffer buffer;
  Texture texture;
  Sampler sampler;
  std::uint64_t offsetBytes = 0;
  std::uint64_t sizeBytes = 0;  ///< What was asked for. A pooled buffer may be larger.
};

/// A dispatch or a draw, with a resource for each of its pipeline's slots.
struct Call {
  std::string_view name;
  const Pipeline* pipeline = nullptr;
  std::span<const Physical* const> bound;
  Grid grid;
  const Physical* indirect = nullptr;
};

/// Turns a frame's passes into WebGPU commands. Dispatches in a row share one compute pass, and bind groups are kept
/// from frame to frame.
class Recorder {
 public:
  explicit Recorder(Device& device) : device_(device) {}

  /// With a profiler, each call is a pass of its own with a timestamp.
  void begin(Profiler* profiler);
  void dispatch(const Call& call);
  void draw(const Call& call, const Texture& color, const Texture* depth);
  /// For commands outside any pass.
  WGPUCommandEncoder encoder();
  void submit();

 private:
  struct KeptGroup {
    std::shared_ptr<WGPUBindGroupImpl> handle;
    std::uint32_t idleFrames = 0;
  };

  WGPUBindGroup bindGroup(const Call& call);

  Device& device_;
  Profiler* profiler_ = nullptr;
  std::shared_ptr<WGPUCommandEncoderImpl> encoder_;
  std::shared_ptr<WGPUComputePassEncoderImpl> computePass_;
  std::map<std::vector<std::uint64_t>, KeptGroup> groups_;
  std::vector<std::uint64_t> key_;
};

}  // namespace farside::gpu
