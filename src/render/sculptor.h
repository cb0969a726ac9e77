#pragma once

#include "gpu/frame_graph.h"
#include "ground/sculpt_queue.h"

namespace farside {

/// Answers a queue's questions with the geology's shader, between frames. It closes the queue when it goes.
class Sculptor {
 public:
  Sculptor(gpu::Device& device, std::shared_ptr<SculptQueue> queue);
  ~Sculptor();
  Sculptor(const Sculptor&) = delete;
  Sculptor& operator=(const Sculptor&) = delete;

  void prepare(Executor& executor) const { pipeline_.prepare(executor); }
  /// Sends one batch, unless one is on its way. The answers come with the device's `poll` or `finish`.
  void send();
  /// Sends and waits until nothing is left to send. False if there was nothing.
  bool drain();
  /// Runs work that may ask questions on another thread, and answers them until it has ended.
  void serve(const std::function<void()>& work);

  /// With this, each batch is timed.
  std::function<void(std::size_t stakes, double ms)> onTimed;

 private:
  gpu::Device& device_;
  std::shared_ptr<SculptQueue> queue_;
  gpu::Pipeline pipeline_;
  gpu::FrameGraph graph_;
  gpu::Buffer stakes_;
  /// The device's callback shares it.
  std::shared_ptr<std::vector<Commission>> sent_;
};

}  // namespace farside
