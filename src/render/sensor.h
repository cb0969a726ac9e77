#pragma once

#include <array>

#include "render/draw_list.h"

namespace farside {

struct Exposure {
  double stops = 0;
  /// How far to move from the last frame's exposure to the metered one, from 0 to 1.
  double adaptation = 1;
  /// Counts the frames of a still picture from zero. Without it, nothing is accumulated.
  std::optional<std::uint32_t> sample;
};

/// Where in each pixel a frame looks, from its centre. The first sample is the centre itself.
glm::vec2 sampleOffsetPx(std::uint32_t sample);

/// Meters radiance, averages samples, and develops the picture.
class Sensor {
 public:
  explicit Sensor(gpu::Device& device);

  void prepare(Executor& executor) const;
  /// Laid over the lower left corner of each picture. It may be empty.
  void setCaption(const Image& caption);
  /// Leaves the last picture as it was if the first word of `overflowed` is set.
  gpu::Resource declare(PassContext& pass, const FrameDescription& frame, gpu::Resource radiance,
                        std::optional<gpu::Resource> marks, const Exposure& exposure, gpu::Resource overflowed);

 private:
  gpu::Resource keep(PassContext& pass, gpu::Texture& texture, gpu::Format format);

  gpu::Device& device_;
  gpu::Pipeline meter_;
  gpu::Pipeline accumulate_;
  gpu::Pipeline tone_;
  gpu::Buffer exposure_;
  bool hasExposure_ = false;
  std::array<gpu::Texture, 2> means_;
  gpu::Texture caption_;
  gpu::Texture picture_;
};

}  // namespace farside
