#pragma once

#include <deque>
#include <future>
#include <memory>
#include <mutex>
#include <vector>

#include "ground/geology_layout.wgsl.h"

namespace farside {

/// A question for the geology's shader.
struct Commission {
  std::shared_ptr<const wgsl::Recipe> recipe;
  std::vector<wgsl::Stake> stakes;
  /// In ranges of `stakes` and `landmarks`.
  std::vector<wgsl::SculptJob> jobs;
  std::vector<wgsl::Landmark> landmarks;
  std::promise<std::vector<wgsl::Sculpted>> answer;
};

/// Carries questions from workers to the thread that has the device. Safe from any thread.
class SculptQueue {
 public:
  /// The answer has one entry a stake. It is all zeros if the queue closes first.
  std::vector<wgsl::Sculpted> ask(Commission commission);

  /// The oldest, and those after it with the same recipe, up to about that many stakes. Each must be answered or
  /// dropped.
  std::vector<Commission> take(std::size_t stakes);
  bool isEmpty() const;
  void close();

 private:
  mutable std::mutex mutex_;
  std::deque<Commission> waiting_;
  bool isClosed_ = false;
};

}  // namespace farside
