#pragma once

#include "render/heavens_layout.h"
#include "render/visibility.h"

namespace farside {

/// Draws the bodies, the stars and the satellites. Call its methods in order, for each frame.
class HeavensPasses {
 public:
  explicit HeavensPasses(gpu::Device& device);

  void prepare(Executor& executor) const;

  /// Comes before any pass is declared, since it clears buffers and sets the camera's horizon. It shares the bodies.
  void begin(PassContext& pass, const FrameDescription& frame, const HeavensSettings& settings);
  const HeavensLayout& layout() const { return layout_; }
  /// Shades what no model covers into the targets among the shared bindings, and clears the ids of hidden models.
  /// False in a bare frame.
  bool declareBodies(PassContext& pass, Layer& solids);
  /// Nothing if there is nothing to mark.
  std::optional<gpu::Resource> declareMarks(PassContext& pass, gpu::Resource depthsM);

 private:
  /// The star that the sky is seen from, and the galaxy if seeded stars are in it.
  using SkyKey = std::pair<BodyId, std::optional<std::uint32_t>>;

  void uploadSky(const Heavens& heavens);
  void uploadFleet(const SeenSatellites& seen);

  gpu::Device& device_;
  gpu::Pipeline bodies_;
  gpu::Pipeline points_;
  gpu::Pipeline marking_;
  gpu::Buffer stars_;
  std::optional<SkyKey> sky_;
  std::uint32_t starCount_ = 0;
  gpu::Buffer satellites_;
  gpu::Buffer trails_;
  /// What those two hold.
  std::shared_ptr<const SatelliteSnapshot> snapshot_;

  HeavensLayout layout_;
  wgsl::Fleet fleet_;
  gpu::Resource heads_;
  std::optional<gpu::Resource> marks_;
};

}  // namespace farside
