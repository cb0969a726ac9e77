#pragma once

#include "render/rasteriser.h"
#include "render/weather_layout.h"

namespace farside {

/// Draws what hangs in the air, at half size: clouds, with their shadow maps, and any aurora.
class CloudPasses {
 public:
  explicit CloudPasses(gpu::Device& device);

  void prepare(Executor& executor) const;
  /// Says in `weather` what will be drawn, and where the frame before was if it `usesHistory`.
  void begin(const PassContext& pass, const FrameDescription& frame, bool usesHistory, wgsl::Weather& weather);
  /// These share what they make.
  void declareShadows(PassContext& pass, const wgsl::Weather& weather);
  void declareVeil(PassContext& pass, const wgsl::Weather& weather, const Layer& solids);
  void forget();

 private:
  gpu::Device& device_;
  gpu::Pipeline noising_;
  gpu::Pipeline shadowing_;
  gpu::Pipeline marching_;
  gpu::Pipeline settling_;
  gpu::Pipeline glowing_;
  gpu::Sampler repeating_;
  gpu::Texture noise_;
  gpu::Texture shadows_;
  /// A hash of what those were made for.
  std::uint64_t shadowsOf_ = 0;
  /// This frame's, then the one before.
  std::array<gpu::Texture, 2> settled_;
  /// The pose and focal length of the frame before, if it had clouds.
  std::optional<std::pair<glm::dmat4, double>> before_;
};

}  // namespace farside
