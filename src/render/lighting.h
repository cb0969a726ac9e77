#pragma once

#include "render/air_tables.h"
#include "render/cloud_passes.h"
#include "render/shadow_clipmap.h"

namespace farside {

/// All that comes between finding a frame's surfaces and shading them: air, shadows, occlusion, shafts and clouds.
class Lighting {
 public:
  explicit Lighting(gpu::Device& device);

  void prepare(Executor& executor) const;
  /// Comes before any pass is declared, since it clears buffers and completes the camera.
  void begin(PassContext& pass, const FrameDescription& frame, const HeavensSettings& settings);
  /// Shares with the passes that shade what all layers need.
  void declare(PassContext& pass, const HeavensLayout& layout, Visibility& visibility, const Layer& solids);
  /// And then how the pixels of one layer are shaded.
  void declareShade(PassContext& pass, Visibility& visibility, const Layer& layer, bool isBlended);

  /// For when the last frame was not drawn, and when it was drawn with holes.
  void forget();
  void forgetShadows() { shadows_.forget(); }

 private:
  void shareBlanks(PassContext& pass) const;

  AirTables air_;
  ShadowClipmap shadows_;
  CloudPasses clouds_;
  gpu::Pipeline occluding_;
  gpu::Pipeline blurring_;
  gpu::Pipeline shadowing_;
  gpu::Pipeline shafting_;
  gpu::Texture noFloats_;
  gpu::Texture noWords_;
  gpu::Texture noVolume_;
  wgsl::Weather weather_;
  bool hasSurfaces_ = false;
  bool occludes_ = false;
};

}  // namespace farside
