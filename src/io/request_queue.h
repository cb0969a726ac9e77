#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/http.h"

namespace farside {

/// A request and who waits for it.
struct Exchange {
  HttpRequest request;
  TicketPtr ticket;
  std::function<void(HttpResponse)> done;
  std::string origin;
};

/// Decides which request goes out next. It has no thread, network or clock of its own.
class RequestQueue {
 public:
  /// A host that has only stalled or turned requests away for `patienceS` is taken to be down.
  RequestQueue(int slots, int slotsPerHost, double patienceS)
      : slots_(slots), slotsPerHost_(slotsPerHost), patienceS_(patienceS) {}

  void add(Exchange exchange, double nowS);
  /// Gives a slot to the most urgent request that may go now, by its priority now. Drops cancelled ones.
  std::optional<Exchange> take(double nowS);
  /// Frees a slot, as for a cancelled request.
  void release(const std::string& origin);
  /// Frees a slot. If the host is down, returns what waits for it, so that each need not time out in turn,
  /// and marks a stalled `response` as not worth a retry.
  std::vector<Exchange> finish(const std::string& origin, HttpResponse& response, double nowS);

  bool idle() const { return hosts_.empty(); }

 private:
  struct Waiting {
    std::unique_ptr<Exchange> exchange;
    double notBeforeS = 0;
    std::uint64_t order = 0;
  };
  struct Host {
    std::vector<Waiting> waiting;
    int active = 0;
    double pausedUntilS = 0;
    int failuresInARow = 0;
    double failingSinceS = 0;
  };

  int slots_;
  int slotsPerHost_;
  double patienceS_;
  int active_ = 0;
  std::uint64_t added_ = 0;
  std::map<std::string, Host> hosts_;
};

}  // namespace farside
