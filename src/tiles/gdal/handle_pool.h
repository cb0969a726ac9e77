#pragma once

#include <functional>
#include <mutex>
#include <vector>

namespace farside::gdal {

/// One of GDAL's handles serves one thread at a time, so there are as many as have been needed at once.
template <class Handle>
class HandlePool {
 public:
  explicit HandlePool(std::function<Handle()> make) : make_(std::move(make)) {}

  /// A handle with which `work` throws is not used again.
  template <class Work>
  auto with(const Work& work) const {
    Handle handle = take();
    auto result = work(handle.get());
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(handle));
    return result;
  }

 private:
  Handle take() const {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
      lock.unlock();
      return make_();
    }
    Handle handle = std::move(idle_.back());
    idle_.pop_back();
    return handle;
  }

  const std::function<Handle()> make_;
  mutable std::mutex mutex_;
  mutable std::vector<Handle> idle_;
};

}  // namespace farside::gdal
