#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "core/job_pool.h"
#include "io/fetcher.h"

namespace farside {

struct TransportSettings {
  int connections = 32;
  int connectionsPerHost = 16;
  double timeoutS = 20;
  int retries = 5;
  std::filesystem::path cacheFolder;  ///< Empty for no cache.
  std::uint64_t cacheLimitBytes = 4ULL << 30;
  std::string ionUrl;
  std::string ionToken;
  std::string googleUrl;
  std::string googleKey;
};

/// Opens sources on disks, servers and services. The network and the cache start on first use.
class Transport {
 public:
  /// `executor` reads and inflates files, and must outlive this. No callback runs once the destructor has returned.
  Transport(TransportSettings settings, Executor& executor);
  ~Transport();

  /// Fails at once on a missing file, a malformed header or a missing key. It never waits for the network.
  Result<std::shared_ptr<Fetcher>> open(const Source& source);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farside
