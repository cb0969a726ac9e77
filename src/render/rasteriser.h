#pragma once

#include <memory>

#include "render/draw_list.h"

namespace farside {

/// A visibility buffer: for each pixel, nearM / z and the id of what is there, or zeros.
struct Layer {
  gpu::Resource depths;
  gpu::Resource ids;
};

/// The compute rasteriser: turns a list of clusters into a layer, through queues that grow to fit.
class Rasteriser {
 public:
  /// `queueLimitBytes` is the most that one queue may take. Past it, triangles go through in several rounds.
  Rasteriser(gpu::Device& device, std::uint64_t queueLimitBytes);

  void prepare(Executor& executor) const;

  /// These bracket a frame's calls to `draw`.
  void begin(PassContext& pass);
  void end(PassContext& pass);
  /// The first word is not zero if a queue has overflowed in this frame.
  gpu::Resource counters() const { return counters_; }

  struct Job {
    gpu::Resource list;
    /// Whether the layer may already hold ids.
    bool overwrites = false;
    /// Zero for solid surfaces, then the blended ones from the nearest.
    std::uint32_t layerNumber = 0;
    /// The depths of the blended layer in front.
    std::optional<gpu::Resource> peeled;
    /// Shadow levels have no ids.
    bool isShadow = false;
  };
  void draw(PassContext& pass, const Job& job, Layer& layer);

  /// Whether any frame that has ended since the last call overflowed. The queues have then grown: draw it again.
  bool takeOverflow();

 private:
  struct Sizing;

  gpu::Pipeline setup_;
  gpu::Pipeline bin_;
  gpu::Pipeline raster_;
  gpu::Pipeline askingRaster_;
  std::uint32_t maxGroups_;
  std::shared_ptr<Sizing> sizing_;
  gpu::Resource counters_;
  std::uint32_t nextCounter_ = 0;
};

}  // namespace farside
