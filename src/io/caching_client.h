#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "io/cache_rules.h"
#include "io/gate.h"
#include "io/http.h"

namespace farside {

/// Keeps entries for as long as it likes. No method blocks or fails. Names hold secrets, so a store keeps only hashes.
class CacheStore {
 public:
  virtual ~CacheStore() = default;
  /// Calls `done` once, on any thread, unless the ticket is cancelled first.
  virtual void find(std::string name, TicketPtr ticket, std::function<void(std::optional<CacheEntry>)> done) = 0;
  virtual void put(std::string name, CacheEntry entry) = 0;
  virtual void erase(std::string name) = 0;
};

/// Answers from a store where the rules allow, and else from the network. Shut the gate before destroying it.
class CachingClient final : public HttpClient {
 public:
  CachingClient(std::unique_ptr<HttpClient> network, std::unique_ptr<CacheStore> store, std::shared_ptr<Gate> gate,
                HttpCounters& counters)
      : gate_(std::move(gate)), counters_(counters), store_(std::move(store)), network_(std::move(network)) {}

  void send(HttpRequest request, TicketPtr ticket, std::function<void(HttpResponse)> done) override;

 private:
  struct Lookup;

  void onFound(const std::shared_ptr<Lookup>& lookup);
  void onReply(Lookup& lookup, HttpResponse response);

  std::shared_ptr<Gate> gate_;
  HttpCounters& counters_;
  std::unique_ptr<CacheStore> store_;
  std::unique_ptr<HttpClient> network_;
};

}  // namespace farside
