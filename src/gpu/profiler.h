#pragma once

#include <vector>

#include "gpu/frame_graph.h"
#include "gpu/readback.h"

namespace farside::gpu {

/// Timestamps within one frame. It makes nothing on the device until it is first used.
class Profiler {
 public:
  explicit Profiler(Device& device) : device_(device) {}

  /// Starts the clock.
  void begin(WGPUCommandEncoder encoder);
  /// What makes a pass write the time at its end. All the time since the last stamp is charged to `name`.
  template <class Writes>
  Writes stampAtEnd(std::string_view name) {
    Writes writes{};
    writes.querySet = queries_.get();
    writes.beginningOfPassWriteIndex = WGPU_QUERY_SET_INDEX_UNDEFINED;
    writes.endOfPassWriteIndex = static_cast<std::uint32_t>(names_.size());
    names_.push_back(name);
    return writes;
  }
  void stamp(WGPUCommandEncoder encoder, std::string_view name);
  void end(WGPUCommandEncoder encoder, Readback& readback, TimesCallback done);

 private:
  Device& device_;
  std::shared_ptr<WGPUQuerySetImpl> queries_;
  Buffer resolved_;
  std::vector<std::string_view> names_;
};

}  // namespace farside::gpu
