#include "io/request_queue.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/fixtures.h"

namespace farside {
namespace {

std::shared_ptr<Ticket> add(RequestQueue& queue, const std::string& origin, double priority, double delayS = 0) {
  auto ticket = std::make_shared<Ticket>();
  ticket->priority = priority;
  queue.add({{.delayS = delayS}, ticket, nullptr, origin}, 0);
  return ticket;
}

TEST(RequestQueue, AlwaysSendsTheMostUrgentThatFitsTheLimits) {
  test::Random random(1);
  RequestQueue queue(5, 2, 30);
  std::vector<std::pair<std::string, std::shared_ptr<Ticket>>> waiting;
  std::vector<std::string> active;
  for (int step = 0; step < 1000; ++step) {
    const std::string host = std::to_string(random.below(4));
    waiting.emplace_back(host, add(queue, host, random.between(0, 1)));
    waiting[random.below(waiting.size())].second->priority = random.between(0, 1);
    if (random.below(4) == 0) waiting[random.below(waiting.size())].second->cancelled = true;
    if (!active.empty() && random.below(3) != 0) {
      queue.release(active.front());
      active.erase(active.begin());
    }

    TicketPtr expected;
    for (const auto& [origin, ticket] : waiting) {
      const bool fits = active.size() < 5 && std::ranges::count(active, origin) < 2 && !ticket->cancelled;
      if (fits && (!expected || ticket->priority < expected->priority)) expected = ticket;
    }
    const std::optional<Exchange> taken = queue.take(0);
    ASSERT_EQ(taken ? taken->ticket : nullptr, expected) << "step " << step;
    if (taken) active.push_back(taken->origin);
    std::erase_if(waiting, [&](const auto& each) { return each.second == expected || each.second->cancelled; });
  }
}

TEST(RequestQueue, HoldsBackADelayedRequestAndAllOfAThrottledHost) {
  RequestQueue queue(8, 8, 30);
  add(queue, "busy", 0);
  const auto second = add(queue, "busy", 1);
  const auto delayed = add(queue, "other", 2, 3);
  HttpResponse throttled{.status = 429, .headers = {{"retry-after", "5"}}};
  queue.finish(queue.take(0)->origin, throttled, 0);
  EXPECT_FALSE(queue.take(2.9));
  EXPECT_EQ(queue.take(3)->ticket, delayed);
  EXPECT_FALSE(queue.take(4.9));
  EXPECT_EQ(queue.take(5)->ticket, second);
}

}  // namespace
}  // namespace farside
