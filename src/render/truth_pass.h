#pragma once

#include <array>

#include "render/visibility.h"

namespace farside {

/// What a pixel shows. It lasts only as long as its frame's description.
struct PixelLabel {
  /// As sensor_layout.wgsl numbers them.
  std::uint32_t kind = 0;
  /// Its place in the frame's models if it is one, and else in the heavens' bodies.
  std::uint32_t index = 0;
  std::uint32_t feature = kNoFeature;

  auto operator<=>(const PixelLabel&) const = default;
};

/// Each is filled once the device has finished the frame, unless it is null. The layouts are those of `Frame`.
struct TruthTargets {
  std::vector<float>* normals = nullptr;
  std::vector<float>* flow = nullptr;
  std::vector<PixelLabel>* labels = nullptr;
};

class TruthPass {
 public:
  explicit TruthPass(gpu::Device& device);

  /// After the sensor's passes, of a frame that is drawn at the film's size.
  void declare(PassContext& pass, const Layer& solids, const TruthTargets& targets) const;

 private:
  gpu::Pipeline pipeline_;
};

}  // namespace farside
