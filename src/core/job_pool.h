#pragma once

#include <functional>
#include <memory>

namespace farside {

/// Runs jobs somewhere else. Tests inject one that runs them in an order of their choosing.
class Executor {
 public:
  virtual ~Executor() = default;
  /// Lower priorities run first, and equal ones in order. Callable from any thread. A job must not throw.
  virtual void submit(double priority, std::function<void()> job) = 0;
};

/// Worker threads. The destructor drops the jobs that have not started, and waits for the rest.
class JobPool final : public Executor {
 public:
  /// Zero threads means one for each core.
  explicit JobPool(unsigned threads = 0);
  ~JobPool() override;

  void submit(double priority, std::function<void()> job) override;
  void waitUntilIdle();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farside
