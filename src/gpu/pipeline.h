#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/job_pool.h"
#include "gpu/device.h"
#include "gpu/shader.h"

struct WGPUBindGroupLayoutImpl;
struct WGPUComputePipelineImpl;
struct WGPURenderPipelineImpl;

namespace farside::gpu {

/// What a graphics pipeline draws into. It culls back faces, and with depth it keeps the greater or equal.
struct Attachments {
  Format color = Format::Rgba8;
  bool depth = false;
};

struct PipelineRecipe {
  const Shader& shader;
  /// A boolean `override` of the shader to turn on.
  std::string_view enabled = {};
  /// With these it is a graphics pipeline with the entry points `vertex` and `fragment`; without, `main` computes.
  std::optional<Attachments> attachments = {};
};

/// A pipeline that is compiled once, when first needed or ahead of that.
class Pipeline {
 public:
  struct Compiled {
    std::shared_ptr<WGPUBindGroupLayoutImpl> layout;
    std::shared_ptr<WGPUComputePipelineImpl> compute;
    std::shared_ptr<WGPURenderPipelineImpl> graphics;
  };

  Pipeline(Device& device, const PipelineRecipe& recipe);
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline();

  /// Starts to compile on a worker.
  void prepare(Executor& executor) const;
  /// Waits for the compiler if it must.
  const Compiled& compiled() const;

  std::string_view name() const;
  std::span<const Slot> slots() const;
  std::uint64_t id() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace farside::gpu
