#include "core/job_pool.h"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace farside {

struct JobPool::State {
  std::mutex mutex;
  std::condition_variable hasWork;
  std::condition_variable idle;
  std::multimap<double, std::function<void()>> waiting;
  unsigned running = 0;
  bool stopping = false;
  std::vector<std::thread> workers;

  void work() {
    std::unique_lock lock(mutex);
    while (true) {
      hasWork.wait(lock, [this] { return stopping || !waiting.empty(); });
      if (stopping) return;
      std::function<void()> job = std::move(waiting.extract(waiting.begin()).mapped());
      ++running;
      lock.unlock();
      job();
      job = nullptr;  // What it captured may submit from a destructor.
      lock.lock();
      if (--running == 0 && waiting.empty()) idle.notify_all();
    }
  }
};

JobPool::JobPool(unsigned threads) : state_(std::make_unique<State>()) {
  if (threads == 0) threads = std::max(1U, std::thread::hardware_concurrency());
  for (unsigned i = 0; i < threads; ++i) state_->workers.emplace_back(&State::work, state_.get());
}

JobPool::~JobPool() {
  {
    const std::scoped_lock lock(state_->mutex);
    state_->stopping = true;
  }
  state_->hasWork.notify_all();
  for (std::thread& worker : state_->workers) worker.join();
}

void JobPool::submit(double priority, std::function<void()> job) {
  {
    const std::scoped_lock lock(state_->mutex);
    state_->waiting.emplace(priority, std::move(job));
  }
  state_->hasWork.notify_one();
}

void JobPool::waitUntilIdle() {
  std::unique_lock lock(state_->mutex);
  state_->idle.wait(lock, [this] { return state_->running == 0 && state_->waiting.empty(); });
}

}  // namespace farside
