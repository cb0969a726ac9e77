#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>

#include "core/job_pool.h"

namespace farside {

/// An executor that can be shut. Fetchers and queued jobs may outlive their Transport, so they reach it through this.
class Gate final : public Executor, public std::enable_shared_from_this<Gate> {
 public:
  explicit Gate(Executor& executor) : executor_(executor) {}

  /// Runs `work` here and now, unless the gate is shut. Calls may nest.
  void pass(const std::function<void()>& work);
  void submit(double priority, std::function<void()> job) override;
  /// Waits for the work that is inside, and lets no more in.
  void shut();

 private:
  Executor& executor_;
  std::mutex mutex_;
  std::condition_variable emptied_;
  int inside_ = 0;
  bool shut_ = false;
};

}  // namespace farside
