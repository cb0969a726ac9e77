#pragma once

#include "render/ground_pass.h"
#include "render/heavens_passes.h"
#include "render/lighting.h"

namespace farside {

struct Shaded {
  /// See radiance.wgsl.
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
  Shaded declare(PassContext& pass, Layer& solids, Visibility& visibility, HeavensPasses& heavens, GroundPass& ground,
                 Lighting& lighting);

 private:
  gpu::Pipeline shade_;
  gpu::Pipeline detailedShade_;
  gpu::Texture noLayer_;
};

}  // namespace farside
