#include "ground/sculpt_queue.h"

namespace farside {

std::vector<wgsl::Sculpted> SculptQueue::ask(Commission commission) {
  const std::size_t count = commission.stakes.size();
  std::future<std::vector<wgsl::Sculpted>> answer = commission.answer.get_future();
  {
    const std::scoped_lock lock(mutex_);
    if (isClosed_ || count == 0) return std::vector<wgsl::Sculpted>(count);
    waiting_.push_back(std::move(commission));
  }
  try {
    return answer.get();
  } catch (const std::future_error&) {
    return std::vector<wgsl::Sculpted>(count);
  }
}

std::vector<Commission> SculptQueue::take(std::size_t stakes) {
  const std::scoped_lock lock(mutex_);
  std::vector<Commission> taken;
  for (std::size_t count = 0; !waiting_.empty() && count < stakes; waiting_.pop_front()) {
    if (!taken.empty() && waiting_.front().recipe != taken[0].recipe) break;
    count += waiting_.front().stakes.size();
    taken.push_back(std::move(waiting_.front()));
  }
  return taken;
}

bool SculptQueue::isEmpty() const {
  const std::scoped_lock lock(mutex_);
  return waiting_.empty();
}

void SculptQueue::close() {
  const std::scoped_lock lock(mutex_);
  isClosed_ = true;
  waiting_.clear();
}

}  // namespace farside
