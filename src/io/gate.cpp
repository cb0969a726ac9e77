#include "io/gate.h"

namespace farside {

void Gate::pass(const std::function<void()>& work) {
  std::unique_lock lock(mutex_);
  if (shut_) return;
  ++inside_;
  lock.unlock();
  work();
  lock.lock();
  if (--inside_ == 0) emptied_.notify_all();
}

void Gate::submit(double priority, std::function<void()> job) {
  pass([&] { executor_.submit(priority, [self = shared_from_this(), job = std::move(job)] { self->pass(job); }); });
}

void Gate::shut() {
  std::unique_lock lock(mutex_);
  shut_ = true;
  emptied_.wait(lock, [this] { return inside_ == 0; });
}

}  // namespace farside
