#pragma once

#include "render/visibility.h"

namespace farside {

struct Shaded {
  /// Half floats, times the light's pre-exposure.
  gpu::Resource radiance;
  /// The bits of floats. Zero for the sky.
  gpu::Resource depthsM;
};

/// Turns layers of ids into light.
class Shading {
 public:
  explicit Shading(gpu::Device& device);

  void prepare(Executor& executor) const { shade_.prepare(executor); }
  /// Draws any blended layers too, each just before it is shaded, so that they can share memory.
  Shaded declare(PassContext& pass, const wgsl::Light& light, const Layer& solids, Visibility& visibility);

 private:
  gpu::Pipeline skyTable_;
  gpu::Pipeline shade_;
  gpu::Pipeline detailedShade_;
  gpu::Texture nothing_;
};

}  // namespace farside
