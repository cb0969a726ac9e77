#include "io/request_queue.h"

#include <algorithm>

namespace farside {

void RequestQueue::add(Exchange exchange, double nowS) {
  Host& host = hosts_[exchange.origin];
  const double notBeforeS = nowS + exchange.request.delayS;
  host.waiting.push_back({std::make_unique<Exchange>(std::move(exchange)), notBeforeS, added_++});
}

std::optional<Exchange> RequestQueue::take(double nowS) {
  std::erase_if(hosts_, [&](const auto& entry) {
    const Host& host = entry.second;
    return host.active == 0 && host.waiting.empty() && host.pausedUntilS <= nowS;
  });
  if (active_ >= slots_) return std::nullopt;

  Host* bestHost = nullptr;
  Waiting* best = nullptr;
  std::pair<double, std::uint64_t> bestRank;
  for (auto& [origin, host] : hosts_) {
    if (host.active >= slotsPerHost_ || host.pausedUntilS > nowS) continue;
    std::erase_if(host.waiting, [](const Waiting& each) { return each.exchange->ticket->cancelled.load(); });
    for (Waiting& each : host.waiting) {
      const std::pair rank(each.exchange->ticket->priority.load(), each.order);
      if (each.notBeforeS > nowS || (best != nullptr && rank >= bestRank)) continue;
      bestHost = &host;
      best = &each;
      bestRank = rank;
    }
  }
  if (best == nullptr) return std::nullopt;

  Exchange exchange = std::move(*best->exchange);
  std::swap(*best, bestHost->waiting.back());
  bestHost->waiting.pop_back();
  ++bestHost->active;
  ++active_;
  return exchange;
}

void RequestQueue::release(const std::string& origin) {
  --hosts_.at(origin).active;
  --active_;
}

std::vector<Exchange> RequestQueue::finish(const std::string& origin, HttpResponse& response, double nowS) {
  release(origin);
  Host& host = hosts_.at(origin);
  // 429 is about the client, not the file, so all its requests wait.
  const bool throttled = response.status == 429;
  if (const double waitS = throttled ? retryAfterS(response.headers) : 0; waitS <= patienceS_) {
    host.pausedUntilS = std::max(host.pausedUntilS, nowS + waitS);
  }

  if (!throttled && response.fault != HttpFault::Stalled) {
    host.failuresInARow = 0;
  } else if (host.failuresInARow++ == 0) {
    host.failingSinceS = nowS;
  }
  std::vector<Exchange> abandoned;
  if (host.failuresInARow > 2 * slotsPerHost_ && nowS - host.failingSinceS >= patienceS_) {
    for (Waiting& each : host.waiting) abandoned.push_back(std::move(*each.exchange));
    host.waiting.clear();
    if (!throttled) response.fault = HttpFault::HostDown;
  }
  return abandoned;
}

}  // namespace farside
