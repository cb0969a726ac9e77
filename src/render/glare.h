#pragma once

#include "render/draw_list.h"

namespace farside {

/// The light that the lens scatters and reflects, at a quarter of the frame's width.
class Glare {
 public:
  explicit Glare(gpu::Device& device);

  void prepare(Executor& executor) const;
  /// The widest spreads over about a quarter of the frame's height.
  static std::uint32_t levelsFor(glm::uvec2 sizePx);
  gpu::Resource declare(PassContext& pass, gpu::Resource radiance) const;

 private:
  gpu::Pipeline first_;
  gpu::Pipeline halving_;
  gpu::Pipeline summing_;
};

}  // namespace farside
