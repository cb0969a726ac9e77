#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "io/gate.h"
#include "io/http.h"
#include "io/transport.h"

namespace farside {

/// CelesTrak's groups of satellites, fetched within its rules. Shut the gate before destroying it.
class Celestrak {
 public:
  Celestrak(const TransportSettings& settings, std::shared_ptr<Gate> gate, HttpCounters& counters)
      : settings_(settings), gate_(std::move(gate)), counters_(counters) {}

  /// `celestrak` or `celestrak:GROUP`.
  static bool isAddress(std::string_view address);
  /// Throws UsageError.
  std::shared_ptr<Fetcher> open(std::string_view address);

 private:
  class Group;

  const TransportSettings& settings_;
  std::shared_ptr<Gate> gate_;
  HttpCounters& counters_;
  std::once_flag connected_;
  /// A bare client, which neither retries nor follows a redirect.
  std::unique_ptr<HttpClient> client_;
};

}  // namespace farside
