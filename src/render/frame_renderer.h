#pragma once

#include "render/sensor.h"
#include "render/truth_pass.h"

namespace farside {

struct DrawSettings {
  RasterPath path = RasterPath::Compute;
  bool cullsHidden = true;
  float pointLimitPx = 8;
  Exposure exposure;
  HeavensSettings heavens;
  Optics optics;
};

/// What one pixel shows.
struct Probed {
  double nearestM = 0;  ///< In the whole frame. Infinite if it is all sky.
  double depthM = 0;
  std::optional<std::uint32_t> model;  ///< Its place in `FrameDescription::models`.
  std::uint32_t feature = kNoFeature;
};

/// Declares all the passes of a frame. Between `declare` and the graph's `submit`, ask for what is wanted of it.
class FrameRenderer {
 public:
  FrameRenderer(gpu::Device& device, ModelStore& store, std::uint64_t queueLimitBytes = gpu::kMaxBindingBytes);

  /// Starts to compile what most frames need.
  void prepare(Executor& executor, RasterPath path, bool hasHeavens) const;
  GroundPass& ground() { return ground_; }
  void setCaption(const Image& caption) { sensor_.setCaption(caption); }

  void declare(gpu::FrameGraph& graph, const FrameDescription& frame, const DrawSettings& settings);

  /// These fill their arguments once the device has finished the frame. The layouts are those of `Frame`.
  void readPicture(Bytes& rgba);
  void readRadiance(std::vector<float>& radiance);
  void readDepth(std::vector<float>& depthsM);
  void readTruth(const TruthTargets& targets) { truth_.declare(*pass_, solids_, targets); }
  void readExposure(double& exposure);
  void probe(glm::uvec2 pixel, std::function<void(const Probed&)> done);
  void copyPictureTo(const gpu::Texture& window);

  /// Whether a frame that has ended since the last call ran out of room. There is more now: draw it again.
  bool takeOverflow();

 private:
  gpu::Device& device_;
  ModelStore& store_;
  Visibility visibility_;
  HeavensPasses heavens_;
  GroundPass ground_;
  Lighting lighting_;
  Shading shading_;
  Sensor sensor_;
  TruthPass truth_;
  gpu::Pipeline probe_;
  std::optional<gpu::Pipeline> present_;

  /// How many frames the graph had submitted when the last was declared.
  std::optional<std::uint64_t> submitted_;
  DrawList list_;
  std::optional<PassContext> pass_;
  Layer solids_;
  Shaded shaded_;
  gpu::Resource picture_;
};

}  // namespace farside
